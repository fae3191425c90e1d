"""How much a pack, a position or a record may hold. Each limit is far above real use."""

from itertools import chain

MEGABYTE = 2**20

CSV_BYTES = 16 * MEGABYTE
TOML_BYTES = 2 * MEGABYTE
RECORD_BYTES = 256 * MEGABYTE
WORKBOOK_BYTES = 128 * MEGABYTE
"""Of a workbook when it is unpacked."""
FILES = 500
HEXES = 100_000
COUNTERS = 10_000
COLUMNS = 1_000
NESTING = 32
FIGURE = 9_999
FAULTS = 500
"""A file is read no further once it has this many."""

TOO_DEEP = f"is nested deeper than the limit of {NESTING} levels"

_ROWS = {"hexes.csv": HEXES, "hexsides.csv": 5 * HEXES, "units.csv": COUNTERS}


def most_rows(name: str) -> int:
    """Return how many rows a CSV file may have below its header."""
    return _ROWS.get(name, HEXES)


def most_bytes(name: str) -> int:
    """Return how large one of a pack's files may be."""
    return TOML_BYTES if name.endswith(".toml") else CSV_BYTES


def too_large(limit: int) -> str:
    """Return the error message for a file that is past its limit."""
    return f"is larger than the limit of {limit // MEGABYTE} MB"


def check_nesting(value: object) -> None:
    """Raise `RecursionError`, as a parser does in the end, if lists and tables nest too deep."""
    level = [value]
    for _ in range(NESTING + 1):
        lists = [held for held in level if isinstance(held, list)]
        lists += [list(held.values()) for held in level if isinstance(held, dict)]
        if not (level := list(chain.from_iterable(lists))):
            return
    raise RecursionError
