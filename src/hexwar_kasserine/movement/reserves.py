"""Reserve status (8.2), and who may move outside the movement phase."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import DONE
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit, Kind, Nation
from hexwar_kasserine.movement import routes, zones

RESERVE = Verb("reserve", "unit", label="Put {} in reserve")
"""Put a unit in reserve."""

_ROMMELS_REACH = 4


@frozen
class DesignateReserves(Decision[KasserineFields]):
    """At the end of its movement phase, a side names its reserves."""

    rule = "8.2.2"
    prompt = "put units in reserve, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Name no more reserves"})

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        units = [unit for unit in state.units.on_map(state.side) if not unit.reserve]
        yield RESERVE.units(state, units, lambda s, u: hold_back(s, u).push(self), unless=_unfit)
        yield DONE.alone()


def hold_back(state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
    """Put a unit in reserve."""
    return state.update(unit, reserve=True).log("8.2.1", f"{unit.id} goes into reserve")


def never_in_reserve(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    """Why a unit may not be in reserve where it stands, even at the set-up."""
    counter = unit.counter
    if counter.kind is Kind.HQ:
        return Refusal("15.2.1", "a headquarters is never in reserve")
    if counter.mobility != "red" or not counter.fights or counter.towed:
        return Refusal("8.2.2", f"{unit.id} is no combat unit with a red allowance")
    if unit.hex in state.zoc(state.enemy(unit.side)):
        return Refusal("8.2.2", f"{unit.id} is in an enemy zone")
    return None


def _unfit(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    if refusal := never_in_reserve(state, unit):
        return refusal
    if unit.spent and 2 * unit.spent > routes.current_allowance(unit):
        return Refusal("8.2.2", f"{unit.id} has spent more than half its allowance")
    near = {hq.counter.nation for hq in zones.commanding(state, unit.side, [unit.place])}
    if not near:
        return Refusal("8.2.2", f"no headquarters is within range of {unit.id}")
    if unit.counter.nation is Nation.BRITISH and near == {Nation.FRENCH}:
        return Refusal("16.5.1", "a French headquarters puts no British unit in reserve")
    return None


def idle(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    """Why a unit of the phasing side takes no part in this reaction or reserve movement phase."""
    if unit.reserve or not routes.at_half_pace(state, unit):
        return None
    if not routes.reacting(state, unit):
        return Refusal("8.2.4" if unit.box else "8.2.1", f"{unit.id} is not in reserve")
    return None if _with_rommel(state, unit) else Refusal("9.3.2", f"{unit.id} is not in reserve")


def _with_rommel(state: KasserineFields, unit: KasserineUnit) -> bool:
    """15.5.1: those who stand with Rommel react as if in reserve. He himself does not."""
    rommel = zones.rommel(state)
    if not rommel or unit == rommel or rommel.hex != unit.hex or unit.counter.mobility != "red":
        return False
    hexes = (hex for attack in state.attacks for hex in attack.hexes)
    near = any(state.board.grid.distance(unit.place, hex) <= _ROMMELS_REACH for hex in hexes)
    return near and unit.hex not in state.zoc(state.enemy(unit.side))
