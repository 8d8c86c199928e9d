"""The text of a saved web page, in lines as a browser would lay it out."""

import re
from html.parser import HTMLParser

from ...wording import tr
from ..characters import to_codes
from ..reading import ListingError

MOST_TAGS = 60_000
_MOST_ARCHIVE_PARTS = 100

_BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section
    summary table textarea tr ul""".split()  # noqa: SIM905
)
_PARAGRAPHS = frozenset(("p", "pre", "textarea", "h1", "h2", "h3", "h4", "h5", "h6", "hr"))
_UNSEEN = frozenset(("script", "style", "title", "template", "noscript", "rt", "rp"))
_KEEPS_LINES = re.compile(r"white-space *: *(pre|break-spaces)", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")


def page_text(page: str | bytes) -> str | bytes:
    """Its share links follow on lines of their own."""
    if isinstance(page, bytes):  # the machine's own, but for the entities
        text = str(page_text(page.decode("ascii", "surrogateescape")))
        return b"".join(
            piece.encode("ascii", "surrogateescape") if odd % 2 else to_codes(piece)
            for odd, piece in enumerate(re.split("([\udc80-\udcff]+)", text))
        )
    if (tags := page.count("<")) > MOST_TAGS:
        raise ListingError(
            tr("it has {count:,} tags; the limit is {most:,}", count=tags, most=MOST_TAGS)
        )
    layout = _Layout()
    try:
        # Not `close`: it takes quadratic time over unclosed tags, which a browser does not show.
        layout.feed(page + "<br>")
    except (AssertionError, ValueError) as error:
        raise ListingError(tr("it is a web page that cannot be read")) from error
    return "\n".join(["".join(layout.pieces).strip("\n"), *layout.links])


def archived_page(data: bytes) -> bytes:
    """The page in a browser's "single file" (MHTML)."""
    from email import message_from_bytes

    start = b"\n--".join(data.split(b"\n--")[:_MOST_ARCHIVE_PARTS])  # the page comes first
    parts = (it for it in message_from_bytes(start).walk() if it.get_content_type() == "text/html")
    page = next((part.get_payload(decode=True) for part in parts), None)
    return page if isinstance(page, bytes) else b""


class _Layout(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n", "\n"]  # none is empty
        self.links: list[str] = []
        self._unseen = _Element()
        self._verbatim = _Element()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        self._unseen.open(tag, tag in _UNSEEN)
        keeps_lines = tag in ("pre", "textarea") or _KEEPS_LINES.search(values.get("style", ""))
        self._verbatim.open(tag, bool(keeps_lines) and tag not in ("br", "hr", "img", "input"))
        if tag == "a" and "#" in values.get("href", "") and values["href"].startswith("http"):
            self.links.append(_WHITE_SPACE.sub("%20", values["href"]))
        if tag == "br":
            self.pieces.append("\n")
        else:
            self._edge_of(tag)

    def handle_endtag(self, tag: str) -> None:
        self._unseen.close(tag)
        self._verbatim.close(tag)
        self._edge_of(tag)

    def handle_data(self, data: str) -> None:
        if not self._verbatim.depth:
            data = _WHITE_SPACE.sub(" ", data)
            data = data.lstrip(" ") if self.pieces[-1][-1] in " \n" else data
        if data and not self._unseen.depth:
            self.pieces.append(data)

    def _edge_of(self, tag: str) -> None:
        if tag in ("td", "th") and self.pieces[-1][-1] not in " \n":
            self.pieces.append(" ")
        wanted = "\n\n" if tag in _PARAGRAPHS else "\n" * (tag in _BLOCKS)
        while not (self.pieces[-2][-2:] + self.pieces[-1][-2:]).endswith(wanted):
            self.pieces.append("\n")


class _Element:
    """Follows the outermost element of some kind, through others with the same tag."""

    def __init__(self) -> None:
        self.tag, self.depth = "", 0

    def open(self, tag: str, is_of_the_kind: bool) -> None:
        if self.depth:
            self.depth += tag == self.tag
        elif is_of_the_kind:
            self.tag, self.depth = tag, 1

    def close(self, tag: str) -> None:
        self.depth -= self.depth > 0 and tag == self.tag
