"""A link as a QR code."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def qr_code(link: str) -> "QRCode | None":
    """None if it is too long for one."""
    import segno  # slow to import

    try:
        return segno.make_qr(link, error="L", mask=0)  # trying all eight masks takes seconds
    except segno.DataOverflowError:
        return None
