"""Starts the `ichigo` command. Nothing slow is imported until Ctrl+C can be caught."""

import sys

from .host.garbage import collect_only_new_objects, put_off_collecting

_INTERRUPTED = 130


def run() -> None:
    """Run the command that the arguments name, and exit with its status."""
    put_off_collecting()
    try:
        from .cli import main

        status = main()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    collect_only_new_objects()  # Python collects once more as it exits
    sys.exit(status)


if __name__ == "__main__":
    run()
