"""The text of a saved web page, in lines as a browser would lay it out.

Style sheets are not read, so a break in the source is kept before a numbered line of BASIC.
"""

import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from itertools import pairwise

from ...wording import tr
from ..reading import ListingError

MOST_TAGS = 60_000
_MOST_ARCHIVE_PARTS = 100
_LONGEST_HEADERS = 8192
_MOST_NUMBERED_LINES = 3000

_BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol option p pre section
    summary table textarea tr ul""".split()  # noqa: SIM905
)
_PARAGRAPHS = frozenset(("p", "pre", "textarea", "h1", "h2", "h3", "h4", "h5", "h6", "hr"))
_UNSEEN = frozenset(("script", "style", "title", "template", "noscript", "rt", "rp"))
_KEEPS_LINES = re.compile(r"white-space *: *(pre|break-spaces)", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")
_SOURCE_BREAK = "\r"  # in the laid-out text, where the page's source had a line break
_ERASING = re.compile(r"(NEW|[0-9]+) *", re.IGNORECASE)
_BOUNDARY = re.compile(rb'boundary="?([^";\r\n]{1,200})', re.IGNORECASE)
_END_OF_HEADERS = re.compile(rb"\r?\n\r?\n")
# A script's comments and strings. None can fail to match once it has begun.
_QUOTED = re.compile(
    r"""/\*(.*?)(?:\*/|\Z)|//([^\n]*)"""
    r"""|(?:"((?:[^"\\\n]|\\.)*+)"?|'((?:[^'\\\n]|\\.)*+)'?|`((?:[^`\\]|\\.)*+)`?)""",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "\n": ""}


class Page:
    """A saved web page, from which the text and any listings in scripts can be taken.

    `is_basic` says whether some text is a numbered line of BASIC.
    """

    def __init__(self, source: str, is_basic: Callable[[str], bool]) -> None:
        self._is_basic = is_basic
        self._tries_left = _MOST_NUMBERED_LINES
        self._layout = _laid_out(source)

    def text(self) -> str:
        """Return the text that a browser would show, and then each share link on its own line."""
        pieces, edges = self._layout.pieces, self._layout.edges
        blocks = ("".join(pieces[start:end]) for start, end in pairwise([0, *edges, None]))
        text = "".join(map(self._with_breaks_settled, blocks)).strip("\n")
        return "\n".join([text, *self._layout.links])

    def lines_in_scripts(self) -> str:
        """Return the listings in the scripts' strings and comments. No script is run."""
        quoted = (text for script in self._layout.scripts for text in _quoted_in(script))
        return "\n".join(filter(None, map(self._listing_in, quoted)))

    def _with_breaks_settled(self, block: str) -> str:
        """Keep all of the source's line breaks in a block that holds BASIC, and none in another.

        Style sheets are not read, and one may have kept them.
        """
        lines = re.split("[\r\n]+", block.strip())
        if len(lines) > 1 and any(map(self._is_line, lines)):
            block = block.replace(_SOURCE_BREAK + "\n", "\n")
            return "\n" + block.replace(_SOURCE_BREAK, "\n") + "\n"
        return re.sub("\r+", " ", block)

    def _listing_in(self, quoted: str) -> str:
        """Return its lines of BASIC, if it has any, with the NEW and deletions among them."""
        lines = [line.lstrip() for line in quoted.split("\n")]
        basic = set(filter(self._is_line, lines))
        kept = (line for line in lines if line in basic or _ERASING.fullmatch(line))
        return "".join(f"{line}\n" for line in kept) if basic else ""

    def _is_line(self, text: str) -> bool:
        if not text[:1].isdigit():
            return False
        self._tries_left -= 1 + len(text[:200]) // 20
        return self._tries_left >= 0 and self._is_basic(text)


def _quoted_in(script: str) -> Iterator[str]:
    for block, remark, *strings in _QUOTED.findall(script):
        yield block or remark or _ESCAPE.sub(_unescaped, "".join(strings))


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape[1] or escape[2]:
        return chr(int(digits, 16))
    return _ESCAPED.get(escape[3], escape[3])


def _laid_out(page: str) -> "_Layout":
    if (tags := page.count("<")) > MOST_TAGS:
        raise ListingError(
            tr("it has {count:,} tags; the limit is {most:,}", count=tags, most=MOST_TAGS)
        )
    layout = _Layout()
    try:
        # Not `close`: it takes quadratic time over unclosed tags, which a browser does not show.
        layout.feed(page.replace("\r\n", "\n").replace("\r", "\n") + "<br>")
    except (AssertionError, ValueError) as error:
        raise ListingError(tr("it is a web page that cannot be read")) from error
    return layout


def archived_page(data: bytes) -> bytes:
    """Return the page in a browser's "single file" (MHTML). It is one of the first parts."""
    from email.parser import BytesHeaderParser

    # The library would take seconds over long headers, and follow parts inside parts for ever.
    boundary = _BOUNDARY.search(data, 0, _LONGEST_HEADERS)
    parts = data.split(b"\n--" + boundary[1])[1:_MOST_ARCHIVE_PARTS] if boundary else []
    for part in parts:
        end = _END_OF_HEADERS.search(part, 0, _LONGEST_HEADERS)
        if end and b"text/html" in part[: end.start()].lower():
            page = BytesHeaderParser().parsebytes(part.lstrip()).get_payload(decode=True)
            return page if isinstance(page, bytes) else b""
    return b""


class _Layout(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n", "\n"]  # none is empty
        self.edges: list[int] = []  # where among the pieces a block begins or ends
        self.links: list[str] = []
        self.scripts: list[str] = []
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
        if self._unseen.depth and self._unseen.tag == "script":
            self.scripts.append(data)
        if not self._verbatim.depth:
            data = _WHITE_SPACE.sub(lambda gap: _SOURCE_BREAK * gap[0].count("\n") or " ", data)
            if self.pieces[-1][-1] in "\r\n":
                data = data.lstrip(" \r")
            elif self.pieces[-1][-1] == " ":
                data = data.lstrip(" ")
        if data and not self._unseen.depth:
            self.pieces.append(data)

    def _edge_of(self, tag: str) -> None:
        if tag in ("td", "th") and self.pieces[-1][-1] not in " \r\n":
            self.pieces.append(" ")
        wanted = "\n\n" if tag in _PARAGRAPHS else "\n" if tag in _BLOCKS else ""
        while not (self.pieces[-2][-2:] + self.pieces[-1][-2:]).endswith(wanted):
            self.pieces.append("\n")
        if wanted:
            self.edges.append(len(self.pieces))


class _Element:
    """Follows the outermost element of some kind, through others with the same tag."""

    def __init__(self) -> None:
        self.tag = ""
        self.depth = 0

    def open(self, tag: str, is_of_the_kind: bool) -> None:
        if self.depth:
            self.depth += tag == self.tag
        elif is_of_the_kind:
            self.tag = tag
            self.depth = 1

    def close(self, tag: str) -> None:
        self.depth -= self.depth > 0 and tag == self.tag
