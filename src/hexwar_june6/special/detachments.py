"""Breaking German infantry down into detachments (19.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, PhaseKind, Verb, facts
from hexwar.engine.verbs import DETACH
from hexwar.grid import Hex, HexSet
from hexwar.pieces import ELIMINATED, WITHDRAWN
from hexwar.rules import Refusal
from hexwar_june6.activation.command import formation_of
from hexwar_june6.model.formations import Type
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import SPARE, June6Unit, Kind
from hexwar_june6.movement import control, routes
from hexwar_june6.movement.placement import Placement

DISSOLVE = Verb("dissolve", "unit", label="Break {} up into detachments")
"""Break this unit up into detachments (19.33)."""

_LEAST_COHESION = 4


def _spares(state: June6Fields) -> list[June6Unit]:
    unused = (*state.units.at(SPARE), *state.units.at(ELIMINATED))
    return [unit for unit in unused if unit.kind is Kind.DETACHMENT]


def breakdown_offers(
    state: June6Fields, units: list[June6Unit], hindrance: Refusal | None = None
) -> Iterable[Offer]:
    """`detach` takes a step of a unit for one detachment; `dissolve` takes the whole unit."""
    if not state.rules.splitting:
        hindrance = Refusal("19.31", "this scenario allows no more detachments")
    spares = [] if hindrance else _spares(state)
    if not (hindrance or spares):
        hindrance = Refusal("19.35", "every detachment is in play")

    def dissolving(state: June6Fields, unit: June6Unit) -> Refusal | None:
        if hindrance:
            return hindrance
        fresh = not (unit.losses or unit.disorder) and unit.values.cohesion >= _LEAST_COHESION
        if not (unit.infantry and fresh) or formation_of(state, unit).type is Type.GARRISON:
            return Refusal("19.32", "only fresh field infantry of cohesion 4 or more breaks down")
        if unit.values.strength < spares[0].values.strength:
            return Refusal("19.33", f"{unit.id} is weaker than a detachment")
        return None

    def splitting(state: June6Fields, unit: June6Unit) -> Refusal | None:
        if refusal := dissolving(state, unit):
            return refusal
        return Refusal("19.33", f"{unit.id} has no reduced side") if unit.steps < 2 else None

    def split(state: June6Fields, unit: June6Unit) -> June6Fields:
        state = state.update(unit, losses=1).log(
            "19.33", f"{unit.id} gives up a detachment", facts.note([unit])
        )
        if unit.id in state.activation.units:
            state = state.note(committed=state.activation.committed | {unit.id})
        return state.push(Detach(spares[0].id, unit.place))

    def dissolve(state: June6Fields, unit: June6Unit) -> June6Fields:
        made = spares[: unit.values.strength // spares[0].values.strength]
        state = state.send(unit, WITHDRAWN, "19.33", "breaks up into detachments")
        return state.push(*(Detach(spare.id, unit.place) for spare in made))

    standing = [unit for unit in units if unit.hex]
    yield DETACH.units(state, standing, split, unless=splitting)
    yield DISSOLVE.units(state, standing, dissolve, unless=dissolving)


@frozen
class Detach(Placement):
    """A new detachment stays in its parent's hex, or moves one hex."""

    rule = "19.33"

    origin: Hex

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        unit = state.put(self.origin, unit).unit(unit)
        hexes = state.board.grid.set([self.origin, *routes.passage(state, unit).exits(self.origin)])
        setting_up = state.phase_kind is PhaseKind.SETUP
        return hexes - state.delay_points if setting_up else hexes  # PB1.13

    def send(self, state: June6Fields, unit: June6Unit, place: str) -> June6Fields:
        state = super().send(state, unit, place)
        if place in state.delay_points:
            state = control.remove_delay_point(state, place, "19.15")
        return state.update(unit, re=True)
