"""The boxes beside the map (5.2.4, 8.3), and a scenario's part of it (18.1.2)."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve, frozen

from hexwar.board import Board, Box, Layout
from hexwar.grid import Grid, HexSet
from hexwar.packs import Pack
from hexwar.pieces import DUE, WITHDRAWN
from hexwar_kasserine.model.key import KEY, NUMBERING
from hexwar_kasserine.model.units import ALOFT, ESCAPING, READY, USED

HOLDING_BOXES = ("le-kef", "maktar", "ousseltia")
"""From west to east. A unit may go from one to the next (8.3.5)."""
SOUTH, MAIZILA = "south", "maizila"
BOXES = (DUE, WITHDRAWN, READY, USED, ALOFT, ESCAPING)


@frozen
class Gateway:
    """A box from which units enter the map: by the hexes with a `tag`, and by these `hexes`."""

    box: str
    tag: str = ""
    hexes: tuple[str, ...] = ()


def read_gateways(pack: Pack) -> list[Gateway]:
    """The rows of `entries.csv`, and any box that the rules name and it leaves out."""

    def check(row: Gateway) -> Gateway:
        if row.tag and row.tag not in KEY.tags:
            raise ValueError(f"the map has no tag {row.tag!r}")
        return Gateway(row.box, row.tag, tuple(map(NUMBERING.tidy, row.hexes)))

    rows = {row.box: row for row in pack.rows("entries.csv", Gateway, check, key="box")}
    named = {box: Gateway(box) for box in (*HOLDING_BOXES, SOUTH, MAIZILA)}
    return list((named | rows).values())


@frozen
class _KeyPlace:
    hex: str
    worth: int


def read_key_places(pack: Pack) -> dict[str, int]:
    """Return the victory places that every plan needs, each with its worth to an Axis bot."""
    rows = pack.rows(
        "key_places.csv", _KeyPlace, lambda row: evolve(row, hex=NUMBERING.tidy(row.hex)), key="hex"
    )
    return {row.hex: row.worth for row in rows}


def linked_boxes(layout: Layout, gateways: Iterable[Gateway]) -> list[Box]:
    """Each gateway as a box that touches its hexes."""
    return [
        Box(gate.box, (*gate.hexes, *(h for h, on in layout.hexes.items() if gate.tag in on.tags)))
        for gate in gateways
    ]


@lru_cache(maxsize=16)
def out_of_bounds(board: Board, area: str) -> HexSet:
    """The hexes outside an area, which is given by two corners; none if it is empty."""
    if not area:
        return board.grid.nowhere
    first, _, last = area.partition("-")
    return ~board.grid.set(Grid.rectangle(NUMBERING, first, last or first).hexes)
