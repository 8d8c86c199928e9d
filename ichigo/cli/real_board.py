"""What `send` and `receive` share: finding the board, and seeing a job on it through."""

import sys
import time
from typing import TypeVar

from tqdm import tqdm

from ..host.system import System
from ..tools.debug.rewind import Job
from ..tools.transfer import RealBoard
from ..wording import tr
from .report import UsageError

_Result = TypeVar("_Result")
_POLL_SECONDS = 0.005


def board_at(port: str | None, host: System) -> RealBoard:
    """Return the board at that port, or at the only USB serial port that there is."""
    ports = {port: ""} if port else host.ports()
    if not ports:
        raise UsageError(tr("there is no USB serial port: plug the board in, or give --port"))
    if len(ports) > 1:
        names = ", ".join(f"{name} ({about})" for name, about in ports.items())
        raise UsageError(tr("choose one with --port: {names}", names=names))
    return RealBoard(host.connect(*ports), host.seconds)


def with_progress(job: Job[_Result]) -> _Result:
    """Finish the job, and show a bar meanwhile if standard error is a terminal."""
    form = "{percentage:3.0f}%|{bar}| {remaining}"
    with tqdm(total=1, bar_format=form, leave=False, disable=None, file=sys.stderr) as bar:
        while True:
            try:
                bar.update((next(job) or 0) - bar.n)
            except StopIteration as end:
                result: _Result = end.value
                return result
            time.sleep(_POLL_SECONDS)
