"""An IchigoJam at its OK prompt, with FILE loaded if one is named."""

from argparse import Action, ArgumentParser, Namespace
from functools import partial
from typing import Any

from ..host.system import System
from ..wording import tr
from .console import default_speed
from .options import add_large_option, add_shrink_option, add_view_options, program_file
from .report import note, say
from .setting_up import build_machine, connect, own_file, read_program, settings_of
from .views import converse, open_view, show


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version  # slow to import

        say(f"ichigo {version('ichigo-basic')}")
        parser.exit()


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=program_file, metavar="FILE", help="or an example's name"
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    add_shrink_option(parser)
    add_large_option(parser)
    add_view_options(parser)


def main(options: Namespace) -> int:
    host, settings = System(options.slots), settings_of(options, options.file)
    view, listing = open_view(options.lang), None
    if options.file:
        settings.read = partial(read_program, host, options.file, options)
        listing = settings.read()
    machine = build_machine(options, host, listing, interactive=True, is_in_view=view is not None)
    connect(machine, settings, options.port)
    if view:
        settings.file, settings.offers_parts = own_file(options), options.part is None
        return show(view, machine, host, settings, listing)
    note(tr("there is no display or terminal, so this is `ichigo console`"))
    settings.speed = default_speed()
    return converse(machine, host, settings, listing)
