"""The files that a run records: a screenshot, a GIF and a WAV."""

from collections.abc import Callable
from pathlib import Path

from ..board.sound import Tone
from ..machine import Machine
from .picture import picture_of
from .recording import MOST_FRAMES, Film, save_screenshot
from .synth import WavFile


class Outputs:
    def __init__(
        self,
        machine: Machine,
        tell: Callable[[str], None],
        screenshot: Path | None = None,
        gif: Path | None = None,
        wav: Path | None = None,
    ) -> None:
        self._machine, self._tell, self._screenshot = machine, tell, screenshot
        self.film = Film(gif) if gif else None
        self.wav = WavFile(wav) if wav else None

    def capture(self, viewer_seconds: float) -> list[Tone]:
        """Record what has happened since the last call. Returns the speaker's changes."""
        tones = self._machine.board.sound.read_tones(self._machine.seconds)
        if self.wav and not self.wav.is_full:
            self.wav.add(tones, self._machine.seconds)
            if self.wav.is_full:
                self._tell("the sound recording ends here, at its limit of 30 minutes")
        if self.film and not self.film.is_full:
            self.film.add(picture_of(self._machine.board), viewer_seconds)
            if self.film.is_full:
                self._tell(f"the GIF ends here, at its limit of {MOST_FRAMES} frames")
        return tones

    def end_film(self) -> None:
        if self.film:
            self.film.save(picture_of(self._machine.board))
            self.film = None

    def close(self) -> None:
        self.end_film()
        if self._screenshot:
            save_screenshot(picture_of(self._machine.board), self._screenshot)
        if self.wav:
            self.wav.close()
