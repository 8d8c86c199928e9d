"""An IchigoJam at its OK prompt, with FILE loaded if one is named."""

from argparse import Action, ArgumentParser, Namespace
from typing import Any

from .console import converse
from .options import add_view_options, build_machine, program_file
from .report import note
from .views import available_view, show, watch_for


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        print("ichigo", version("ichigo-basic"))
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=program_file, metavar="FILE", help="or an example's name"
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_view_options(parser)


def main(options: Namespace) -> int:
    watch = watch_for(options, options.file)
    view = available_view()
    machine = build_machine(options, interactive=True)
    notes = machine.load(options.file, options.encoding) if options.file else []
    if view is None:
        note(*notes, "there is no display or terminal, so this is `ichigo console`")
        return converse(machine, seconds=options.seconds)
    title = options.file.name if options.file else ""
    return show(view, machine, options, notes, title, watch)
