"""Small boards for testing the mechanics without a game."""

from hexwar.board import Board, CostGraph, Layout, Sketch
from hexwar.grid import Numbering
from tests.core.toy import Toy


def board(area, hexes=(), boxes=(), **hexsides):
    layout = Sketch(area, dict(hexes), hexsides).layout(Numbering(), Toy.key, Layout({}, {}))
    return Board(Numbering(), Toy.key, layout, boxes)


def costs(area, hexes=(), **hexsides):
    """Clear costs 1, a hill 2, a river 1 more and a road 1/2. A lake cannot be entered."""
    return CostGraph(board(area, hexes, **hexsides), Toy.cost_rules)
