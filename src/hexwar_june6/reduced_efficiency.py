"""The phase in which all that no marker has activated may act (3.7, 6.17, 7.26)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from hexwar.engine import Automatic, Decision, Offer, Step, verbs
from hexwar.grid import HexSet
from hexwar_june6.activation import Queue, present
from hexwar_june6.command import COMMAND_RANGE, commands, headquarters, members
from hexwar_june6.markers import Activation
from hexwar_june6.placing import Placement
from hexwar_june6.units import ENEMY, REFORMING, June6Unit

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

ORDERS = ("first", "last")


def _idle(state: June6State, side: str) -> dict[str, list[June6Unit]]:
    """A side's units that have not acted at maximum efficiency, and may now, by formation."""
    idle = {
        formation: [unit for unit in units if not unit.activated and present(state, unit)]
        for formation, units in commands(state, side).items()
        if formation not in state.hesitant
    }
    return {formation: units for formation, units in idle.items() if units}


@frozen
class ReducedEfficiency(Automatic["June6State"]):
    """A side activates its idle formations, those with a headquarters first (7.26)."""

    side: str

    def run(self, state: June6State) -> June6State:
        idle = _idle(state, self.side)
        led = tuple(
            f
            for f, units in idle.items()
            if any(unit.is_hq for unit in units) or headquarters(state, f)
        )
        back = [u for u in state.units.at(REFORMING) if u.side == self.side and u.due <= state.turn]
        state = state.push(*(Return(unit.id) for unit in back))
        tiers = (led, tuple(formation for formation in idle if formation not in led))
        return Queue(self.side, tiers, efficient=False).begin(state)


@frozen
class Return(Placement):
    """A lost headquarters comes back, reduced, near a unit of its division."""

    rule: ClassVar[str] = "6.17"

    def hexes(self, state: June6State) -> HexSet:
        hexes = state.board.grid.nowhere
        for unit in members(state, state.unit(self.unit).formation):
            hexes |= state.board.grid.within(unit.hex, COMMAND_RANGE) if unit.hex else ()
        return hexes

    def placed(self, state: June6State) -> June6State:
        return state.update(*members(state, state.unit(self.unit).formation), re=False)


@frozen
class ChooseOrder(Decision["June6State"]):
    """The side with the initiative acts first or last at reduced efficiency."""

    rule: ClassVar[str] = "3.7"
    prompt: ClassVar[str] = "choose to act first or last"

    def player(self, state: June6State) -> str:
        return state.initiative

    def offers(self, state: June6State) -> Iterable[Offer]:
        contested = all(_idle(state, side) for side in ENEMY)
        yield verbs.CHOOSE.among(state, ORDERS if contested else ORDERS[:1], self._begin)

    def _begin(self, state: June6State, order: str) -> June6State:
        sides = [state.initiative, ENEMY[state.initiative]]
        steps: list[Step[June6State]] = [ReducedEfficiency(side) for side in sides]
        return state.push(*(steps if order == ORDERS[0] else reversed(steps)))


def _marked(state: June6State, unit: June6Unit) -> bool:
    hq = headquarters(state, unit.command)
    return unit.re or bool(hq and hq.re)


def begin_reduced_efficiency(state: June6State) -> June6State:
    """Everything that has not been activated gets its marker, and then its turn."""
    # 7.26: so does a formation that has lost its line or its headquarters since it acted.
    late = [unit for unit in state.units.on_map() if unit.activated and _marked(state, unit)]
    state = state.update(*late, activated=False)
    idle = [unit for side in ENEMY for units in _idle(state, side).values() for unit in units]
    state = state.replace(activation=Activation(), offensive=())
    return state.update(*idle, re=True).push(ChooseOrder())
