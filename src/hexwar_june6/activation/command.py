"""Who commands whom (6.0)."""

from hexwar.rules import Refusal
from hexwar_june6.model.formations import Army, Formation, Type
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import GERMAN, June6Unit, Kind
from hexwar_june6.special.scenarios import arrival, dormant, invading

COMMAND_RANGE = 4
PATTON = ("allied", 5)


def _by_command(units: list[June6Unit]) -> dict[str, list[June6Unit]]:
    found: dict[str, list[June6Unit]] = {}
    for unit in units:
        found.setdefault(unit.attached or unit.assigned or unit.counter.formation, []).append(unit)
    return found


def commands(state: June6Fields, side: str) -> dict[str, list[June6Unit]]:
    """Each of a side's formations with the units that activate with it, wherever they are."""
    return state.units.derived(side, _by_command)


def members(state: June6Fields, formation: str) -> list[June6Unit]:
    """The units that activate with a formation, wherever they are."""
    return commands(state, state.game.formations[formation].side).get(formation, [])


def formation_of(state: June6Fields, unit: June6Unit) -> Formation:
    """The formation that a unit activates with."""
    return state.game.formations[unit.command]


def army(state: June6Fields, unit: June6Unit) -> Army:
    """A unit's nationality."""
    return state.game.formations[unit.counter.formation].army


def headquarters(state: June6Fields, formation: str) -> June6Unit | None:
    """A formation's headquarters, if that is on the map."""
    for unit in members(state, formation):
        if unit.hex and unit.is_hq:
            return unit
    return None


def cohesion(state: June6Fields, unit: June6Unit) -> int:
    """A unit's cohesion, which Patton raises (PB2.84)."""
    return unit.values.cohesion + (state.has_shown(*PATTON) and army(state, unit) is Army.US)


def near(state: June6Fields, one: June6Unit, other: June6Unit, hexes: int = COMMAND_RANGE) -> bool:
    """Whether two units are on the map and within a range of each other."""
    return bool(one.hex and other.hex and state.board.grid.distance(one.hex, other.hex) <= hexes)


def serves(state: June6Fields, corps: str, formation: str) -> bool:
    """6.13: an Allied corps serves itself and its own divisions; a German one, anybody."""
    giver, taker = state.game.formations[corps], state.game.formations[formation]
    if giver.army is not taker.army:
        return False
    return (
        giver.army is Army.GERMAN or state.rules.shared_corps or corps in (formation, taker.corps)
    )


def corps_in_range(state: June6Fields, hq: June6Unit) -> list[June6Unit]:
    """The corps headquarters whose engineers a division's headquarters can borrow (20.14)."""
    if not formation_of(state, hq).division:
        return []
    corps: list[June6Unit] = state.units.derived(hq.side, _corps_headquarters)
    close = (c for c in corps if near(state, hq, c) and not dormant(state, c))
    return [c for c in close if serves(state, c.formation, hq.formation)]


def _corps_headquarters(units: list[June6Unit]) -> list[June6Unit]:
    return [unit for unit in units if unit.hex and unit.counter.kind is Kind.CORPS_HQ]


def always_reduced(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit keeps its reduced efficiency marker from turn to turn (3.85, 3.86, PB4.9)."""
    formation = state.game.formations[unit.formation]
    if formation.type is Type.GARRISON or (state.rules.cut_off and unit.side == GERMAN):
        return True
    return headquarters(state, formation.id) is None


def share_a_beach(state: June6Fields, one: June6Unit, other: June6Unit) -> bool:
    """Whether two units come from one landing box on 6 June (PB1.71)."""
    if not invading(state):
        return False
    first, second = arrival(state, one), arrival(state, other)
    return bool(first and second and first.entry == second.entry)


def corps_troops(state: June6Fields, side: str) -> list[June6Unit]:
    """The units on the map that belong to a corps, but for its headquarters."""
    formations = state.game.formations
    return [
        unit
        for formation, units in commands(state, side).items()
        if formations[formation].type is Type.CORPS
        for unit in units
        if unit.hex and not (unit.is_hq or dormant(state, unit))
    ]


def attachment_refusal(state: June6Fields, hq: June6Unit, unit: June6Unit) -> Refusal | None:
    """Why a division's headquarters cannot attach one of the corps troops (6.13)."""
    if share_a_beach(state, hq, unit):
        return None
    if not near(state, hq, unit):
        return Refusal("6.13", f"{unit.id} is more than {COMMAND_RANGE} hexes from {hq.id}")
    if unit.acted:
        return Refusal("6.13", f"{unit.id} has moved or fought this turn")
    if not serves(state, unit.formation, hq.formation):
        return Refusal("6.13", f"{unit.id} is not of the division's own corps")
    free = state.rules.freely_attached
    others = (u for u in members(state, hq.formation) if u.attached and u.id not in free)
    if unit.id not in free and any(others):
        return Refusal("6.13", "a division attaches one unit")
    return None
