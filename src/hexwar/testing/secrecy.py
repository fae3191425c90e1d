"""Invariants of hidden information."""

from random import Random
from typing import NamedTuple

from hexwar.analysis.combat_walk import halted
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, Chance, Event, Position
from hexwar.engine.history import played, sees, told, uncounted
from hexwar.engine.record import Play
from hexwar.testing.exploring import eager_action
from hexwar.testing.transition import Transition, applied, require

_MOST_HIDDEN_PLAYS = 200


class _RecordPart(NamedTuple):
    """The `lines` of a seat's record for some plays, and the state at their `end`.

    `shown` is what lies open to the seat after them, which its record is free to tell.
    """

    lines: list[Position | Play]
    end: AnyState
    shown: list[AnyState]
    hidden_plays: bool
    reveals: bool


def samples_match_views(step: Transition) -> None:
    """A state sampled from a seat's view gives that seat the same view and actions."""
    for seat in step.after.seats:
        view = step.after.view(seat)
        sample = view.sample(step.rng)
        again = sample.view(seat)
        require(again == view, f"a sample of {seat}'s view looks different to {seat}")
        require(again.actions() == view.actions(), f"a sample gives {seat} other actions")
        require(not list(sample.faults()), f"a sample of {seat}'s view is impossible")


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
        pair = (step.after, applied(before, action))
        if any(event.reveals for state in pair for event in state.events):
            continue
        for seat in (seat for seat in before.seats if seat not in witnesses):
            one, other = (state.view(seat) for state in pair)
            alike = (one, one.player) == (other, other.player)
            alike &= _in_full(one.events) == _in_full(other.events)
            require(alike, f"{seat} can tell '{step.action}' from '{action}'")


def records_keep_secrets(step: Transition) -> None:
    """A seat's record gains the same lines, whatever the secrets that the seat does not know."""
    before = step.before
    for seat in before.seats:
        twin = before.view(seat).sample(step.rng)
        seen = sees(seat, before)
        if seen and (twin == before or step.action not in twin.actions()):
            continue
        one = _record_part(before, step.action, seat, step.rng)
        other = _record_part(
            twin, step.action if seen else eager_action(twin, step.rng), seat, step.rng
        )
        if one.reveals or other.reveals:
            continue
        complaint = f"{seat}'s record of '{step.action}' depends on a secret"
        if one.shown == other.shown:
            alike = (one.lines, _told(one)) == (other.lines, _told(other))
            require(alike, f"{complaint}: {_told(one)}, or else {_told(other)}")
        if one.lines == other.lines and not (one.hidden_plays or other.hidden_plays):
            players = f"the next line is {one.end.player}'s, or else {other.end.player}'s"
            require(one.end.player == other.end.player, f"{complaint}: {players}")


def _record_part(state: AnyState, action: Action, seat: str, rng: Random) -> _RecordPart:
    """Play an action, and then at random for as long as the seat sees nothing of the play."""
    lines: list[Position | Play] = []
    hidden_plays = reveals = False
    for _ in range(_MOST_HIDDEN_PLAYS):
        hidden_plays |= not sees(seat, state)
        moment = played(before := state, action)
        lines += told(before, moment, None, seat)
        state = moment.state
        reveals |= any(event.reveals for event in state.events)
        if state.result or sees(seat, state):
            break
        action = eager_action(state, rng)
    # What the last play lays on the table may be gone again before anybody is asked.
    halts = (before.apply(moment.action, until=halted), state)
    shown = [halt.redacted(seat).replace(stack=()) for halt in halts]
    return _RecordPart(uncounted(lines), state, shown, hidden_plays, reveals)


def _in_full(events: tuple[Event, ...]) -> list[object]:
    return [(event, event.kind, event.data) for event in events]


def _told(stretch: _RecordPart) -> list[str]:
    return [
        "; ".join([f"{line.player} {line.action}", *(f"{e} {e.data}" for e in line.events)])
        if isinstance(line, Play)
        else f"the position of turn {line.turn}"
        for line in stretch.lines
    ]
