"""The boxes beside the map (5.2.4, 8.3), and a scenario's part of it (18.1.2)."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from attrs import frozen

from hexwar.board import Board, Box, Layout
from hexwar.grid import Grid, HexSet
from hexwar.packs import Pack
from hexwar.packs.declared import Count, HexName, Named
from hexwar.pieces import DUE, WITHDRAWN
from hexwar_kasserine.model.key import NUMBERING, TagName
from hexwar_kasserine.model.units import ALOFT, ESCAPING, READY, USED

HOLDING_BOXES = ("le-kef", "maktar", "ousseltia")
"""From west to east. A unit may go from one to the next (8.3.5)."""
SOUTH, MAIZILA = "south", "maizila"
BOXES = (DUE, WITHDRAWN, READY, USED, ALOFT, ESCAPING)


@frozen
class Gateway:
    """A box from which units enter the map: by the hexes with a `tag`, and by these `hexes`."""

    box: str
    tag: TagName = ""
    hexes: tuple[HexName, ...] = ()


def read_gateways(pack: Pack, layout: Layout) -> list[Gateway]:
    """Return the rows of `entries.csv`, with the boxes that the rules name first."""
    rows = {row.box: row for row in pack.rows("entries.csv", Gateway, key="box")}
    named = {box: Gateway(box) for box in (*HOLDING_BOXES, SOUTH, MAIZILA)}
    pack.needs.define("box", (*rows, *BOXES), "entries.csv")
    pack.needs.require("box", *named)
    for box in linked_boxes(layout, rows.values()):
        if not box.touches:
            pack.needs.refuse("entries.csv", f"the box {box.name} touches no hex", box.name)
    return list((named | rows).values())


@frozen
class _KeyPlace:
    hex: Annotated[str, Named("hex", optional=True)]
    worth: Count


def read_key_places(pack: Pack) -> dict[str, int]:
    """Return the victory places that every plan needs, each with its worth to an Axis bot."""
    return {row.hex: row.worth for row in pack.rows("key_places.csv", _KeyPlace, key="hex")}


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
