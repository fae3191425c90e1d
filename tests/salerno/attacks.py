"""Attacks on hex 0505, for the tests of how they are declared and resolved."""

from hexwar.testing import play
from tests.salerno.positions import field
from tests.salerno.skirmish import IDLE

TARGET = "0505"
N, NE, SE, S, SW, NW = "0504", "0605", "0606", "0506", "0406", "0405"
COAST = {"0507": "sea"}
"""Sea that brings the target under the ships' guns."""


def at(place, **traits):
    return {"at": place, **traits}


def facing(units, phase="combat", **setting):
    """A phase of the side whose unit is named first. No marker is ready unless it is named."""
    side = "german" if next(iter(units)).startswith("GE") else "allied"
    return field(f"{side} {phase}", {**units, **IDLE}, **{"ready": [], **setting})


def declare(state, *then, **choices):
    """Attack the target with all who touch it but artillery, and play on."""
    near = (unit for hex in state.board.neighbours(TARGET) for unit in state.units.at(hex))
    attackers = [unit for unit in near if unit.side == state.side and not unit.counter.asu]
    return play(state, *state.attack_script(TARGET, attackers, **choices), *then)


def _announcement(state):
    return next(event for event in state.events if event.text.startswith("attack on"))


def announced(state):
    """The odds that play has just announced, as in `7 against 2 at 3:1`."""
    return _announcement(state).text.partition(": ")[2]


def shifts(state):
    """The rule and the columns of each shift in those odds."""
    return [(term.rule, term.value) for term in _announcement(state).trace if term.stage == "shift"]


def odds_of(units, **setting):
    """The odds that are announced when these units fight with no support."""
    return announced(declare(facing(units, **setting)))
