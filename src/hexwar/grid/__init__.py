"""Hex geometry, printed numberings, and sets of hexes as bit masks."""

from hexwar.grid.axial import Axial
from hexwar.grid.grid import Grid, Hex, Hexside, hexside
from hexwar.grid.numbering import Numbering, Sheet
from hexwar.grid.sets import Crossings, HexSet

__all__ = [
    "Axial",
    "Crossings",
    "Grid",
    "Hex",
    "HexSet",
    "Hexside",
    "Numbering",
    "Sheet",
    "hexside",
]
