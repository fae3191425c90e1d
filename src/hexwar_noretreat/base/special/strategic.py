"""The strategic phase, and the weeks of a major offensive (R8, R18, R19)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import BeginPhase, Offer, Role, verbs
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.special.cards import Deal, Grant, Pay
from hexwar_noretreat.base.special.events import STRATEGIC, cannot_launch, launch, play, playable

OFFENSIVE = "offensive"


def allotment(state: BaseFields, side: str, cards: int) -> list[list[Deal | Grant]]:
    """R5.1, R22.1: a side's new cards, target markers and Shock! markers, each as one lot."""
    leader = state.leader(side)
    return [
        [Deal(side)] * cards,
        [Grant(side, "targets")] * state.figure(f"{side} targets"),
        [Grant(side, "shocks")] * (leader.shocks if leader else 0),
    ]


def _allot(state: BaseFields, cards: int) -> BaseFields:
    lots = (lot for side in (ALLIED, GERMAN) for lot in allotment(state, side, cards))
    return state.push(*(step for lot in lots for step in lot))


def begin_draw(state: BaseFields) -> BaseFields:
    return _allot(state, state.month.cards)


def begin_strategic(state: BaseFields) -> BaseFields:
    return open_strategy(state, state.commands(ALLIED))


def open_strategy(state: BaseFields, allies: tuple[str, ...]) -> BaseFields:
    """The Allied commands play their events in this order, and then the Germans."""
    events = state.figure("events")
    return state.push(Strategy(allies[0], events, allies[1:]), Strategy(GERMAN, events))


@frozen
class Strategy(Order[BaseFields]):
    """A command plays some events. An Allied one may also pay for a major offensive.

    The `events` are its side's, and it leaves those that it does not use to the `others` (PB5.4).
    """

    rule, prompt, secret = "R8.2", "play an event, or end", True
    role = Role.PHASE
    labels = FrozenMap({"choose": "Pay for a major offensive", "end": "Play no more events"})
    events: int
    others: tuple[str, ...] = ()

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        if self.events:
            yield playable(state, self.command, STRATEGIC, self._play)
        affordable = len(state.hand(self.command)) >= state.figure("offensive cost")
        if self.command != GERMAN and affordable:
            yield verbs.CHOOSE.among(
                state, [OFFENSIVE], self._declare, unless=lambda state, _: cannot_launch(state)
            )
        yield verbs.END.alone(self._end)

    def _end(self, state: BaseFields) -> BaseFields:
        if not self.others:
            return state
        return state.push(Strategy(self.others[0], self.events, self.others[1:]))

    def _play(self, state: BaseFields, card: str) -> BaseFields:
        return play(state.push(evolve(self, events=self.events - 1)), self.command, card)

    def _declare(self, state: BaseFields, _: str) -> BaseFields:
        state = launch(state, "a major offensive", operation=False)
        return state.push(Pay(self.command, state.figure("offensive cost")), self)


def in_offensive(state: BaseFields) -> bool:
    return state.week > 0


def begin_continuation(state: BaseFields) -> BaseFields:
    if state.week >= state.last_week():
        return state.replace(week=0)
    return _ask(state, state.commands(ALLIED))


def week_cost(state: BaseFields) -> int:
    """R18.1: another week costs a card for each that has gone by; an end run, just one (R27.7)."""
    return state.week if state.week < state.figure("weeks") else 1


def _ask(state: BaseFields, commands: tuple[str, ...]) -> BaseFields:
    able = tuple(command for command in commands if len(state.hand(command)) >= week_cost(state))
    return state.push(Continue(able[0], able[1:])) if able else state.replace(week=0)


@frozen
class Continue(Order[BaseFields]):
    rule, prompt = "R18.1", "pay for another week, or pass"
    labels = FrozenMap(
        {"choose": "Pay for another week of the offensive", "pass": "Do not pay for another week"}
    )
    others: tuple[str, ...]

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, [OFFENSIVE], self._continue)
        yield verbs.PASS.alone(lambda state: _ask(state, self.others))

    def _continue(self, state: BaseFields, _: str) -> BaseFields:
        state = state.push(Pay(self.command, week_cost(state)))
        state = state.replace(week=state.week + 1, lull=state.turn + 1)
        return state.log(self.rule, f"week {state.week} follows")


def next_week(state: BaseFields) -> BaseFields:
    """R19.1: unused markers lapse, and play returns to the port supply phase."""
    return state.reset("shocks", "targets").push(BeginPhase("port supply"))


def begin_week(state: BaseFields) -> BaseFields:
    return _allot(next_week(state), state.figure("weekly cards"))
