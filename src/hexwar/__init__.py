"""A rules library for hex-and-counter wargames."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from hexwar.engine.front_end.schema import json_schema
from hexwar.errors import (
    HexwarError,
    IllegalAction,
    MissingExtra,
    MissingRules,
    PackError,
    PluginError,
    PositionError,
    RecordError,
    SimulationError,
    TooLarge,
    UndoError,
    UnknownName,
    UsageError,
    WrongType,
)
from hexwar.provenance import Provenance

if TYPE_CHECKING:
    from hexwar import analysis as analysis
    from hexwar import bots as bots
    from hexwar import render as render
    from hexwar import rl as rl
    from hexwar import simulation as simulation
    from hexwar.bots import GreedyBot, PlannerBot, RandomBot
    from hexwar.simulation import compare, simulate, sweep

    __version__: str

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
    "MissingExtra",
    "MissingRules",
    "PackError",
    "PlannerBot",
    "PluginError",
    "Position",
    "PositionError",
    "Provenance",
    "RandomBot",
    "Record",
    "RecordError",
    "Result",
    "SimulationError",
    "Sketch",
    "State",
    "TooLarge",
    "UndoError",
    "UnknownName",
    "UsageError",
    "View",
    "WrongType",
    "compare",
    "games",
    "json_schema",
    "load",
    "simulate",
    "sweep",
]


if not TYPE_CHECKING:  # A checker that saw this would pass any misspelt name.

    def __getattr__(name: str) -> object:
        # These wait until they are asked for, to keep `import hexwar` quick.
        if name in ("analysis", "bots", "render", "rl", "simulation"):
            return import_module(f"{__name__}.{name}")
        if name in ("GreedyBot", "PlannerBot", "RandomBot"):
            return getattr(import_module("hexwar.bots"), name)
        if name in ("compare", "simulate", "sweep"):
            return getattr(import_module("hexwar.simulation"), name)
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, "__version__"})
