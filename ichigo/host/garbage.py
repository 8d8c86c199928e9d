"""Keeps Python's garbage collector out of the start, which makes many objects and no garbage."""

import gc

_USUAL_THRESHOLDS = gc.get_threshold()
_OBJECTS_AT_START = 120_000  # more than opening the window makes


def put_off_collecting() -> None:
    """Make the first collection wait until any start is over."""
    gc.set_threshold(_OBJECTS_AT_START)
    gc.callbacks.append(lambda *_: gc.set_threshold(*_USUAL_THRESHOLDS))


def collect_only_new_objects() -> None:
    """Leave all that exists out of later collections. Searching it would cost two frames."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)
