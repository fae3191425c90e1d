"""The moments of a match, and how they are told to the referee or to one seat."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from hexwar.engine.actions import Action
from hexwar.engine.menu import spent_menu
from hexwar.engine.position import Position
from hexwar.engine.record import Play
from hexwar.engine.state import State
from hexwar.engine.steps import Chance, Decision
from hexwar.engine.view import HIDDEN

S = TypeVar("S", bound=State[Any, Any])


class Moment(NamedTuple, Generic[S]):
    """An action, who played it, and the state that it led to."""

    player: str
    action: Action
    state: S


class Stored(NamedTuple):
    """What a record of earlier rules says of one moment: the play, and any turn that it began.

    If today's rules do not lead through the moment, it is not `replayed`: its state is the last
    one that they did reach, or the next stored position.
    """

    play: Play
    position: Position | None = None
    replayed: bool = True


def played(before: S, action: Action | str) -> Moment[S]:
    """Apply an action, and return the moment that it makes."""
    after = before.apply(action)
    # The history spells an action as it is listed: `move 0101`, though `Move 101` was typed.
    listed = (after.trail and after.trail.action) or before._find(action)[1]
    return tuple.__new__(Moment, (spent_menu(before).player, listed, after))


def lead_up(state: S) -> list[Moment[S]]:
    """Return the moments between a state's last position and itself, played again."""
    moments: list[Moment[S]] = []
    if state.trail and state.trail.action:
        current: Any = state.trail.start.as_start().settled()
        for action in state.trail.actions():
            if action not in current.actions():
                return []
            moments.append(Moment(current.player, action, current.apply(action)))
            current = moments[-1].state
    return moments


def position_for(start: State[Any, Any], seat: str | None) -> Position:
    """Return a turn's first position, as the referee or a seat knows it."""
    return Position.of(start if seat is None else start.redacted(seat))


def told(
    before: S, moment: Moment[S], stored: Stored | None, seat: str | None
) -> Iterator[Position | Play]:
    """Yield a moment's lines in a record: its play, and the position if it began a turn."""
    player, action, after = moment
    play = stored.play if stored else Play(player, str(action), after.events)
    if seat is not None:
        # Nothing says whether a play that was not replayed was secret, so only its maker sees it.
        seen = player == seat if stored and not stored.replayed else sees(seat, before)
        events = tuple(event for event in play.events if event.known_to(seat))
        play = Play(player, play.action if seen else HIDDEN, events)
    yield play
    if stored and seat is None:
        yield from filter(None, [stored.position])
    elif after.trail and after.turn != before.turn:
        yield position_for(after.trail.start, seat)


def uncounted(entries: Iterable[Position | Play]) -> list[Position | Play]:
    """Make one play of each run of hidden ones, since their number may itself be a secret."""
    kept: list[Position | Play] = []
    for entry in entries:
        match kept[-1:], entry:
            case [Play() as last], Play() if last.action == entry.action == HIDDEN:
                kept[-1] = last._replace(events=last.events + entry.events)
            case _:
                kept.append(entry)
    return kept


def sees(seat: str, before: State[Any, Any]) -> bool:
    """Return whether a seat learns the action that is played next."""
    step = before.stack[0]
    if isinstance(step, Chance):
        witnesses = step.seen_by(before)
        return witnesses is None or seat in witnesses
    return not (isinstance(step, Decision) and step.secret) or step.player(before) == seat
