"""Telling that a dat is exactly as it was, without reading it.

Size and date are not enough: dats are edited in place, and tools put the date back. The file system's own change time
moves with every write, and with every setting of the date.
"""

import os
import sys
import time
from pathlib import Path

from importer.dat.file import DatFile

# Clocks tick coarsely, so a write just after a reading may get the same time as the one just before it.
SETTLE_NS = 2_000_000_000
# FAT, exFAT and some shares keep no change time. They give a date in its place, which is never finer than this.
_COARSE_NS = 10_000_000
_WINDOWS_EPOCH_NS = 11_644_473_600 * 10**9


def fingerprint(file: DatFile) -> tuple[int, ...] | None:
    """Differs after any change to the file on disk. None if that cannot be promised, or it changed since opening."""
    file = file.base
    try:
        status = file.path.stat()
        changed = _change_time(file.path, status)
    except OSError:
        return None
    is_same_file = status.st_ino and (status.st_dev, status.st_ino, status.st_size) == (*file.inode, file.size)
    if not is_same_file or changed % _COARSE_NS == 0 or changed > file.opened_ns - SETTLE_NS:
        return None
    return *file.inode, file.size, status.st_mtime_ns, changed


def stamp(path: Path) -> tuple[int, ...] | None:
    """For a reader that keeps a file open: it differs after any change that the file system records.

    It also differs, once, when the last change has settled, since another in the same tick would not show.
    """
    try:
        status = path.stat()
        changed = _change_time(path, status)
    except OSError:
        return None
    is_settled = time.time_ns() - changed > SETTLE_NS
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, changed, is_settled


def _change_time(path: Path, status: os.stat_result) -> int:
    if sys.platform != "win32":
        return status.st_ctime_ns
    # There, st_ctime is the time of creation.
    import ctypes
    import msvcrt

    times = (ctypes.c_int64 * 5)()  # FILE_BASIC_INFO: creation, access, write and change, then the attributes.
    with path.open("rb") as file:
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
        if not ctypes.windll.kernel32.GetFileInformationByHandleEx(handle, 0, times, ctypes.sizeof(times)):
            raise ctypes.WinError()
    return int(times[3]) * 100 - _WINDOWS_EPOCH_NS
