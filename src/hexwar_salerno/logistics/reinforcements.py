"""Arrivals by land, by sea and from the air (21.1, 21.6)."""

from attrs import frozen

from hexwar.engine import Roll, facts
from hexwar.grid import Hex, HexSet
from hexwar.pieces import DUE
from hexwar.procedures import PlaceUnit
from hexwar.values import FrozenMap
from hexwar_salerno.combat.losses import disrupt, lose_step
from hexwar_salerno.combat.retreat import AutomaticRetreat
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import BEACHHEAD_DROP, DEEP_DROP, GERMAN, RESERVE, SalernoUnit
from hexwar_salerno.movement.control import beachheads, enter, friendly_areas
from hexwar_salerno.movement.zones import bonds

_DROP_RANGE = 3
_BAD_LANDING = -2


def _due(state: SalernoFields) -> list[SalernoUnit]:
    waiting = state.units.at(DUE)
    return [u for u in waiting if u.side == state.side and u.counter.arrives <= state.turn]


def _gates(state: SalernoFields, unit: SalernoUnit) -> list[str]:
    entry = unit.counter.entry
    if entry == RESERVE or (entry in (BEACHHEAD_DROP, DEEP_DROP) and not drop_zone(state, unit)):
        return [RESERVE]
    areas = (state.board.areas[name] for name in friendly_areas(state, unit.side))
    return [area.area for area in areas if entry in ("", area.area, area.edge)]


def arrivals(state: SalernoFields) -> SalernoFields:
    """Bring on the phasing side's reinforcements, but for those that jump."""
    return state.push(*(Arrive(unit.id) for unit in _due(state) if _gates(state, unit)))


def paratroops(state: SalernoFields) -> list[SalernoUnit]:
    """The units that must jump in this phase."""
    jumping = (u for u in _due(state) if u.counter.entry in (BEACHHEAD_DROP, DEEP_DROP))
    return [unit for unit in jumping if drop_zone(state, unit)]


def drop_zone(state: SalernoFields, unit: SalernoUnit) -> HexSet:
    """21.6.1: where a unit may land."""
    board = state.board
    if unit.counter.entry == DEEP_DROP:
        zone = ~board.sector
    else:
        zone = board.grid.set(beach.hex for beach in beachheads(state)).within(_DROP_RANGE)
    return (zone & board.land) - board.cities - state.occupied(GERMAN) - bonds(state, GERMAN).hexes


@frozen
class Arrive(PlaceUnit[SalernoFields]):
    """A reinforcement is put in an entry area, or in the floating reserve."""

    rule = "21.1.1"
    prompt = "place a reinforcement"
    deed = "arrives in {}"

    def places(self, state: SalernoFields, unit: SalernoUnit) -> list[str]:
        return _gates(state, unit)


@frozen
class Jump(PlaceUnit[SalernoFields]):
    """The Allies pick a drop hex."""

    rule = "21.6.1"
    prompt = "place the airborne unit"
    labels = FrozenMap({"place": "Drop on {}"})

    def places(self, state: SalernoFields, unit: SalernoUnit) -> HexSet:
        return drop_zone(state, unit)

    def send(self, state: SalernoFields, unit: SalernoUnit, place: str) -> SalernoFields:
        return state.push(DropRoll(unit.id, place))


@frozen
class DropRoll(Roll[SalernoFields]):
    """The roll on the airdrop table, whatever the weather (21.6.4)."""

    rule = "21.6.1"
    prompt = "roll for the airdrop"

    unit: str
    hex: Hex

    def roll_modifier(self, state: SalernoFields) -> int:
        board = state.board
        treacherous = self.hex in board.peaks or board[self.hex].terrain == "marsh"
        return _BAD_LANDING * (treacherous + (self.hex in state.zoc(GERMAN)))  # 21.6.2

    def rolled(self, state: SalernoFields, roll: int) -> SalernoFields:
        unit = state.units[self.unit]
        roll += self.roll_modifier(state)
        result = state.game.charts.airdrop.rolled(roll, "result")
        state = state.log(self.rule, f"{unit.id} drops on {self.hex}: {result}")
        if result == "eliminated" or (result == "loss" and unit.steps == 1):
            return state.eliminate(unit, self.rule, "the drop is a disaster")
        scattered = result == "half effective"
        text, landing = f"{unit.id} lands in {self.hex}", facts.place([unit], self.hex)
        state = enter(state, [unit], (DUE, self.hex), self.rule, text, landing)
        state = state.update(unit, dropped=True, half_effective=scattered)
        state = state.push(AutomaticRetreat((unit.id,), (self.hex,)))
        if result in ("loss", "disrupted"):
            state = disrupt(state, [unit])
        return lose_step(state, unit, self.rule) if result == "loss" else state
