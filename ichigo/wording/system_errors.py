"""Words of our own for the system's common errors, which it reports only in English."""

import errno

from . import Words, language, said, tr


def reason_for(error: OSError) -> str:
    """Return why a call to the system failed, in the reader's language if the error is common.

    English keeps the system's own words.
    """
    if isinstance(error.strerror, Words):  # we raised it, and have said more than its number does
        return error.strerror
    forbidden = tr("there is no permission")
    common: dict[int | None, str] = {
        errno.ENOENT: tr("there is no such file or folder"),
        errno.EACCES: forbidden,
        errno.EPERM: forbidden,
        errno.EISDIR: tr("it is a folder, and not a file"),
        errno.ENOTDIR: tr("it is a file, and not a folder"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
    }
    systems = error.strerror or str(error)
    ours = common.get(error.errno, systems)
    return Words(lambda _: systems if language() == "en" else said(ours))


def cannot_write(name: object, error: OSError) -> str:
    return tr("cannot write {name}: {why}", name=name, why=reason_for(error))
