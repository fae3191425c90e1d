"""What an event says as data: a function for each kind, whose result `State.log` takes.

Pass units as they were before the change.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from hexwar.combat import Die, Odds
from hexwar.pieces import ELIMINATED, Unit, ids

__all__ = [
    "Fact",
    "advance",
    "combat",
    "control",
    "eliminate",
    "loss",
    "move",
    "note",
    "place",
    "retreat",
    "score",
]


class EventKind(StrEnum):
    """The sorts of event. Each has the same keys in its `data`, in every game."""

    MOVE = "move"
    PLACE = "place"
    ROLL = "roll"
    COMBAT = "combat"
    LOSS = "loss"
    ELIMINATE = "eliminate"
    RETREAT = "retreat"
    ADVANCE = "advance"
    CONTROL = "control"
    SCORE = "score"
    END = "end"
    NOTE = "note"


class Fact(NamedTuple):
    """An event's `kind` and `data`, for `State.log`. Values are numbers, text, None or tuples."""

    kind: EventKind
    data: Mapping[str, Any]


def _along(kind: EventKind, units: Sequence[Unit], path: Sequence[str]) -> Fact:
    data = {
        "units": ids(units),
        "side": units[0].side,
        "from": path[0],
        "to": path[-1],
        "path": tuple(path),
    }
    return tuple.__new__(Fact, (kind, data))


def move(units: Sequence[Unit], path: Sequence[str]) -> Fact:
    """Describe a move by units of one side, along a path that begins where they stood."""
    return _along(EventKind.MOVE, units, path)


def retreat(units: Sequence[Unit], path: Sequence[str]) -> Fact:
    """Describe a retreat by units of one side, along a path that begins where they stood."""
    return _along(EventKind.RETREAT, units, path)


def advance(units: Sequence[Unit], path: Sequence[str]) -> Fact:
    """Describe an advance by units of one side, along a path that begins where they stood."""
    return _along(EventKind.ADVANCE, units, path)


def place(units: Sequence[Unit], to: str) -> Fact:
    """Describe units of one side being put in a hex or a box, without a move."""
    return Fact(EventKind.PLACE, {"units": ids(units), "side": units[0].side, "to": to})


def loss(unit: Unit, steps: int = 1) -> Fact:
    """Describe a unit losing some steps, and surviving."""
    return Fact(EventKind.LOSS, _casualty(unit) | {"steps": steps, "left": unit.steps - steps})


def eliminate(unit: Unit, to: str = ELIMINATED) -> Fact:
    """Describe a unit being destroyed, and going to a box."""
    return Fact(EventKind.ELIMINATE, _casualty(unit) | {"steps": unit.steps, "to": to})


def _casualty(unit: Unit) -> dict[str, Any]:
    return {"units": (unit.id,), "side": unit.side, "hex": unit.hex}


def control(side: str, hexes: Iterable[str]) -> Fact:
    """Describe a side taking control of some hexes, or of an area off the map."""
    return Fact(EventKind.CONTROL, {"hexes": tuple(hexes), "side": side})


def score(side: str, points: int) -> Fact:
    """Describe a side or a seat gaining victory points, or losing them if `points` is negative."""
    return Fact(EventKind.SCORE, {"side": side, "points": points})


def combat(
    hexes: Iterable[str],
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    odds: Odds,
    roll: int,
) -> Fact:
    """Describe a combat and its result. `roll` is unmodified, and ignored if none was needed."""
    data = {
        "hexes": tuple(hexes),
        "attackers": ids(attackers),
        "defenders": ids(defenders),
        "side": attackers[0].side if attackers else None,
        "attack": odds.attack,
        "defense": odds.defense,
        "ratio": str(odds.ratio),
        "roll": None if odds.automatic else roll,
        "modifier": odds.drm,
        "result": odds.result(roll),
    }
    return Fact(EventKind.COMBAT, data)


def note(units: Iterable[Unit] = ()) -> Fact:
    """Describe any other event, with the units that it concerns."""
    return Fact(EventKind.NOTE, {"units": ids(units)})


NOTHING_MORE = note()


def roll(die: Die, shown: int, modifier: int, purpose: str) -> Fact:
    """Describe a die roll for something other than a combat's result."""
    figures = {"roll": shown, "modifier": modifier, "total": shown + modifier}
    return Fact(EventKind.ROLL, {"die": _name(die), **figures, "purpose": purpose})


def _name(die: Die) -> str:
    """Return "d6", "d10", or "2d6" for the 36 sums of two dice."""
    different = len(set(die.faces))
    return f"d{different}" if different == len(die.faces) else f"2d{(different + 1) // 2}"


def end(winner: str | None, level: str) -> Fact:
    """Describe the end of the game."""
    return Fact(EventKind.END, {"winner": winner, "level": level})
