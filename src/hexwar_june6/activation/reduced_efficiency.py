"""The phase in which all that no marker has activated may act (3.7, 6.17, 7.26)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, verbs
from hexwar.grid import HexSet
from hexwar.procedures import Then
from hexwar.values import FrozenMap
from hexwar_june6.activation.activating import Queue, present
from hexwar_june6.activation.command import COMMAND_RANGE, commands, headquarters, members
from hexwar_june6.model.markers import Activation
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import REFORMING, June6Unit
from hexwar_june6.movement.placement import Placement

ORDERS = ("first", "last")


def _idle(state: June6Fields, side: str) -> dict[str, list[June6Unit]]:
    """A side's units that have not acted at maximum efficiency, and may now, by formation."""
    idle = {
        formation: [unit for unit in units if not unit.activated and present(state, unit)]
        for formation, units in commands(state, side).items()
        if formation not in state.hesitant
    }
    return {formation: units for formation, units in idle.items() if units}


def _activate_idle(state: June6Fields, side: str) -> June6Fields:
    """A side activates its idle formations, those with a headquarters first (7.26)."""
    idle = _idle(state, side)
    led = tuple(f for f in idle if any(unit.is_hq for unit in idle[f]) or headquarters(state, f))
    back = [u for u in state.units.at(REFORMING) if u.side == side and u.due <= state.turn]
    state = state.push(*(Return(unit.id) for unit in back))
    tiers = (led, tuple(formation for formation in idle if formation not in led))
    return Queue(side, tiers, efficient=False).begin(state)


@frozen
class Return(Placement):
    """A lost headquarters comes back, reduced, near a unit of its division."""

    rule = "6.17"

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        hexes = state.board.grid.nowhere
        for other in members(state, unit.formation):
            hexes |= state.board.grid.within(other.hex, COMMAND_RANGE) if other.hex else ()
        return hexes

    def send(self, state: June6Fields, unit: June6Unit, place: str) -> June6Fields:
        return super().send(state, unit, place).update(*members(state, unit.formation), re=False)


@frozen
class ChooseOrder(Decision[June6Fields]):
    """The side with the initiative acts first or last at reduced efficiency."""

    rule = "3.7"
    prompt = "choose to act first or last"
    role = Role.OTHER
    labels = FrozenMap({"choose": "Act {}"})

    def player(self, state: June6Fields) -> str:
        return state.initiative

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        contested = all(_idle(state, side) for side in state.game.sides)
        yield verbs.CHOOSE.among(state, ORDERS if contested else ORDERS[:1], self._begin)

    def _begin(self, state: June6Fields, order: str) -> June6Fields:
        sides = [state.initiative, state.enemy(state.initiative)]
        steps = [Then(_activate_idle, side) for side in sides]
        return state.push(*(steps if order == ORDERS[0] else reversed(steps)))


def _marked(state: June6Fields, unit: June6Unit) -> bool:
    hq = headquarters(state, unit.command)
    return unit.re or bool(hq and hq.re)


def begin_reduced_efficiency(state: June6Fields) -> June6Fields:
    """Everything that has not been activated gets its marker, and then its turn."""
    # 7.26: so does a formation that has lost its line or its headquarters since it acted.
    late = [unit for unit in state.units.on_map() if unit.activated and _marked(state, unit)]
    state = state.update(*late, activated=False)
    idle = [
        unit for side in state.game.sides for units in _idle(state, side).values() for unit in units
    ]
    state = state.replace(activation=Activation(), offensive=())
    return state.update(*idle, re=True).push(ChooseOrder())
