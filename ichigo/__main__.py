"""Starts the `ichigo` command. Nothing slow is imported until Ctrl+C can be caught."""

import gc
import sys

_INTERRUPTED = 130


def _end_imports() -> None:
    gc.freeze()
    gc.enable()


def run() -> None:
    """Run the command that the arguments name, and exit with its status."""
    # Importing makes many objects and no garbage, so searching them would only slow the start.
    gc.disable()
    try:
        from .cli import main

        status = main(after_imports=_end_imports)
    except KeyboardInterrupt:
        status = _INTERRUPTED
    gc.freeze()  # Python would search them all once more as it exits
    sys.exit(status)


if __name__ == "__main__":
    run()
