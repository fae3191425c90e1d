"""The greedy bot: which kind of decision this is, and what it remembers between decisions."""

from collections import deque
from collections.abc import Sequence
from random import Random

from hexwar.analysis.greedy.attacks import propose
from hexwar.analysis.greedy.foresight import (
    GOING,
    Foresight,
    Intention,
    declining,
    destinations,
    movers,
)
from hexwar.analysis.greedy.goals import alarm
from hexwar.analysis.greedy.march import March, best_place
from hexwar.analysis.greedy.outlook import Outlook
from hexwar.engine import Action, View
from hexwar.engine.verbs import ADD, ATTACK, DROP, END, LOSE, MOVE, SELECT, STEP, SUPPORT
from hexwar.pieces import Unit

_ATTACK_BRANCHES, _OTHER_BRANCHES = 12, 6
_MOST_CANDIDATES = 12
_LEAST_GAIN = 0.01
_LEAST_ODDS = 1.0


class GreedyBot:
    """Heads for the objectives, keeps its supply and its line, and attacks when the odds favour it.

    It sees only its view, and plays the same game for the same `seed`.
    """

    def __init__(self, seed: int | str | None = None) -> None:
        self._rng = Random(seed)
        self._side = ""
        self._last = END()
        self._phase: tuple[int, str] | None = None
        self._line: deque[Intention] = deque()
        self._orders: dict[str, str] = {}
        self._selected: tuple[str, str] | None = None
        self._planned: set[tuple[type, Unit]] = set()
        self._rejected: set[tuple[type, Action]] = set()

    def choose(self, view: View) -> Action:
        """One of the view's actions."""
        actions = view.actions()
        if (view.turn, view.phase) != self._phase:
            self._phase = view.turn, view.phase
            self._forget()
        action = actions[0] if len(actions) == 1 else self._as_planned(view)
        if action is None:
            action = self._decide(Outlook(view.sample(self._rng), view.seat, self._side_of(view)))
        if action not in actions:  # The sample's secrets have allowed what the real ones do not.
            action = declining(actions) or actions[0]
        if action.verb == END:
            self._forget()
        self._last = action
        return action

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
        actions = view.actions()
        while self._line:
            menu, action = self._line.popleft()
            if menu == actions:
                return action
        selected, self._selected = self._selected, None
        if selected:
            id, place = selected
            unit = view.units[id]
            stack = [other for other in view.units.at(place) if other.side == unit.side]
            going = (verb(place) for verb in GOING)
            if place not in view.known.board.grid or not view.known.game.stacking.refusal(
                [*stack, unit]
            ):
                return next((action for action in going if action in actions), None)
            return None
        return self._next_order(actions)

    def _next_order(self, actions: Sequence[Action]) -> Action | None:
        for id in self._orders:
            if SELECT(id) in actions:
                self._selected = id, self._orders.pop(id)
                return SELECT(id)
        return None

    def _decide(self, outlook: Outlook) -> Action:
        actions = outlook.state.actions()
        verbs = {action.verb for action in actions}
        going = [action for action in actions if action.verb in GOING]
        if going and END not in verbs and (action := self._go(outlook, going)):
            return action
        rest = list(actions)
        if SELECT in verbs:
            if action := _advised(outlook, [a for a in actions if a.verb != SELECT]):
                return action
            rest = self._plan_moves(outlook)
            if action := self._next_order(actions):
                return action
        if ATTACK in verbs and ADD not in verbs:
            if action := self._attack(outlook):
                return action
            rest = [action for action in rest if action.verb != ATTACK]
        return self._weigh(outlook, rest or actions)

    def _go(self, outlook: Outlook, going: Sequence[Action]) -> Action | None:
        """Pick a place for the side's own units; None if it is something else that goes there."""
        state = outlook.state
        ids = movers(state, going[0]) or movers(state, going[-1]) or self._waiting(outlook)
        if not ids or state.unit(ids[0]).side != outlook.side:
            return None
        if advised := _advised(outlook, going):
            return advised
        merits = {action: state.game.advice.merit(state, action) for action in going}
        stay = declining(state.actions())
        by_place = {a.target: a for a in going if (merits[a] or 0) >= 0}
        if not by_place:
            return stay
        place = best_place(outlook, ids, list(by_place), may_stay=stay is not None)
        return by_place.get(place, stay)

    def _waiting(self, outlook: Outlook) -> list[str]:
        """The unit off the map that was named last: it may be sent now, and arrive later."""
        named, units = self._last.target, outlook.state.units
        return [named] if self._last.verb != SUPPORT and named in units and units[named].box else []

    def _plan_moves(self, outlook: Outlook) -> list[Action]:
        """Give orders to the units that `select` would move, and return the other actions."""
        state, kind = outlook.state, type(outlook.state.step)
        options: dict[Unit, list[str]] = {}
        rest, marching = [], False
        for action in state.actions():
            if (
                action.verb != SELECT
                or state.unit(action.target).side != outlook.side
                or state.game.advice.merit(state, action) is not None
            ):
                rest.append(action)
                continue
            unit = state.unit(action.target)
            if (kind, unit) in self._planned:
                continue
            chosen, going = destinations(state, action)
            if not going:
                rest.append(action)
                continue
            self._planned.add((kind, unit))
            marching |= going[0].verb == MOVE
            merits = {then.target: state.game.advice.merit(chosen, then) or 0 for then in going}
            if merits[advised := max(merits, key=merits.__getitem__)] > 0:
                self._orders[unit.id] = advised
            elif places := [place for place, merit in merits.items() if merit >= 0]:
                options[unit] = places
        if options:
            march = March(outlook, options)
            if marching and state.side in ("", outlook.side):
                march.seize()
                march.gather()
            march.spread()
            self._orders |= march.orders
        return rest

    def _attack(self, outlook: Outlook) -> Action | None:
        """The attack with the best odds among those that are expected to gain, or must be made."""
        state, kind = outlook.state, type(outlook.state.step)
        optional = declining(state.actions()) is not None
        attacks = [action for action in state.actions() if action.verb == ATTACK]
        if optional:
            attacks = [action for action in attacks if (kind, action) not in self._rejected]
        proposals = [propose(outlook, action) for action in attacks]
        for proposal in sorted(
            proposals, key=lambda p: -p.ratio * outlook.stake(p.script[0].target)
        ):
            attack = proposal.script[0]
            if not optional or proposal.ratio >= _LEAST_ODDS:
                width = _ATTACK_BRANCHES if optional else 0
                seed = self._rng.getrandbits(32)
                future = Foresight(outlook, proposal.script, width, seed, proposal.wants_support)
                if not optional or future.gain > _LEAST_GAIN:
                    self._line = deque(future.line[1:])
                    self._planned.clear()
                    return attack
            self._rejected.add((kind, attack))
        return None

    def _weigh(self, outlook: Outlook, actions: Sequence[Action]) -> Action:
        """Any other decision: by the game's advice, or else by looking ahead."""
        state, kind = outlook.state, type(outlook.state.step)
        decline = declining(actions)
        others = [a for a in actions if a != decline and (kind, a) not in self._rejected]
        others = [a for a in others if a.verb not in (STEP, DROP)] or ([] if decline else actions)
        gains = {
            a: merit for a in others if (merit := state.game.advice.merit(state, a)) is not None
        }
        if gains and gains[advised := max(gains, key=gains.__getitem__)] > 0:
            return advised
        unknown = [action for action in others if action not in gains]
        if support := [action for action in unknown if action.verb == SUPPORT]:
            return support[0]
        seed = self._rng.getrandbits(32)
        width = 1 if all(action.verb == LOSE for action in actions) else _OTHER_BRANCHES
        tried = self._likeliest(outlook, unknown)
        idle = 0.0
        if tried and decline and decline.verb != END:
            idle = Foresight(outlook, [decline], width, seed).gain
        gains |= {action: Foresight(outlook, [action], width, seed).gain - idle for action in tried}
        if decline and decline.verb == END:
            self._rejected.update((kind, a) for a in tried if gains[a] <= _LEAST_GAIN)
        best = max(gains, key=gains.__getitem__, default=None)
        if best is None or (decline and gains[best] <= _LEAST_GAIN):
            return decline or actions[0]
        return best

    def _likeliest(self, outlook: Outlook, actions: Sequence[Action]) -> list[Action]:
        """As many actions as there is time for: places near the enemy first, others by chance."""

        def rank(action: Action) -> float:
            near = alarm(outlook, action.target) if action.target in outlook.grid else 1
            return -near * (1 + outlook.prizes.get(action.target, 0))

        shuffled = self._rng.sample(actions, len(actions))
        return sorted(shuffled, key=rank)[:_MOST_CANDIDATES]


def _advised(outlook: Outlook, actions: Sequence[Action]) -> Action | None:
    """The action that the game recommends most, if it recommends any."""
    state = outlook.state
    merits = {action: state.game.advice.merit(state, action) or 0 for action in actions}
    return max((a for a in actions if merits[a] > 0), key=merits.__getitem__, default=None)
