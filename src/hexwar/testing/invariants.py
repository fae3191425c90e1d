"""What holds of every action in every game. Each invariant raises `AssertionError`."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Any, TypeAlias, TypeVar

from hexwar.engine import CHANCE, Action, Chance, Decision, Match, State, Verb, verbs
from hexwar.errors import IllegalAction
from hexwar.pieces import ELIMINATED
from hexwar.testing import oracles

T = TypeVar("T")

_PHASES_FOR_EACH_SEARCH = 3  # The oracles cost more than all the other checks together.
_SHARED_VERBS = [verb for verb in vars(verbs).values() if isinstance(verb, Verb)]


class Transition:
    """One action: the state `before`, the `action`, and the state `after`.

    `rng` is for sampling. It follows from the action alone, so that a failure survives shrinking.
    """

    def __init__(self, match: Match[Any], action: Action) -> None:
        self.before: State[Any, Any] = match.state
        self.action = action
        self.rng = Random(0)
        self.twin = _copied(self.before)
        """A deep copy of `before`, made before anything was applied to it."""
        with _accepting(action):
            match.apply(action)
        self.after: State[Any, Any] = match.state

    def check(self, invariant: "Invariant") -> None:
        """Hold the action to an invariant, which draws the same samples whatever ran before it."""
        self.rng.seed(f"{self.before.turn} {self.before.phase} {self.action}")
        invariant(self)

    def some(self, items: Sequence[T], most: int) -> list[T]:
        """A few of some items."""
        return self.rng.sample(items, min(most, len(items)))

    @cached_property
    def alternatives(self) -> dict[Action, State[Any, Any]]:
        """Where a few of the other actions lead, with at least one for each verb."""
        actions = self.before.actions()
        by_verb = {action.verb: action for action in self.some(actions, len(actions))}
        tried = dict.fromkeys([*by_verb.values(), *self.some(actions, 3)])
        return {action: _applied(self.before, action) for action in tried}


Invariant: TypeAlias = Callable[[Transition], None]


def _require(truth: object, complaint: str) -> None:
    __tracebackhide__ = True
    if not truth:
        raise AssertionError(complaint)


@contextmanager
def _accepting(action: Action) -> Iterator[None]:
    try:
        yield
    except IllegalAction as refusal:
        raise AssertionError(f"'{action}' is listed, but refused: {refusal}") from refusal


def _applied(state: State[Any, Any], action: Action) -> State[Any, Any]:
    with _accepting(action):
        return state.apply(action)


def _copied(state: State[Any, Any]) -> State[Any, Any]:
    try:
        copy: State[Any, Any] = pickle.loads(pickle.dumps(state.replace(trail=None)))
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise AssertionError(f"the state does not survive pickle: {error}") from error
    return copy


def somebody_can_act(step: Transition) -> None:
    """A game that is not over has a player and an action, and is within its turns."""
    state = step.after
    if state.result:
        _require(state.result.winner in (None, *state.seats), f"{state.result.winner} is no seat")
        return
    _require(state.player in (CHANCE, *state.seats), f"the player {state.player} is no seat")
    _require(state.actions(), "the game is not over, but has no action")
    last = state.game.scenario(state.scenario).last_turn
    _require(state.turn <= last, f"the game goes on after turn {last}, its last")


def listed_actions_apply(step: Transition) -> None:
    """Listed actions are distinct, survive their notation, and can be played."""
    actions = step.before.actions()
    _require(len(set(actions)) == len(actions), "an action is listed twice")
    for action in actions:
        _require(Action.parse(str(action)) == action, f"'{action}' does not survive its notation")
    for action, state in step.alternatives.items():
        _require(state.result or state.actions(), f"'{action}' leads to a dead end")


def unlisted_actions_are_refused(step: Transition) -> None:
    """Any other action raises `IllegalAction`, with a rule and a reason."""
    listed = set(step.before.actions())
    for action in (action for action in _guesses(step) if action not in listed):
        try:
            step.before.apply(action)
        except IllegalAction as refusal:
            _require(
                refusal.rule and refusal.reason, f"'{action}' is refused with no rule or reason"
            )
        else:
            raise AssertionError(f"'{action}' is not listed, but is accepted")


def _guesses(step: Transition) -> Iterator[Action]:
    state = step.before
    held = [unit.hex for unit in step.some(state.units.on_map(), 2)]
    near = [hex for centre in held for hex in state.board.grid.within(centre, 2)]
    pools = {
        "nothing": [""],
        "unit": step.some(list(state.units.ids), 3),
        "place": [*step.some(near, 3), *step.some(list(state.board.boxes), 1)],
        "word": ["0", "nonsense", *step.some(list(state.units.ids), 1)],
    }
    offered = state.step.offers(state) if isinstance(state.step, Decision) else ()
    for verb in dict.fromkeys([*(offer.verb for offer in offered), *step.some(_SHARED_VERBS, 2)]):
        yield from map(verb, pools[verb.takes])


def words_are_declared(step: Transition) -> None:
    """A player's words are among `Game.words`, so that learning agents can number every action."""
    state = step.before
    for verb, word in state.actions() if state.player != CHANCE else ():
        named = word in state.units or word in state.board.index
        if word and not named and not (word.isdecimal() and len(word) <= 2):
            _require(word in state.game.words(), f"`Game.words` lacks the word of '{verb} {word}'")


def chances_sum_to_one(step: Transition) -> None:
    """At a chance node, each action has an exact chance above 0, and together they make 1."""
    for state in (step.before, step.after):
        if state.player == CHANCE:
            chances = [chance for _, chance in state.chances()]
            _require(not any(isinstance(p, float) for p in chances), "a chance is a float")
            _require(min(chances) > 0, "an outcome has no chance")
            _require(sum(chances) == 1, f"the chances sum to {sum(chances)}")


def states_are_values(step: Transition) -> None:
    """A state survives pickle, `apply` leaves it as it was, and equal states play alike."""
    before, twin = step.before, step.twin
    _require(before == twin, "the state differs from a copy that was made before it was played")
    _require(hash(before) == hash(twin), "equal states have different hashes")
    _require(twin.actions() == before.actions(), "equal states list different actions")
    again = twin.apply(str(step.action))
    same = again == step.after and again.events == step.after.events
    _require(same, f"'{step.action}' has two outcomes from equal states")


def pieces_are_conserved(step: Transition) -> None:
    """No unit comes or goes, each is in one place, and none is destroyed without an event."""
    before, after = step.before, step.after
    changed = before.units.ids ^ after.units.ids
    _require(not changed, f"the roster has gained or lost {', '.join(sorted(changed))}")
    for unit in after.units:
        placed = unit.hex in after.board.grid if unit.box is None else unit.box in after.board.boxes
        _require(placed and not (unit.hex and unit.box), f"{unit.id} is not in one place")
    for unit in after.units.at(ELIMINATED):
        told = any(unit.id in event.text for event in after.events)
        _require(told or before.units[unit.id].box == ELIMINATED, f"{unit.id} vanishes unremarked")


def no_faults(step: Transition) -> None:
    """The game's own `faults` finds nothing: by default, no enemies in one hex and none at sea."""
    faults = list(step.after.faults())
    _require(not faults, "; ".join(faults))


def stacking_holds(step: Transition) -> None:
    """When a phase that `checks_stacking` ends, its side's stacks are within the limits."""
    before, after = step.before, step.after
    phase = before.game.sequence[before.phase]
    if phase.checks_stacking and (before.turn, before.phase) != (after.turn, after.phase):
        # A unit that has come onto the map since did so in a later phase.
        units = [u for u in after.units.on_map(before.side or None) if before.units[u.id].hex]
        hexes = before.game.stacking.overstacked(units)
        _require(not hexes, f"{', '.join(hexes)} is overstacked after the {phase.name} phase")


def retreats_shun_zones(step: Transition) -> None:
    """No retreat may end alone in an enemy zone while another could end clear of them."""
    before, action = step.before, step.action
    ends = [other.target for other in before.actions() if other.verb == verbs.RETREAT]
    arrived = [u for u in step.after.units.at(action.target) if before.units[u.id].hex != u.hex]
    if action.verb == verbs.RETREAT and arrived:
        side = arrived[0].side
        zones = [before.zoc(enemy) for enemy in before.game.sides if enemy != side]
        exposed = [e for e in ends if any(e in z for z in zones) and e not in before.occupied(side)]
        shunned = not exposed or len(exposed) == len(ends)
        _require(shunned, f"a retreat may end in an enemy zone, at {', '.join(exposed)}")


def samples_match_views(step: Transition) -> None:
    """A state sampled from a seat's view gives that seat the same view and actions."""
    for seat in step.after.seats:
        view = step.after.view(seat)
        sample = view.sample(step.rng)
        again = sample.view(seat)
        _require(again == view, f"a sample of {seat}'s view looks different to {seat}")
        _require(again.actions() == view.actions(), f"a sample gives {seat} other actions")
        _require(not list(sample.faults()), f"a sample of {seat}'s view is impossible")


def secrets_are_kept(step: Transition) -> None:
    """Whoever does not see a choice or a draw cannot tell it from another with the same verb."""
    before, waiting = step.before, step.before.step
    if isinstance(waiting, Chance):
        witnesses = waiting.seen_by(before)
    else:
        witnesses = (before.player or "",) if waiting and waiting.secret else None
    if witnesses is None:
        return
    others = [a for a in before.actions() if a.verb == step.action.verb and a != step.action]
    for action in step.some(others, 2):
        pair = (step.after, _applied(before, action))
        if any(event.reveals for state in pair for event in state.events):
            continue
        for seat in (seat for seat in before.seats if seat not in witnesses):
            one, other = (state.view(seat) for state in pair)
            alike = (one, one.events, one.player) == (other, other.events, other.player)
            _require(alike, f"{seat} can tell '{step.action}' from '{action}'")


def searches_match_oracles(step: Transition) -> None:
    """As some phases begin, reach, path and supply agree with plain networkx searches."""
    state = step.after
    if state.phase == step.before.phase or step.rng.randrange(_PHASES_FOR_EACH_SEARCH):
        return
    for unit in step.some(state.units.on_map(), 2):
        passage, allowance = state.passage(unit), state.allowance(unit)
        reach = passage.reach(unit.place, allowance)
        _require(dict(reach) == oracles.reach(passage, unit.place, allowance), f"{unit.id}'s reach")
        for place in step.some(list(reach), 2):
            cost = oracles.path_cost(passage, reach.path(place))
            _require(cost == reach[place], f"{unit.id}'s path to {place} costs {cost}")
    for unit in step.some(state.units.on_map(), int(type(state).supply is not State.supply)):
        lines = state.supply(unit.side)
        expected = unit.hex in oracles.SupplyOracle(lines.policy)
        _require((unit.hex in lines) == expected, f"{unit.id}'s supply differs from the oracle's")


INVARIANTS: tuple[Invariant, ...] = (
    somebody_can_act,
    listed_actions_apply,
    unlisted_actions_are_refused,
    words_are_declared,
    chances_sum_to_one,
    states_are_values,
    pieces_are_conserved,
    no_faults,
    stacking_holds,
    retreats_shun_zones,
    samples_match_views,
    secrets_are_kept,
    searches_match_oracles,
)
"""The checks that every action of every game must pass."""
