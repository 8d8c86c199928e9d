"""The `ichigo` command, a module to a subcommand."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..files.reading import ListingError
from ..host.signals import Interrupted
from ..wording import LANGUAGES, set_language
from ..wording.system_errors import reason_for
from .report import BAD_INPUT, INTERRUPTED, UsageError, note, prepare_streams, write

# Only the chosen one's module is imported, to keep the start quick.
_COMMANDS = {
    "run": "load a program and RUN it",
    "life": "run the Game of Life on any pattern",
    "web": "the same machine in a browser, served or exported as a site",
    "timing": "time a program on the emulated board",
    "check": "report a listing's faults",
    "shrink": "make a program as small as it can be, and check the result",
    "compile": "turn a program's slow loops into machine code",
    "convert": "write a program as text, bytes or a slot image",
    "share": "print a link that opens a program in IchigoJam web",
    "send": "type a program into a real board, over a serial port",
    "receive": "fetch a real board's program",
    "console": "the prompt, line by line",
    "examples": "list the programs that come with ichigo",
}


class _ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> None:
        write(self.format_help())


def _dispatch(words: list[str]) -> int:
    """A first word that is no subcommand is the prompt's: a file, or an option."""
    name = words.pop(0) if words and words[0] in _COMMANDS else ""
    command = import_module(f".{name or 'prompt'}", __name__)
    summaries = (f"  ichigo {key:<9} {it}" for key, it in _COMMANDS.items())
    parser = _ArgumentParser(
        prog=f"ichigo {name}".strip(),
        description=command.__doc__,
        epilog=None if name else "\n".join(["other commands, each with --help:", *summaries]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    parser.add_argument("--lang", choices=LANGUAGES, help="a view follows the system's by default")
    # Without mixing, an option before an optional OUT would hide it.
    parse = parser.parse_intermixed_args if name in ("shrink", "compile") else parser.parse_args
    options = parse(words)
    set_language(options.lang or "en")
    status: int = command.main(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    prepare_streams()
    try:
        return _dispatch(list(sys.argv[1:] if arguments is None else arguments))
    except (UsageError, ListingError) as error:
        note(str(error))
    except OSError as error:
        note(f"{error.filename}: {reason_for(error)}" if error.filename else str(error))
    except (KeyboardInterrupt, Interrupted):
        return INTERRUPTED
    return BAD_INPUT
