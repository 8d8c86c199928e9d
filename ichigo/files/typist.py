"""Types a file's rows into a machine, as a careful person would: the program and not the prose."""

import re
from collections.abc import Iterator

from ..basic import reader
from ..basic.lint import statements_of
from ..basic.program import LONGEST_LINE
from ..board.image import LARGEST_LINE_NUMBER, encode_line
from ..board.memory import PROGRAM_SIZE
from .characters import printable
from .reading import ListingError
from .rows import Row
from .run_on import cut_run_on
from .workbench import Workbench

MOST_LINES = 3000  # that look like BASIC; far more than 1024 bytes can hold
MOST_CHARACTERS = 65_536
_LONGEST_RUN_ON = 8 * PROGRAM_SIZE
_MOST_TRIES = 5000  # at cutting run-on lines
_MOST_NAMED = 8
BAD_BASIC = "is not valid BASIC; it is stored, and fails if it is reached"

_NUMBERED = re.compile(r"[0-9]")
_DATE = re.compile(r"(\d{4}[-/.] ?\d\d?([-/.] ?\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?!\d)")
_SILENT = re.compile(r"'|REM|//|/\*|\*/|```|~~~|(LIST|OK)$", re.IGNORECASE)
_FREE_TEXT = re.compile(r"\"[^\"]*\"?|@[^:' ]*|('|R *E *M).*", re.IGNORECASE | re.DOTALL)
_SET_UP = ("NEW", "CLS", "CLV", "CLP", "POKE", "COPY", "LET", "FOR", "NEXT", "SAVE", "REM")
_MAY_SET_UP = re.compile(rf"[: ]*({'|'.join(_SET_UP)}|CLEAR|\[|[A-Z] *=)", re.IGNORECASE)


def text_offset(row: Row) -> int:
    """Where a numbered row's stored text starts: after the number and one space."""
    end = reader.SHORT_TABLE.read(row.codes, 0).end
    return end + (row.codes[end : end + 1] == b" ")


def _is_prose(row: Row) -> bool:
    return bool(_DATE.match(row.text)) or not _FREE_TEXT.sub("", row.text).isascii()


class Typist:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._skipped: list[int] = []
        self._tries = 0
        self.notes: list[str] = []
        self.rows: dict[int, Row] = {}

    def enter(self, rows: list[Row]) -> None:
        rows = [row for row in rows if not _SILENT.match(row.text)]
        basic = [it for it in rows if _NUMBERED.match(it.text) or _MAY_SET_UP.match(it.text)]
        if len(basic) > MOST_LINES:
            raise ListingError(f"it has {len(basic):,} lines of BASIC; the limit is {MOST_LINES:,}")
        if (size := sum(min(len(it.text), LONGEST_LINE) for it in basic)) > MOST_CHARACTERS:
            raise ListingError(
                f"it has {size:,} characters of BASIC; the limit is {MOST_CHARACTERS:,}"
            )
        parts = [part for row in rows for part in self._cut(row)]
        for index, row in enumerate(parts):
            if self._is_line(row):
                if not self._store(row):
                    raise self._too_large(row, parts[index:])
            elif self._is_set_up(row):
                self._run(row)
            else:
                self._skipped.append(row.file_line)
        self._sum_up()

    def _note(self, row: Row, text: str) -> None:
        self.notes.append(f"line {row.file_line}: {text}")

    def _is_line(self, row: Row) -> bool:
        digits = re.match("[0-9 ]*", row.text)
        number = digits[0].replace(" ", "").lstrip("0") if digits else ""
        in_range = 0 < len(number) <= 5 and int(number) <= LARGEST_LINE_NUMBER
        return in_range and not _is_prose(row)

    def _is_valid(self, row: Row) -> bool:
        self._tries += 1
        if self._tries > _MOST_TRIES:
            raise ListingError(f"line {row.file_line} has too many numbers to be cut into lines")
        text = row.codes[text_offset(row) :]
        if not text or _is_prose(row):
            return False
        return not any(it.is_bad for _, it in statements_of(text, self._bench.table))

    def _cut(self, row: Row) -> Iterator[Row]:
        cut = None
        if _NUMBERED.match(row.text) and len(row.text) <= _LONGEST_RUN_ON:
            cut = cut_run_on(
                row.text, lambda start, end: self._is_valid(self._part(row, start, end))
            )
        if cut is None:
            yield row
            return
        self._note(row, f"{len(cut.starts) - 1} lines that ran together were cut apart")
        if cut.tie_at is not None:
            near = printable(row.text[cut.tie_at : cut.tie_at + 20])
            self._note(
                row,
                f"it can be cut in two ways at column {row.start + cut.tie_at + 1}, "
                f"near '{near}': check the LIST",
            )
        for start, end in zip(cut.starts, cut.starts[1:], strict=False):
            yield self._part(row, start, end)

    @staticmethod
    def _part(row: Row, start: int, end: int) -> Row:
        return row.part(start, end - (end < len(row.text)))  # less the space that joined them

    def _store(self, row: Row) -> bool:
        self._check_length(row)
        number = reader.SHORT_TABLE.read(row.codes, 0).value
        text = row.codes[text_offset(row) :].partition(b"\0")[0]
        if self._bench.program.find(number) and number in self.rows:
            verb, earlier = "replaces" if text else "deletes", self.rows[number].file_line
            self._note(row, f"it {verb} the program's line {number}, from line {earlier}")
        if dropped := row.dropped:
            self._note(row, f"the machine has no code for {printable(dropped)}: dropped")
        self.rows[number] = row
        return self._bench.store(number, text)

    def _too_large(self, row: Row, rest: list[Row]) -> ListingError:
        texts = {line.number: line.text for line in self._bench.program.lines}
        for later in filter(self._is_line, rest):
            number = reader.SHORT_TABLE.read(later.codes, 0).value
            texts.setdefault(number, later.codes[text_offset(later) :][:LONGEST_LINE])
        size = sum(len(encode_line(number, text)) for number, text in texts.items())
        return ListingError(
            f"line {row.file_line} does not fit: "
            f"the program needs {size} bytes, and the machine has {PROGRAM_SIZE}"
        )

    @staticmethod
    def _check_length(row: Row) -> None:
        if len(row.codes) > LONGEST_LINE:
            raise ListingError(
                f"line {row.file_line} is {len(row.codes)} characters long, "
                f"and the limit is {LONGEST_LINE}"
            )

    def _is_set_up(self, row: Row) -> bool:
        if not _MAY_SET_UP.match(row.text) or len(row.text) > PROGRAM_SIZE or _is_prose(row):
            return False
        statements = statements_of(row.codes, self._bench.table)
        return all(it.name in _SET_UP and not it.is_bad for _, it in statements)

    def _run(self, row: Row) -> None:
        self._check_length(row)
        saved = dict(self._bench.saved)
        if trouble := self._bench.run(row.codes):
            self._note(row, trouble)
        for slot, image in self._bench.saved.items():
            if saved.get(slot) != image:
                self._note(row, f"SAVE fills slot {slot} for this run only")

    def _sum_up(self) -> None:
        for line in self._bench.program.lines:
            bad = any(it.is_bad for _, it in statements_of(line.text, self._bench.table))
            if bad and line.number in self.rows:
                self._note(
                    self.rows[line.number],
                    f"the program's line {line.number} {BAD_BASIC}",
                )
        if self._skipped:
            count = len(self._skipped)
            lines = "1 line that is" if count == 1 else f"{count} lines that are"
            self.notes.append(f"skipped {lines} not program: {_spans(self._skipped)}")


def _spans(numbers: list[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and number <= spans[-1][1] + 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    named = [str(a) if a == b else f"{a}-{b}" for a, b in spans[:_MOST_NAMED]]
    return ", ".join(named + ["..."] * (len(spans) > _MOST_NAMED))
