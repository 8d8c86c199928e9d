"""Report a listing's faults and warnings without running it."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field

from wcwidth import wcswidth

from ..files.characters import printable
from ..files.listing import Listing, TooLarge
from ..files.reading import ListingError
from ..files.remarks import Gravity
from ..files.tidying import data_in
from ..host.system import System
from ..tools.check import Finding, faults_of, warnings_of
from ..wording import tr
from .options import add_large_option, add_reading_options, expanded, program_file
from .report import BAD_INPUT, FAULT, SUCCESS, note, say
from .setting_up import copy_of, reader_for


@dataclass
class _Report:
    """Holds all that is found in one file. It has no sizes if the file could not be read."""

    name: str
    size: int | None = None
    board_size: int | None = None
    fits: bool = False
    faults: list[Finding] = field(default_factory=list)
    damage: list[Finding] = field(default_factory=list)  # these are told among the notes
    warnings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)

    @property
    def status(self) -> int:
        if not self.fits:
            return BAD_INPUT
        return FAULT if self.faults or self.damage else SUCCESS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=program_file, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="the same, for scripts")
    add_large_option(parser)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    reports = []
    for path in expanded(options.files):
        reports.append(report := _check(path, options))
        if not options.json:
            _tell(report)
    if options.json:
        say(json.dumps({"files": [*map(_as_json, reports)]}, indent=2))
    elif len(reports) > 1:
        say("", *_table(reports))
    return max(it.status for it in reports)


def _check(path: str, options: Namespace) -> _Report:
    machine, report = reader_for(options), _Report(path)
    try:
        source = System().read(path)
        report.name = source.name
        listing = machine.read(source, options.encoding, options.part)
    except ListingError as error:
        report.notes.append(str(error))
        if not isinstance(error, TooLarge):
            return report
        listing = error.listing
    report.faults += faults_of(listing, machine.look.firmware)
    report.warnings += warnings_of(listing, machine.look.firmware)
    for remark in listing.remarks:
        finding = Finding(remark.words, remark.file_line, "", 0)
        if remark.gravity is Gravity.LOSS and remark.file_line:
            report.warnings.append(finding)
        elif remark.gravity is not Gravity.BAD_BASIC:
            report.notes.append(f"{report.name}: {remark.text}")
        if remark.gravity is Gravity.DAMAGE:
            report.damage.append(finding)
    report.warnings.sort(key=lambda it: it.file_line)
    _measure(report, listing, options)
    return report


def _measure(report: _Report, listing: Listing, options: Namespace) -> None:
    """Give the report the program's size, and that of the board's copy if it needs one."""
    name = report.name
    report.size = report.board_size = listing.size
    report.fits = True
    if listing.needs_copy:
        copy = copy_of(listing, options, checks=False)  # running both takes ten times as long
        report.board_size, report.fits = copy.size, copy.fits
        texts = (copy.gauge, *(() if copy.fits else copy.obstacles()))
        report.summary += (f"{name}: {it}" for it in texts)
        return
    report.summary.append(tr("{name}: {size} of 1024 bytes used", name=name, size=listing.size))
    if data := len(data_in(listing.image)):
        text = tr("{name}: {count} more hold data or machine code", name=name, count=data)
        report.summary.append(text)


def _tell(report: _Report) -> None:
    note(*report.notes)
    for label, findings in (("", report.faults), ("warning: ", report.warnings)):
        for it in findings:
            say(printable(f"{report.name}:{it.file_line}:{it.column + 1}: {label}{it.message}"))
            if it.text:
                say(_excerpt(it.text, it.column))
            if it.meant:
                say(tr("did you mean: {line}", line=it.meant))
    say(*map(printable, report.summary))


def _table(reports: list[_Report]) -> list[str]:
    """Return a heading and a row for each file. Its name is last, so any length lines up."""
    rows = [(tr("bytes"), tr("on the board"), tr("faults"), tr("warnings"), tr("file"))]
    for it in reports:
        counts = (it.size, it.board_size, len(it.faults) + len(it.damage), len(it.warnings))
        size, board_size, faults, warnings = ("-" if it.size is None else str(n) for n in counts)
        rows.append((size, board_size, faults, warnings, printable(it.name)))
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)][:-1]
    return [
        "".join(" " * (n - wcswidth(it)) + it + "  " for n, it in zip(widths, row, strict=False))
        + row[-1]
        for row in rows
    ]


def _as_json(report: _Report) -> dict[str, object]:
    def described(finding: Finding) -> dict[str, object]:
        return {
            "row": finding.file_line or None,
            "column": finding.column + 1,
            "line": finding.line,
            "message": finding.message,
            "meant": finding.meant or None,
        }

    return {
        "file": report.name,
        "status": report.status,
        "bytes": report.size,
        "board_bytes": report.board_size,
        "faults": [*map(described, report.damage + report.faults)],
        "warnings": [*map(described, report.warnings)],
        "notes": report.notes + report.summary,
    }


def _excerpt(text: str, column: int) -> str:
    """The line and a caret; of a run-on line, only the part around the fault."""
    if len(text) > 220:
        start = max(column - 40, 0)
        text, column = (
            "..." * bool(start) + text[start : column + 30] + "...",
            column - start + 3 * bool(start),
        )
    return f"{text}\n{' ' * max(wcswidth(text[:column]), 0)}^"
