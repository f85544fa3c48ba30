"""Detect and repair an MCAP file that was cut off."""

import struct
from pathlib import Path

MAGIC = b"\x89MCAP0\r\n"

_RECORD = struct.Struct("<BQ")  # a record's header: its kind and its length
_DATA_END = 0x0F
_FOOTER = 0x02

# These bytes after the last whole record make a file valid, though it has no index.
ENDING = _RECORD.pack(_DATA_END, 4) + bytes(4) + _RECORD.pack(_FOOTER, 20) + bytes(20) + MAGIC


def is_cut_off(path: Path) -> bool:
    with path.open("rb") as file:
        is_mcap = file.read(len(MAGIC)) == MAGIC
        file.seek(max(file.tell(), path.stat().st_size - len(MAGIC)))
        return is_mcap and file.read() != MAGIC


def repair(path: Path) -> None:
    """Truncate the file after its last whole data record, and add a valid ending."""
    size = path.stat().st_size
    end = len(MAGIC)
    with path.open("r+b") as file:
        while end + _RECORD.size <= size:
            file.seek(end)
            kind, length = _RECORD.unpack(file.read(_RECORD.size))
            # After a power cut, the end of a file may be zeros.
            if kind in (0, _DATA_END) or end + _RECORD.size + length > size:
                break
            end += _RECORD.size + length
        file.truncate(end)
        file.seek(end)
        file.write(ENDING)
