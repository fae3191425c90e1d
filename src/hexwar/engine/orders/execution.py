"""Carrying out a player's written orders, as far as they go."""

from collections import deque
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from hexwar.engine.actions import Action
from hexwar.engine.events import Event
from hexwar.engine.orders.parser import actions_of, ends_phase, parts_of
from hexwar.engine.orders.words import Order, orders_in
from hexwar.engine.scripts import Follower
from hexwar.engine.seats import check_turn
from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE
from hexwar.engine.verbs import END
from hexwar.errors import IllegalAction, UnknownName, UsageError, WrongType

if TYPE_CHECKING:
    from hexwar.engine.match import Match


class Mistake(NamedTuple):
    """An `order` that was not carried out: its `line` from 1, the `rule`, and the `reason`.

    If the order could not be read, the rule is that of the decision which was waiting.
    """

    line: int
    order: str
    rule: str
    reason: str

    def __str__(self) -> str:
        rule = f" (rule {self.rule})" if self.rule else ""
        return f"line {self.line}, {self.order!r}: {self.reason}{rule}"


@frozen
class OrdersReport:
    """What happened to some written orders. `str(report)` says where they stopped.

    Attributes:
        events: What they caused, as far as the seat may know.
        mistake: The order that was refused, with its `line`, `order`, `rule` and `reason`; or None.
        left: The orders that were not carried out, one to a line, ready to be given again.
        player: Who must act next, or None if the game is over.
    """

    events: tuple[Event, ...]
    mistake: Mistake | None
    left: str
    player: str | None

    def __str__(self) -> str:
        lines = [f"Stopped at {self.mistake}"] if self.mistake else []
        lines.append(f"Waiting for {self.player}." if self.player else "The game is over.")
        if self.left:
            lines += ["Not carried out:", *(f"  {order}" for order in self.left.split("\n"))]
        return "\n".join(lines)


def carry_out(match: "Match[Any]", text: str, seat: str | None) -> OrdersReport:
    """Play orders in a match, as `Match.orders` says."""
    if not isinstance(text, str):
        raise WrongType(f"orders are text, not {type(text).__name__}")
    check_turn(match.state, seat)
    start, run = len(match._moments), _Run(match, text, seat)
    mistake = run.play()
    left = "\n".join(order.text for order in run.left)
    return OrdersReport(match._events_since(start, run.seat), mistake, left, match.state.player)


class _Run:
    def __init__(self, match: "Match[Any]", text: str, seat: str | None) -> None:
        self._match, self._follower = match, Follower(match)
        self.seat: str = seat or match.state.player or CHANCE
        self._enters_dice = seat is None
        self.left = deque(
            Order(line, part)
            for line, order in orders_in(text)
            for part in parts_of(order, match.state)
        )

    def play(self) -> Mistake | None:
        """Play until the orders end, another must act, or one is refused."""
        while self.left:
            order = self.left[0]
            named = ends_phase(order.text, self._match.state.phase)
            if named:  # It cannot mean the end of some phase that had nothing to do.
                self._follower = Follower(self._match)
            if self._follower.skips(END() if named is False else Action.parse(order.text)):
                self.left.popleft()
            elif not self._may_act(Action.parse(order.text)):
                break
            elif mistake := self._play(order):
                return mistake
        return None

    def _may_act(self, action: Action) -> bool:
        state: State[Any, Any] = self._match.state
        if state.player == CHANCE and self._enters_dice:
            return action.verb == state.actions()[0].verb
        if self.seat == CHANCE and self._enters_dice and state.player:
            self.seat = state.player
        return state.player == self.seat

    def _play(self, order: Order) -> Mistake | None:
        match, start = self._match, len(self._match._moments)
        actions: list[Action] = []
        # The length of the history before each action, to tell which of them stand.
        lengths: list[int] = []
        script: Any = ()
        try:
            script = iter(actions_of(order.text, match, match.state.player))
            for action in script:
                if self._follower.skips(action):
                    continue
                if not self._may_act(action):
                    self._leave([action, *script])
                    return None
                actions.append(action)
                lengths.append(len(match._moments))
                self._follower.play(action, match.state.player)
        except (IllegalAction, UnknownName, UsageError) as error:
            match._take_back(start)
            if (kept := len(match._moments)) > start:
                undone = [a for a, length in zip(actions, lengths, strict=True) if length >= kept]
                self._leave([*undone, *script])
            if isinstance(error, IllegalAction):
                return Mistake(*order, error.rule, error.reason)
            return Mistake(*order, match.state.step.rule if match.state.step else "", str(error))
        self.left.popleft()
        return None

    def _leave(self, rest: list[Action]) -> None:
        """Put the unplayed actions of the first order in its place."""
        line = self.left.popleft().line
        self.left.extendleft(Order(line, str(action)) for action in reversed(rest))
