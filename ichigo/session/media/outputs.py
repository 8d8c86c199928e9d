"""The files that a run records: a screenshot, a GIF and a WAV."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ...board.sound import Tone
from ...host.port import Host
from ...machine import Machine
from ...wording import tr
from ...wording.system_errors import cannot_write
from ..settings import Settings
from .picture import picture_of
from .recording import MOST_FRAMES, Film, as_png


class Outputs:
    """Records a run's picture and sound, and writes files, telling of any that fails."""

    def __init__(
        self, machine: Machine, host: Host, settings: Settings, tell: Callable[[str], None]
    ) -> None:
        self.machine = machine
        self._host = host
        self._tell = tell
        self._screenshot = settings.screenshot
        self._skipped = 0.0
        self.film = Film(settings.gif) if settings.gif else None
        self.tape = None
        if settings.wav:
            from .synth import Tape  # a run without sound starts sooner

            self.tape = Tape(settings.wav)

    @property
    def heard_seconds(self) -> float:
        """The sound's own clock, which goes steadily on however the machine's jumps."""
        return self.machine.seconds - self._skipped

    @contextmanager
    def skipping(self) -> Iterator[None]:
        """Leave out of the sound's clock any time that the machine jumps meanwhile."""
        before = self.machine.seconds
        yield
        self._skipped += self.machine.seconds - before

    def capture(self, viewer_seconds: float) -> list[Tone]:
        """Record what has happened since the last call, and return the speaker's changes."""
        tones = self.machine.read_tones()
        if self._skipped:
            tones = [it._replace(seconds=it.seconds - self._skipped) for it in tones]
        if self.tape and not self.tape.is_full:
            self.tape.add(tones, self.heard_seconds)
            if self.tape.is_full:
                self._tell(tr("the sound recording ends here, at its limit of 30 minutes"))
        if self.film and not self.film.is_full:
            self.film.add(picture_of(self.machine), viewer_seconds)
            if self.film.is_full:
                self._tell(tr("the GIF ends here, at its limit of {most} frames", most=MOST_FRAMES))
        return tones

    def take_screenshot(self, tell: Callable[[str], None]) -> None:
        """Write a screenshot under a new name, and tell that name."""
        if self.write_screenshot(name := self._host.new_name(".png")):
            tell(tr("wrote {name}", name=name))

    def toggle_film(self, tell: Callable[[str], None]) -> None:
        """Start a GIF, or write the one that is being recorded and tell its name."""
        if not (film := self.film):
            self.film = Film(self._host.new_name(".gif"))
        elif self.end_film():
            tell(tr("wrote {name}", name=film.name))

    def write_screenshot(self, name: str) -> bool:
        return self.write(name, lambda file: file.write(as_png(picture_of(self.machine))))

    def end_film(self) -> bool:
        """Write any GIF that is being recorded. Return False if that fails."""
        film, self.film = self.film, None
        picture = picture_of(self.machine)
        return not film or self.write(film.name, lambda file: file.write(film.as_gif(picture)))

    def close(self) -> bool:
        """Write the run's files, and return whether all were written.

        One that fails does not stop the others.
        """
        done = self.end_film()
        if self._screenshot:
            done &= self.write_screenshot(self._screenshot)
        if self.tape:
            done &= self.write(self.tape.name, self.tape.write_wav)
        return done

    def write(self, name: str, fill: Callable[[BinaryIO], object]) -> bool:
        """Write a file with `fill`, and return whether that worked. If not, tell why."""
        try:
            with self._host.writing(name) as file:
                fill(file)
        except BrokenPipeError:  # the reader has had enough
            return True
        except OSError as error:
            self._tell(cannot_write(name, error))
            return False
        return True
