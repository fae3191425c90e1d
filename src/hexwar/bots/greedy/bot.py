"""The greedy bot: which kind of decision this is, and what it remembers between decisions."""

from collections import deque
from collections.abc import Sequence

from hexwar.bots.greedy.attacks import Proposal
from hexwar.bots.greedy.choices import LEAST_GAIN, advised, best_going, gains
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.lookahead import Lookahead, PlannedAction
from hexwar.bots.greedy.move_plan import MovePlan
from hexwar.bots.greedy.probes import GOING, declining, destinations, fighting_verb, has_room
from hexwar.engine import Action, Verb, View
from hexwar.engine.seeds import seeded
from hexwar.engine.verbs import ADD, DROP, END, MOVE, SELECT, STEP, SUPPORT
from hexwar.pieces import Unit

_BRANCHES = 12
_WORTH_FIGHTING = 0.2  # A margin for sampled dice, and for what the defender may bring up.


class GreedyBot:
    """A bot that heads for the objectives, keeps its supply, and attacks at good odds.

    It sees only its view, and looks no further than its own phase.

    Args:
        seed: With the same seed, it plays the same game.

    Examples:
        >>> import hexwar
        >>> view = hexwar.load("salerno").start("tournament").view("german")
        >>> hexwar.GreedyBot(seed=1).choose(view) in view.actions()
        True
    """

    _least_odds = 1.0

    def __init__(self, seed: int | str | None = None) -> None:
        self._rng = seeded(seed)
        self._side = ""
        self._last = END()
        self._phase: tuple[int, str] | None = None
        self._line: deque[PlannedAction] = deque()
        self._orders: dict[str, str] = {}
        self._selected: tuple[str, str] | None = None
        # What has been considered in this phase already, with the kind of step that offered it.
        self._planned: set[tuple[type, Unit]] = set()
        self._rejected: set[tuple[type, Action]] = set()

    def choose(self, view: View) -> Action:
        """Return the legal action that looks best from this view."""
        actions = view.actions()
        if (view.turn, view.phase) != self._phase:
            self._phase = view.turn, view.phase
            self._forget()
        action = actions[0] if len(actions) == 1 else self._as_planned(view)
        if action is None:
            action = self._decide(self._size_up(view))
        if action not in actions:  # The sample's secrets have allowed what the real ones do not.
            action = declining(actions) or actions[0]
        if action.verb == END:
            self._forget()
        self._last = action
        return action

    def _size_up(self, view: View) -> Evaluation:
        return Evaluation(view.sample(self._rng), view.seat, self._side_of(view))

    def _forget(self) -> None:
        self._orders, self._selected = {}, None
        self._line.clear()
        self._planned.clear()
        self._rejected.clear()

    def _side_of(self, view: View) -> str:
        """A seat that shares a side with another knows it by the units that it selects."""
        state = view.known
        seated = (side for side in state.game.sides if state.seat_of(side) == view.seat)
        selecting = (state.unit(a.target).side for a in view.actions() if a.verb == SELECT)
        self._side = next(seated, "") or next(selecting, "") or self._side or state.game.sides[0]
        return self._side

    def _as_planned(self, view: View) -> Action | None:
        """The next action of an attack or a move that is planned, if that still fits."""
        actions = view.actions()
        while self._line:
            menu, action = self._line.popleft()
            if menu == actions:
                return action
        selected, self._selected = self._selected, None
        if selected and any(action.verb in GOING for action in actions):
            id, place = selected
            if not has_room(view.known, place, view.units[id]):
                return None
            return next((verb(place) for verb in GOING if verb(place) in actions), None)
        return self._next_order(actions)

    def _next_order(self, actions: Sequence[Action]) -> Action | None:
        for id in self._orders:
            if SELECT(id) in actions:
                self._selected = id, self._orders.pop(id)
                return SELECT(id)
        return None

    def _decide(self, evaluation: Evaluation) -> Action:
        actions = rest = list(evaluation.state.actions())
        verbs = {action.verb for action in actions}
        if action := advised(evaluation):
            return action
        if END not in verbs and (going := [action for action in actions if action.verb in GOING]):
            named = "" if self._last.verb == SUPPORT else self._last.target
            if action := best_going(evaluation, going, named):
                return action
        if SELECT in verbs:
            rest = self._plan_moves(evaluation)
            if action := self._next_order(actions):
                return action
        if (fight := fighting_verb(evaluation.state)) in verbs and ADD not in verbs:
            if action := self._attack(evaluation, fight):
                return action
            rest = [action for action in rest if action.verb != fight]
        return self._weigh(evaluation, rest or actions)

    def _plan_moves(self, evaluation: Evaluation) -> list[Action]:
        """Give orders to the units that `select` would move, and return the other actions."""
        state, kind = evaluation.state, type(evaluation.state.step)
        options: dict[Unit, list[str]] = {}
        rest, marching = [], False
        for action in state.actions():
            unit = state.unit(action.target) if action.verb == SELECT else None
            if not unit or unit.side != evaluation.side or evaluation.merits[action] is not None:
                rest.append(action)
            elif (kind, unit) not in self._planned:
                chosen, going = destinations(state, action)
                if not going:
                    if (moved := chosen.unit(unit)).hex not in (None, unit.hex):
                        options[unit] = [moved.place]  # To select it is to send it.
                        self._planned.add((kind, unit))
                    else:
                        rest.append(action)
                    continue
                self._planned.add((kind, unit))
                marching |= going[0].verb == MOVE
                merits = {then.target: evaluation.merit(then, chosen) or 0 for then in going}
                if merits[best := max(merits, key=merits.__getitem__)] > 0:
                    self._orders[unit.id] = best
                elif places := [place for place, merit in merits.items() if merit == 0]:
                    options[unit] = places
        if options:
            advancing = marching and state.side in ("", evaluation.side)
            self._orders |= self._orders_for(evaluation, options, advancing)
        return rest

    def _orders_for(
        self, evaluation: Evaluation, options: dict[Unit, list[str]], advancing: bool
    ) -> dict[str, str]:
        """A place for each unit that should move. Only a side that is `advancing` seeks battle."""
        plan = MovePlan(evaluation, options)
        if advancing:
            plan.seize()
            plan.gather()
        plan.spread()
        return plan.orders

    def _attack(self, evaluation: Evaluation, fight: Verb) -> Action | None:
        """The most promising attack among those that are expected to gain, or must be made."""
        state, kind = evaluation.state, type(evaluation.state.step)
        optional = any(action.verb != fight for action in state.actions())
        proposals = [
            Proposal(evaluation, action)
            for action in state.actions()
            if action.verb == fight and not (optional and (kind, action) in self._rejected)
        ]
        proposals.sort(key=lambda proposal: -proposal.ratio * evaluation.stake(proposal.hex))
        for proposal in proposals:
            if not optional or proposal.ratio >= self._least_odds:
                future = Lookahead(evaluation, self._rng.getrandbits(32))
                future.follow(proposal.script, supported=proposal.wants_support)
                if not optional or self._pays(future):
                    self._line = deque(future.line[1:])
                    self._planned.clear()
                    return fight(proposal.hex)
            self._rejected.add((kind, fight(proposal.hex)))
        return None

    def _pays(self, attack: Lookahead) -> bool:
        return attack.gains_more_than(_WORTH_FIGHTING, _BRANCHES)

    def _weigh(self, evaluation: Evaluation, actions: Sequence[Action]) -> Action:
        """Any other decision: give support if it can be given, and else look ahead."""
        kind, decline = type(evaluation.state.step), declining(actions)
        others = [
            action
            for action in actions
            if action != decline
            and action.verb not in (STEP, DROP)
            and (kind, action) not in self._rejected
        ]
        for action in others:
            if action.verb == SUPPORT and evaluation.merits[action] is None:
                return action
        found = gains(evaluation, others if others or decline else actions, decline, self._rng)
        if decline == END():
            self._rejected.update((kind, action) for action in found if found[action] <= LEAST_GAIN)
        if decline:
            found = {decline: LEAST_GAIN} | found
        return max(found, key=found.__getitem__)
