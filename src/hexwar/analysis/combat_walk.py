"""Walking through a combat in any game, one action at a time, to where it ends.

A combat's steps lie on the stack above the phase's own decision, whose role is `Role.PHASE`. The
combat is over when that decision is on top again, even if its choice is forced, or else when the
phase has no step left.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from hexwar.analysis.measures import AnyState
from hexwar.combat import Stage
from hexwar.engine import Action, Automatic, BeginPhase, Chance, Role
from hexwar.engine.verbs import ATTACK, DONE, END, PASS, RESOLVE
from hexwar.errors import UsageError

Script: TypeAlias = Iterable[Action | str]


FIGHTING = (ATTACK, RESOLVE)
"""The verbs with which a combat can begin."""


def end_of_phase(state: AnyState) -> bool:
    """Return whether one phase is over and the next has not begun. Use it for `until`."""
    return not state.stack or isinstance(state.stack[0], BeginPhase)


def between_combats(state: AnyState) -> bool:
    """Return whether no combat is under way, in a state that is `halted`."""
    if end_of_phase(state):
        return True
    role = state.stack[0].role
    return role is Role.PHASE if isinstance(role, Role) else _offers_as_a_phase_does(state)


def _offers_as_a_phase_does(state: AnyState) -> bool:
    """Return whether a step with no role offers to end the phase, or to begin a combat.

    A breakthrough begins a combat too, but it can be declined with `done` or `pass`.
    """
    verbs = {action.verb for action in state.actions()}
    return END in verbs or (not verbs.isdisjoint(FIGHTING) and verbs.isdisjoint((DONE, PASS)))


def halted(state: AnyState) -> bool:
    """Return whether a state is at a decision, even a forced one, at a roll, or between phases."""
    return end_of_phase(state) or not isinstance(state.stack[0], Automatic)


def next_halt(state: AnyState) -> AnyState:
    """Go on from between two phases."""
    return state.settled(lambda later: later is not state and halted(later))


def opened(state: AnyState) -> AnyState:
    """Advance a state that is between phases to the phasing side's first decision.

    Other seats pass on whatever they could do before that. Any other state is returned as it is.
    """
    if state.result or not end_of_phase(state):
        return state
    while end_of_phase(state) and not state.result:
        state = next_halt(state)
    while state.side and state.player != state.seat_of(state.side) and PASS() in state.actions():
        state = state.apply(PASS(), until=halted)
    # Where seats share a phase, the first may have nothing to do in it.
    while state.actions() == (END(),) and not end_of_phase(on := state.apply(END(), until=halted)):
        state = on
    return state


def distinct_chances(state: AnyState) -> list[tuple[Action, Fraction]]:
    """Return a state's `chances`, with one action for all those that have the same upshot."""
    step, alike = state.step, dict[Hashable, tuple[Action, Fraction]]()
    if isinstance(step, Chance):
        for action, chance in state.chances():
            if first := alike.get(upshot := step.upshot(state, action.target)):
                alike[upshot] = first[0], first[1] + chance
            elif chance:
                alike[upshot] = action, chance
    return list(alike.values())


def shows_odds(state: AnyState) -> bool:
    """Return whether the last action's events give the odds of a combat."""
    return any(term.stage is Stage.RATIO for event in state.events for term in event.trace)


class Progress(Enum):
    """How far the attack in question has come: being declared, waiting, or being fought."""

    DECLARING = auto()
    DECLARED = auto()  # It waits for the other declarations, and for the defender's answers.
    UNDER_WAY = auto()


class Point(NamedTuple):
    """A halted state, with what is left of the script. `picks` are the secret choices so far."""

    state: AnyState
    script: tuple[Action, ...]
    progress: Progress
    picks: tuple[tuple[str, Action], ...] = ()


class CombatWalk:
    """Plays from a state, through a script, to the end of the combat or `until` a test."""

    def __init__(
        self, state: AnyState, script: Script, until: Callable[[AnyState], bool] | None
    ) -> None:
        given = [script] if isinstance(script, Action | str) else script
        actions = [Action.parse(action) if isinstance(action, str) else action for action in given]
        targets = [action.target for action in actions if action.verb in FIGHTING]
        self._target = state.board.resolve(targets[0]) if targets else ""
        self._defenders = [unit.id for unit in state.units.at(self._target)]
        self._until, self._turn = until, state.turn
        # The engine has made the first choices already, if they were forced.
        while actions and actions[0] in state.forced and actions[0] not in state.actions():
            del actions[0]
        state = state.replace(events=(), trail=None).settled(halted)
        progress = Progress.DECLARING if targets else Progress.UNDER_WAY
        self.start = self._arrived(Point(state, tuple(actions), progress))
        self._author = self.start.state.player if actions else None

    def ended(self, point: Point) -> bool:
        """Return whether the walk is over at this point."""
        if point.script:
            return False
        if point.state.result:
            return True
        if self._until:
            return self._until(point.state)
        return point.progress is Progress.UNDER_WAY and between_combats(point.state)

    def given(self, point: Point) -> Action | None:
        """Return the next action if the script or the rules fix it, and otherwise None."""
        state, actions = point.state, point.state.actions()
        if point.script:
            wanted = point.script[0]
            if state.result or wanted in actions or between_combats(state):
                return wanted
            if isinstance(state.step, Chance):
                return wanted if wanted.verb == state.step.verb else None
            if len(actions) > 1 and state.player == self._author:
                return wanted
        elif point.progress is Progress.DECLARED and between_combats(state):
            return self._next_toward_combat(state)
        return actions[0] if len(actions) == 1 else None

    def after(self, point: Point, action: Action) -> Point:
        """Return the point after an action."""
        script, progress = point.script, point.progress
        state = point.state.apply(action, until=halted)
        if progress is Progress.DECLARING and point.state.chances():
            progress = Progress.DECLARING if script else Progress.UNDER_WAY
        if shows_odds(state) or (progress is Progress.DECLARED and action == RESOLVE(self._target)):
            progress = Progress.UNDER_WAY
        script = script[1:] if script[:1] == (action,) else script
        return self._arrived(Point(state, script, progress, point.picks))

    def _arrived(self, point: Point) -> Point:
        while True:
            state = point.state
            waits = (
                point.progress is not Progress.UNDER_WAY and not point.script and not state.result
            )
            if waits and between_combats(state):
                off = self._called_off(state)
                point = point._replace(progress=Progress.UNDER_WAY if off else Progress.DECLARED)
            if state.result or not end_of_phase(state) or self.ended(point):
                return point
            state = next_halt(state)
            progress = Progress.UNDER_WAY if shows_odds(state) else point.progress
            point = point._replace(state=state, progress=progress)

    def _called_off(self, state: AnyState) -> bool:
        """Return whether the defenders have slipped away, and left nothing to resolve."""
        if state.turn != self._turn:
            raise UsageError(f"the turn ends, and the attack on {self._target} is not fought")
        if any(state.unit(id).place == self._target for id in self._defenders):
            return False
        if any(state.unit(id).side == state.side for id in self._defenders):
            return False  # After their reaction, the attacker may still advance.
        return end_of_phase(state) or RESOLVE(self._target) not in state.actions()

    def _next_toward_combat(self, state: AnyState) -> Action | None:
        if RESOLVE(self._target) in state.actions():
            return RESOLVE(self._target)
        if state.player != self._author:
            return None
        if END() in state.actions():
            return END()
        raise UsageError(
            f"the attack on {self._target} cannot be fought yet, as {state.player} has other "
            "attacks to declare: add them to the script"
        )
