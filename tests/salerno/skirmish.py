"""One attack from 0504 on 0505, for the tests of what follows a combat result."""

from hexwar.testing import play
from tests.salerno.positions import field

ATTACKER, DEFENDER = "GE-129", "US-143"
IDLE = {"GE-I15": "1201", "US-3-531": "1202"}
"""An attack in hand, which keeps the combat phase open."""
RESULTS = {
    "EX": (3, 1),
    "Dis": (3, 2),
    "DR2": (3, 3),
    "D1": (3, 6),
    "orange DR2": (5, 1),
    "DR4": (6, 3),
    "DS": (6, 5),
}
"""The odds and the die that give each result."""


def skirmish(result, units=(), *, defense=2, attacker=(), defender=(), **setting):
    """The state once a result is rolled against a hex whose whole strength is `defense`."""
    odds, die = RESULTS[result]
    units = {
        ATTACKER: {"at": "0504", "attack": odds * defense, **dict(attacker)},
        DEFENDER: {"at": "0505", "defense": 2, **dict(defender)},
        **IDLE,
        **dict(units),
    }
    state = field("german combat", units, **{"ready": [], **setting})
    return play(state, *state.attack_script("0505", [ATTACKER]), f"roll {die}")


def lane(*clearings):
    """Sea everywhere but in column 05, the idle corner and these hexes."""
    hexes = (f"{column:02}{row:02}" for column in range(1, 13) for row in range(1, 13))
    land = (*clearings, *IDLE.values())
    return {hex: "sea" for hex in hexes if hex[:2] != "05" and hex not in land}


def fate(state, id=DEFENDER):
    """A unit's place, steps and order."""
    unit = state.units[id]
    return unit.place, unit.steps, unit.order
