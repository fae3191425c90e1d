"""Terrain, hexside features, off-map boxes, and the graphs of movement costs."""

from hexwar.board.board import Board, Box, Ground, Layout
from hexwar.board.costs import Cost, CostGraph, CostRule, Crossing, cost_rule
from hexwar.board.key import Badge, MapKey, Stroke
from hexwar.board.sketch import Sketch

__all__ = [
    "Badge",
    "Board",
    "Box",
    "Cost",
    "CostGraph",
    "CostRule",
    "Crossing",
    "Ground",
    "Layout",
    "MapKey",
    "Sketch",
    "Stroke",
    "cost_rule",
]
