"""Replacements (20.0)."""

from typing import TypeAlias

from attrs import frozen

from hexwar.engine import facts
from hexwar.pieces import ELIMINATED
from hexwar.procedures import PlaceUnit
from hexwar.rules import Refusal
from hexwar_salerno.combat.losses import remnant_free
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import Replacement
from hexwar_salerno.model.units import (
    ALLIED,
    OUT_OF_PLAY,
    RESERVE,
    SURRENDERED,
    Kind,
    Nation,
    SalernoUnit,
)
from hexwar_salerno.movement.control import friendly_areas
from hexwar_salerno.special.campaign import guns_recalled

Point: TypeAlias = tuple[Nation, Replacement]

_INFANTRY = (Kind.INFANTRY, Kind.GARRISON, Kind.MOTORIZED, Kind.PANZERGRENADIER)


def points_due(state: SalernoFields) -> tuple[Point, ...]:
    """The phasing side's replacements on the turn track."""
    box = state.game.charts.turn(state.turn)
    nations = (Nation.CW, Nation.US) if state.side == ALLIED else (Nation.GERMAN,)
    return tuple((nation, kind) for nation in nations for kind in getattr(box, nation))


def point_for(unit: SalernoUnit, points: tuple[Point, ...]) -> Point | None:
    """20.1.2: the point that a unit would take. A special one serves for infantry too."""
    if unit.kind in _INFANTRY:
        kinds = [Replacement.INFANTRY, Replacement.SPECIAL]
    else:
        kinds = [Replacement.TANK if unit.counter.tank else Replacement.SPECIAL]
    return next((p for kind in kinds if (p := (unit.counter.nation, kind)) in points), None)


def irreplaceable(
    state: SalernoFields, unit: SalernoUnit, points: tuple[Point, ...]
) -> Refusal | None:
    """Why a unit cannot take one of these points."""
    if unit.kind is Kind.BEACHHEAD:
        return Refusal("18.1.3", "a beachhead is never replaced")
    if unit.box == SURRENDERED:
        return Refusal("16.5.6", f"{unit.id} was lost to isolation")
    if guns_recalled(state, unit):
        return Refusal("S2.2", f"{unit.id} has left with its division")
    if not point_for(unit, points):
        return Refusal("20.1.2", f"no replacement of the kind that {unit.id} needs is at hand")
    if unit.box == ELIMINATED:
        if _losses_on_return(unit) == 2 and not remnant_free(state, unit):
            return Refusal("20.3.4", f"no remnant is free for {unit.id}")
        return None if _depots(state, unit) else Refusal("20.3.1", f"{unit.id} has nowhere to form")
    if unit.box in OUT_OF_PLAY or not unit.losses:
        return Refusal("20.1.1", f"{unit.id} is not a reduced unit in play")
    if not (unit.good_order and unit.supplied and supply.in_supply(state, unit)):
        return Refusal("20.2", "a unit takes a replacement only in good order and in supply")
    return None


def replace(state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
    """Give a unit a step."""
    if unit.box == ELIMINATED:
        return state.push(Rebuild(unit.id))
    state = state.update(unit, losses=unit.losses - 1, replaced=True)
    return state.log("20.1.1", f"{unit.id} regains a step", facts.note([unit]))


def _losses_on_return(unit: SalernoUnit) -> int:
    """20.1.1, 20.3.4: a unit returns as its remnant, or reduced if it has none (S2.3.6)."""
    return min(unit.counter.steps - 1, 2 if unit.counter.remnant else 1)


def _depots(state: SalernoFields, unit: SalernoUnit) -> list[str]:
    """20.3.1: where an eliminated unit can return."""
    afloat = unit.side == ALLIED and not unit.counter.eighth_army
    lines = supply.trace(state, unit.side)
    front_line = state.occupied(state.enemy(unit.side)).adjacent()
    headquarters = (
        other.place
        for other in state.units.on_map(unit.side)
        if other.kind is Kind.CORPS_ASU
        or (other.kind is Kind.DIVISION_ASU and other.counter.formation == unit.counter.formation)
    )
    hexes = [hex for hex in dict.fromkeys(headquarters) if hex in lines and hex not in front_line]
    return [*([RESERVE] if afloat else friendly_areas(state, unit.side)), *hexes]


@frozen
class Rebuild(PlaceUnit[SalernoFields]):
    """An eliminated unit returns at its weakest."""

    rule = "20.3.1"
    prompt = "place the rebuilt unit"

    def places(self, state: SalernoFields, unit: SalernoUnit) -> list[str]:
        return _depots(state, unit)

    def send(self, state: SalernoFields, unit: SalernoUnit, place: str) -> SalernoFields:
        losses, fired = _losses_on_return(unit), unit.counter.asu  # 20.3.3
        return state.send(unit, place, self.rule, f"returns at {place}", losses=losses, fired=fired)
