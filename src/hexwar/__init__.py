"""A rules library for hex-and-counter wargames."""

from hexwar.analysis import GreedyBot, RandomBot, compare, simulate
from hexwar.board import Sketch
from hexwar.engine import (
    CHANCE,
    Action,
    Bot,
    Event,
    Game,
    Match,
    Position,
    Record,
    Result,
    State,
    View,
    games,
    load,
)
from hexwar.errors import (
    HexwarError,
    IllegalAction,
    PackError,
    PluginError,
    PositionError,
    RecordError,
    UndoError,
    UnknownName,
)
from hexwar.provenance import Provenance

__all__ = [
    "CHANCE",
    "Action",
    "Bot",
    "Event",
    "Game",
    "GreedyBot",
    "HexwarError",
    "IllegalAction",
    "Match",
    "PackError",
    "PluginError",
    "Position",
    "PositionError",
    "Provenance",
    "RandomBot",
    "Record",
    "RecordError",
    "Result",
    "Sketch",
    "State",
    "UndoError",
    "UnknownName",
    "View",
    "compare",
    "games",
    "load",
    "simulate",
]
