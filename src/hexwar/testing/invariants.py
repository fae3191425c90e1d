"""What holds of every action in every game. Each invariant raises `AssertionError`."""

from collections.abc import Iterator

from hexwar.engine import CHANCE, Action, Chance, Decision, State, Verb, verbs
from hexwar.errors import IllegalAction
from hexwar.pieces import ELIMINATED
from hexwar.testing import oracles
from hexwar.testing.attacks import accepted_attacks_are_listed, quoted_odds_are_played
from hexwar.testing.events import changes_are_told
from hexwar.testing.moves import moves_match_steps, reach_can_be_played
from hexwar.testing.passages import retreats_and_advances_obey_their_passage
from hexwar.testing.retreats import retreats_shun_zones, stacks_retreat_as_their_units_may
from hexwar.testing.secrecy import records_keep_secrets, samples_match_views, secrets_are_kept
from hexwar.testing.transition import Invariant, Transition, applied, require
from hexwar.testing.views import views_are_plain

_PHASES_FOR_EACH_SEARCH = 3  # The oracles cost more than all the other checks together.
_SHARED_VERBS = [verb for verb in vars(verbs).values() if isinstance(verb, Verb)]


def somebody_can_act(step: Transition) -> None:
    """A game that is not over has a player and an action, and is within its turns."""
    state = step.after
    if state.result:
        require(state.result.winner in (None, *state.seats), f"{state.result.winner} is no seat")
        return
    require(state.player in (CHANCE, *state.seats), f"the player {state.player} is no seat")
    require(state.actions(), "the game is not over, but has no action")
    last = state.game.scenario(state.scenario).last_turn
    require(state.turn <= last, f"the game goes on after turn {last}, its last")


def listed_actions_apply(step: Transition) -> None:
    """Listed actions are distinct, survive their notation, and can be played."""
    actions = step.before.actions()
    require(len(set(actions)) == len(actions), "an action is listed twice")
    for action in actions:
        require(Action.parse(str(action)) == action, f"'{action}' does not survive its notation")
    for action, state in step.alternatives.items():
        require(state.result or state.actions(), f"'{action}' leads to a dead end")


def unlisted_actions_are_refused(step: Transition) -> None:
    """Any other action raises `IllegalAction`, with a rule and a reason."""
    listed = set(step.before.actions())
    for action in (action for action in _guesses(step) if action not in listed):
        try:
            step.before.apply(action)
        except IllegalAction as refusal:
            require(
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
            require(word in state.game.words(), f"`Game.words` lacks the word of '{verb} {word}'")


def chances_sum_to_one(step: Transition) -> None:
    """At a chance node, each action has an exact chance above 0, and together they make 1."""
    for state in (step.before, step.after):
        if state.player == CHANCE:
            chances = [chance for _, chance in state.chances()]
            require(not any(isinstance(p, float) for p in chances), "a chance is a float")
            require(min(chances) > 0, "an outcome has no chance")
            require(sum(chances) == 1, f"the chances sum to {sum(chances)}")


def upshots_tell_all(step: Transition) -> None:
    """Another outcome with the same `upshot` as the one that was played leads to the same state."""
    state, played = step.before, step.action
    if isinstance(chance := state.step, Chance):
        upshot = chance.upshot(state, played.target)
        alike = [a for a in state.actions() if chance.upshot(state, a.target) == upshot]
        for other in step.some([action for action in alike if action != played], 1):
            same = applied(state, other) == applied(state, played)
            require(same, f"'{played}' and '{other}' have one upshot, but lead to different states")


def states_are_values(step: Transition) -> None:
    """A state survives pickle, `apply` leaves it as it was, and equal states play alike."""
    before, twin = step.before, step.twin
    require(before == twin, "the state differs from a copy that was made before it was played")
    require(hash(before) == hash(twin), "equal states have different hashes")
    require(twin.actions() == before.actions(), "equal states list different actions")
    again = twin.apply(str(step.action))
    same = again == step.after and again.events == step.after.events
    require(same, f"'{step.action}' has two outcomes from equal states")


def pieces_are_conserved(step: Transition) -> None:
    """No unit comes or goes, each is in one place, and none is destroyed without an event."""
    before, after = step.before, step.after
    changed = before.units.ids ^ after.units.ids
    require(not changed, f"the roster has gained or lost {', '.join(sorted(changed))}")
    for unit in after.units:
        placed = unit.hex in after.board.grid if unit.box is None else unit.box in after.board.boxes
        require(placed and not (unit.hex and unit.box), f"{unit.id} is not in one place")
    for unit in after.units.at(ELIMINATED):
        told = any(unit.id in event.text for event in after.events)
        require(told or before.units[unit.id].box == ELIMINATED, f"{unit.id} vanishes unremarked")


def no_faults(step: Transition) -> None:
    """The game's own `faults` finds nothing: by default, no enemies in one hex and none at sea."""
    faults = list(step.after.faults())
    require(not faults, "; ".join(faults))


def stacking_holds(step: Transition) -> None:
    """When a phase that `checks_stacking` ends, its side's stacks are within the limits."""
    before, after = step.before, step.after
    phase = before.game.sequence[before.phase]
    if phase.checks_stacking and (before.turn, before.phase) != (after.turn, after.phase):
        # A unit that has come onto the map since did so in a later phase.
        units = [u for u in after.units.on_map(before.side or None) if before.units[u.id].hex]
        hexes = before.game.stacking.overstacked(units)
        require(not hexes, f"{', '.join(hexes)} is overstacked after the {phase.name} phase")


def searches_match_oracles(step: Transition) -> None:
    """As some phases begin, reach, path and supply agree with plain networkx searches."""
    state = step.after
    if state.phase == step.before.phase or step.rng.randrange(_PHASES_FOR_EACH_SEARCH):
        return
    for unit in step.some(state.units.on_map(), 2):
        passage, allowance = state.passage(unit), state.allowance(unit)
        reach = passage.reach(unit.place, allowance)
        require(dict(reach) == oracles.reach(passage, unit.place, allowance), f"{unit.id}'s reach")
        for place in step.some(list(reach), 2):
            cost = oracles.path_cost(passage, reach.path(place))
            require(cost == reach[place], f"{unit.id}'s path to {place} costs {cost}")
    for unit in step.some(state.units.on_map(), int(type(state).supply is not State.supply)):
        lines = state.supply(unit.side)
        expected = unit.hex in oracles.SupplyOracle(lines.policy)
        require((unit.hex in lines) == expected, f"{unit.id}'s supply differs from the oracle's")


INVARIANTS: tuple[Invariant, ...] = (
    somebody_can_act,
    listed_actions_apply,
    unlisted_actions_are_refused,
    words_are_declared,
    chances_sum_to_one,
    upshots_tell_all,
    states_are_values,
    pieces_are_conserved,
    changes_are_told,
    no_faults,
    stacking_holds,
    retreats_shun_zones,
    samples_match_views,
    secrets_are_kept,
    searches_match_oracles,
    reach_can_be_played,
    moves_match_steps,
    quoted_odds_are_played,
    accepted_attacks_are_listed,
    stacks_retreat_as_their_units_may,
    retreats_and_advances_obey_their_passage,
    records_keep_secrets,
    views_are_plain,
)
"""The checks that every action of every game must pass. Each is a function of a `Transition`."""
