"""A cable to a real board, through a browser's Web Serial."""

from base64 import b64decode

from ...wording import tr
from .port import WebSerial, encoded


class WebCable:
    """Asks the person for a port at once, and is open when the browser has opened it."""

    def __init__(self, serial: WebSerial) -> None:
        self._serial = serial
        serial.open()

    @property
    def is_open(self) -> bool:
        return self._serial.state() == "open"

    def write(self, data: bytes) -> None:
        self._serial.write(encoded(data))

    def poll(self) -> bytes:
        otherwise = tr(" Or save a copy here, and send that from ichigo on a computer.")
        troubles = {
            "insecure": tr("A browser reaches a serial port only from an https address."),
            "missing": tr(
                "This browser cannot reach a serial port; a computer's Chrome or Edge can."
            ),
            "blocked": tr("This browser's administrator has turned serial ports off."),
        }
        troubles = {state: words + otherwise for state, words in troubles.items()}
        troubles |= {
            "cancelled": tr("No port was chosen. Plug the board in, and choose its port."),
            "busy": tr("The port cannot be opened: another program or tab is using it."),
            "lost": tr("{name} has stopped working: is the cable out?", name=tr("The port")),
        }
        if trouble := troubles.get(self._serial.state()):
            raise OSError(trouble)
        return b64decode(self._serial.take())

    def close(self) -> None:
        self._serial.close()
