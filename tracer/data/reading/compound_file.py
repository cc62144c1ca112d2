"""One stream of a compound file: the little file system that an xls workbook is kept in.

The format is Microsoft's [MS-CFB]. A stream is a chain of sectors, and a table gives the sector
that follows each. Short streams share one stream, which has small sectors and a table of its own.
"""

from collections.abc import Collection, Sequence
from struct import iter_unpack, unpack_from

_SMALL_SECTOR = 64
_DIRECTORY_ENTRY = "<64s52xII4x"  # a stream's name, its first sector and its length


def stream(content: bytes, names: Collection[str]) -> bytes:
    """Return the first stream that has one of these lower-case names, or nothing if none has."""
    shift, directory, shortest, small_table, more = unpack_from("<30xH16xI4xII4xI", content)
    size = 1 << shift
    sectors = content[size:]
    table = _table(sectors, size, _numbers(content[76:512]), more)
    entries = list(iter_unpack(_DIRECTORY_ENTRY, _chain(sectors, size, table, directory)))
    for name, first, length in entries:
        if name.decode("utf-16-le", "replace").partition("\0")[0].lower() in names:
            if length >= shortest:
                return _chain(sectors, size, table, first)[:length]
            shared = _chain(sectors, size, table, entries[0][1])
            small = _numbers(_chain(sectors, size, table, small_table))
            return _chain(shared, _SMALL_SECTOR, small, first)[:length]
    return b""


def _table(sectors: bytes, size: int, places: list[int], more: int) -> list[int]:
    """Gather the table from its `places`. Sector `more` lists further ones, and then the next."""
    most = len(sectors) // size * 4 // size + 1
    while len(places) < most and len(listed := _numbers(_sector(sectors, size, more))) > 1:
        *further, more = listed
        places += further
    return _numbers(b"".join(_sector(sectors, size, at) for at in places[:most]))


def _chain(sectors: bytes, size: int, table: Sequence[int], at: int) -> bytes:
    """Join the sectors that follow from this one, until the chain ends or meets itself."""
    found: dict[int, bytes] = {}
    while at < len(table) and at not in found:
        found[at] = _sector(sectors, size, at)
        at = table[at]
    return b"".join(found.values())


def _sector(sectors: bytes, size: int, at: int) -> bytes:
    return sectors[at * size : (at + 1) * size]


def _numbers(content: bytes) -> list[int]:
    return list(unpack_from(f"<{len(content) // 4}I", content))
