"""Arrivals by land, by sea and from the air (21.1, 21.6)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Decision, Offer, Roll
from hexwar.engine.verbs import PLACE
from hexwar.grid import Hex, HexSet
from hexwar.pieces import DUE
from hexwar_salerno.control import beachheads, friendly_areas, relocate
from hexwar_salerno.losses import disrupt, lose_step
from hexwar_salerno.retreat import Scare
from hexwar_salerno.units import GERMAN, RESERVE, SalernoUnit
from hexwar_salerno.zones import bonds, front

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

BEACHHEAD_DROP, DEEP_DROP = "beachhead_drop", "deep_drop"
_DROP_RANGE = 3
_BAD_LANDING = -2


def _due(state: SalernoState) -> list[SalernoUnit]:
    waiting = state.units.at(DUE)
    return [u for u in waiting if u.side == state.side and u.counter.arrives <= state.turn]


def _gates(state: SalernoState, unit: SalernoUnit) -> list[str]:
    entry = unit.counter.entry
    if entry == RESERVE or (entry in (BEACHHEAD_DROP, DEEP_DROP) and not drop_zone(state, unit)):
        return [RESERVE]
    return [area for area in friendly_areas(state, unit.side) if area.startswith(entry)]


def arrivals(state: SalernoState) -> list[Arrive]:
    """A step for each of the phasing side's reinforcements, but for those that jump."""
    return [Arrive(unit.id) for unit in _due(state) if _gates(state, unit)]


def paratroops(state: SalernoState) -> list[SalernoUnit]:
    """The units that must jump in this phase."""
    jumping = (u for u in _due(state) if u.counter.entry in (BEACHHEAD_DROP, DEEP_DROP))
    return [unit for unit in jumping if drop_zone(state, unit)]


def drop_zone(state: SalernoState, unit: SalernoUnit) -> HexSet:
    """21.6.1: where a unit may land."""
    board = state.board
    if unit.counter.entry == DEEP_DROP:
        zone = ~board.sector
    else:
        zone = board.grid.set(beach.hex for beach in beachheads(state)).within(_DROP_RANGE)
    return (zone & board.land) - board.cities - state.occupied(GERMAN) - bonds(state, GERMAN).hexes


@frozen
class Arrive(Decision["SalernoState"]):
    """A reinforcement is put in an entry area, or in the floating reserve."""

    rule = "21.1.1"
    prompt = "place a reinforcement"

    unit: str

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield PLACE.among(state, _gates(state, state.units[self.unit]), self._place)

    def _place(self, state: SalernoState, place: str) -> SalernoState:
        return state.put(place, self.unit).log(self.rule, f"{self.unit} arrives in {place}")


@frozen
class Jump(Decision["SalernoState"]):
    """The Allies pick a drop hex."""

    rule = "21.6.1"
    prompt = "place the airborne unit"

    unit: str

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        zone = drop_zone(state, state.units[self.unit])
        yield PLACE.among(state, zone, lambda state, hex: state.push(DropRoll(self.unit, hex)))


@frozen
class DropRoll(Roll["SalernoState"]):
    """The roll on the airdrop table, whatever the weather (21.6.4)."""

    rule = "21.6.1"
    prompt = "roll for the airdrop"

    unit: str
    hex: Hex

    def rolled(self, state: SalernoState, roll: int) -> SalernoState:
        board, unit = state.board, state.units[self.unit]
        treacherous = self.hex in board.peaks or board[self.hex].terrain == "marsh"
        roll += _BAD_LANDING * (treacherous + (self.hex in front(state, GERMAN).zone))  # 21.6.2
        result = state.game.charts.airdrop.rolled(roll, "result")
        state = state.log(self.rule, f"{unit.id} drops on {self.hex}: {result}")
        if result == "eliminated" or (result == "loss" and unit.steps == 1):
            return state.eliminate(unit, self.rule, "the drop is a disaster")
        scattered = result == "half effective"
        state = relocate(state, [unit], (DUE, self.hex), dropped=True, half_effective=scattered)
        state = state.push(Scare((unit.id,), (self.hex,)))
        if result in ("loss", "disrupted"):
            state = disrupt(state, [unit])
        return lose_step(state, unit, self.rule) if result == "loss" else state
