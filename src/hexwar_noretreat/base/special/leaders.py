"""Leaders, their replacement, and the release of garrisons (R5.5, R5.6, R21.12)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order, S
from hexwar_noretreat.base.model.sides import side_of
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import GARRISON, RESERVE, NoRetreatUnit


def roster(state: BaseFields, side: str, *, successors: bool) -> list[str]:
    """A side's main leaders, or its successors."""
    leaders = state.game.charts.leaders.values()
    return [x.id for x in leaders if side_of(x.nation) == side and x.successor == successors]


def was_dismissed(state: BaseFields, side: str) -> bool:
    """Whether a side has replaced the leader with whom it began."""
    leaders = state.game.charts.leaders
    return any(side_of(leaders[name].nation) == side for name in state.former_leaders)


def appoint(state: S, side: str, name: str, rule: str) -> S:
    """Put a leader in charge in the place of any other. With no name, the side has none."""
    former = state.former_leaders | ({state.leaders[side]} if side in state.leaders else set())
    leaders = state.leaders.set(side, name) if name else state.leaders.without(side)
    state = state.replace(leaders=leaders, former_leaders=former, absent=state.absent - {side})
    state = state.log(rule, f"{name or 'nobody'} takes the {side} command")
    return release(state, side, state.game.charts.leaders[name].releases if name else 0)


def release(state: S, command: str, count: int) -> S:
    """Let a command take some units out of its garrison box."""
    return (
        state.push(Release(command, count)) if count and state.troops(command, GARRISON) else state
    )


@frozen
class Release(Order[BaseFields]):
    rule, prompt = "R21.12", "release a unit from the garrison box"
    labels = FrozenMap({"select": "Release {} from the garrison box"})
    count: int

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.SELECT.units(state, state.troops(self.command, GARRISON), self._release)

    def _release(self, state: BaseFields, unit: NoRetreatUnit) -> BaseFields:
        state = state.send(unit, RESERVE, self.rule, "is released to the reserve")
        return release(state, self.command, self.count - 1)
