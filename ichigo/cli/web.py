"""Serve the machine as a web page, or write that page as a static site. FILE is played at once."""

import re
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path
from threading import Thread

from ..host import npm
from ..host.node import precompiled
from ..host.serving import SiteServer, addresses_of
from ..host.site_folder import foreign_file, write_site
from ..host.system import System
from ..host.web import pages_in
from ..session.written import Written
from ..views.web.launch import Launch
from ..views.web.site import CORTEX, LARGEST_SITE, PYODIDE, Files, python_sources, site_files
from ..wording import tr
from ..wording.system_errors import reason_for
from .options import (
    add_board_options,
    add_shrink_option,
    add_speed_option,
    any_folder,
    existing_folder,
    program_file,
)
from .report import SUCCESS, UsageError, note, say
from .setting_up import for_a_board, read_program, slots_of, title_of

# A browser keeps slots by address, so it is the same each time.
_LOOPBACK, _PORTS = "127.0.0.1", range(8150, 8160)
_MOST_PAGES_BYTES = 1 << 20


def _address(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:\[([0-9A-Fa-f:.]+)\]|([-A-Za-z0-9.]+)):([0-9]{1,5})", text)
    if not found or int(found[3]) > 0xFFFF:
        raise ArgumentTypeError(f"'{text}' is not ADDRESS:PORT, as in 0.0.0.0:8150")
    return found[1] or found[2], int(found[3])


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=program_file, metavar="FILE", help="or an example's name")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--export", type=any_folder, metavar="DIR", help="write a site for any web host")
    where("--listen", type=_address, metavar="ADDRESS:PORT", help="0.0.0.0:8150 serves a class")
    add("--starter", action="store_true", help="open FILE in the workbench, and do not run it")
    add("--no-browser", action="store_true", help="only print the address")
    add("--pyodide", type=existing_folder, metavar="DIR",
        help=f"take Pyodide {PYODIDE.version} from there, and not from npm")  # fmt: skip
    add_shrink_option(parser)
    add_board_options(parser)
    add_speed_option(parser)


def main(options: Namespace) -> int:
    launch, pages = _launch(options), _pages(options.pages)
    pyodide = _pyodide(options.pyodide)
    python = python_sources()
    if not options.pyodide:  # only what has passed its checksum is run on this computer
        try:
            quicker = precompiled(pyodide, python)
            python = quicker.pop("python.zip")
            pyodide |= quicker
        except OSError as error:
            note(tr("the page will start more slowly, for want of Node.js ({why})", why=error))
    site = site_files(launch, options.lang, pages, python, pyodide, _cortex(options.pyodide))
    if (size := sum(map(len, site.values()))) > LARGEST_SITE:
        raise UsageError(tr("the site would be {size:,} bytes, and the limit is 18 MB", size=size))
    if not options.export:
        return _serve(site, options)
    if foreign := foreign_file(options.export, site):
        raise UsageError(
            tr("{name} is not from an earlier export; name a new or empty folder", name=foreign)
        )
    write_site(options.export, site)
    note(tr("wrote {name}: {size:.1f} MB", name=options.export, size=size / 1e6))
    return SUCCESS


def _launch(options: Namespace) -> Launch:
    host, font = System(), options.font[1] if options.font else None
    launch = Launch(
        options.firmware, options.device, options.speed, options.seed, (font or b"").hex()
    )
    launch.slots = [(it, image.hex()) for it, image in slots_of(host, options).items()]
    if options.starter and not options.file:
        raise UsageError("--starter needs a FILE to start from")
    if options.file:
        note(*(listing := read_program(host, options.file, options)).notes)
        if listing.set_up.asks_to_compile and not options.starter:
            launch.source = Written(listing.image, listing.set_up).text
            listing = for_a_board(listing, options.file, options)
        launch.take(listing)
        launch.title, launch.is_starter = title_of(options.file), options.starter
    if options.listen and (others := addresses_of(*options.listen)[1:]):
        launch.address = others[0]
    return launch


def _pages(folder: Path | None) -> Files:
    pages, size = {}, 0
    for name, content in pages_in(folder) if folder else ():
        pages[name], size = content, size + len(name) + len(content)
        if size > _MOST_PAGES_BYTES:
            raise UsageError(tr("--pages: a site may hold 1 MiB of them"))
    return pages


def _pyodide(folder: Path | None) -> Files:
    try:
        if not folder:
            return _from_npm(PYODIDE)
        files = npm.from_folder(PYODIDE, folder)
    except npm.NoPackage as error:
        raise UsageError(
            tr(
                "cannot get Pyodide {version} ({why}): install Node.js, which brings npm, "
                "or unpack that release of Pyodide and give --pyodide DIR",
                version=PYODIDE.version,
                why=error,
            )
        ) from error
    if PYODIDE.version.encode() not in files["pyodide.mjs"]:
        note(tr("that is not Pyodide {version}, the only one tried", version=PYODIDE.version))
    return files


def _cortex(pyodide_folder: Path | None) -> Files:
    """With --pyodide nothing is fetched: it may lie beside that, as in node_modules."""
    try:
        if not pyodide_folder:
            return _from_npm(CORTEX)
        beside = pyodide_folder.absolute().with_name(CORTEX.name)
        return npm.cached(CORTEX) or npm.from_folder(CORTEX, beside)
    except npm.NoPackage as error:
        note(tr("USR will not work on this site, for want of rp2040js ({why})", why=error))
        return {}


def _from_npm(package: npm.Package) -> Files:
    return npm.cached(package) or npm.fetch(
        package, lambda: note(tr("fetching {name} with npm, once", name=package.archive.stem))
    )


def _serve(site: Files, options: Namespace) -> int:
    with _server(site, options.listen) as server:
        host = options.listen[0] if options.listen else _LOOPBACK
        say(*(addresses := addresses_of(host, server.server_address[1])))
        note(tr("serving the page; Ctrl+C stops"))
        if not options.no_browser:  # a text browser would not return until it was closed
            Thread(target=webbrowser.open, args=[addresses[0]], daemon=True).start()
        server.serve_forever()
    return SUCCESS


def _server(site: Files, address: tuple[str, int] | None) -> SiteServer:
    *others, last = [address] if address else [(_LOOPBACK, port) for port in _PORTS]
    for host, port in others:
        with suppress(OSError):
            return SiteServer(host, port, site)
        note(tr("port {port} is in use, and a browser keeps each port's slots apart", port=port))
    try:
        return SiteServer(*last, site)
    except OSError as error:
        name = "{}:{}".format(*last)
        raise UsageError(
            tr("cannot serve on {name}: {why}", name=name, why=reason_for(error))
        ) from error
