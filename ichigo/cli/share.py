"""Print a link that opens a program in IchigoJam web."""

from argparse import ArgumentParser, Namespace

from ..files.qr import qr_code
from ..files.tidying import tidied
from ..files.writing import as_link
from ..host.writing import writing
from ..wording import tr
from .options import add_reading_options, add_shrink_option, output_file, program_file
from .report import SUCCESS, UsageError, say
from .setting_up import read_alone, refuse_clashes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=program_file, metavar="FILE")
    parser.add_argument("--qr", type=output_file, metavar="OUT.png", help="write its QR code too")
    add_shrink_option(parser)
    add_reading_options(parser)


def main(options: Namespace) -> int:
    refuse_clashes([options.file], [options.qr] if options.qr else [])
    listing = read_alone(options.file, options)
    say(link := as_link(tidied(listing.image), set_up=listing.set_up))
    if options.qr:
        if not (code := qr_code(link)):
            raise UsageError(
                tr("the link is {count} characters long, too many for a QR code", count=len(link))
            )
        with writing(options.qr) as file:
            code.save(file, kind="png", scale=8)
    return SUCCESS
