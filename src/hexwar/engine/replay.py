"""Playing a record again, under rules that may have been corrected since it was written."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from hexwar.engine.actions import Action
from hexwar.engine.game import Game
from hexwar.engine.history import Moment, Stored, played
from hexwar.engine.position import Position
from hexwar.engine.record import Play, Record
from hexwar.engine.state import State
from hexwar.errors import IllegalAction, RecordError

AnyState: TypeAlias = State[Any, Any]

_MOST_NAMED = 5


class Difference(NamedTuple):
    """Where a record of earlier rules first parts from today's in a `turn`, and what was done.

    `play` counts the record's plays from 1.
    """

    turn: int
    play: int
    text: str

    def __str__(self) -> str:
        return f"turn {self.turn}, action {self.play}: {self.text}"


class _Turn(NamedTuple):
    number: int
    plays: list[Play]
    following: Position | None


class _Attempt(NamedTuple):
    """A turn's `moments` under today's rules. The first `agreed` had the stored effects."""

    moments: list[Moment[AnyState]]
    agreed: int
    doubt: str
    refusal: str


class Replay:
    """A record, played again from its `start`.

    A turn of today's revision must replay whole, as must every turn if `strict`. Of an earlier
    revision's finished turns, each moment has its `stored` lines too. The plays of its unfinished
    turn that today's rules do not reach are `set_aside`.
    """

    def __init__(self, record: Record, game: Game[Any], *, strict: bool = False) -> None:
        self.record = record
        self.start: AnyState = game.position(record.positions[0])
        self.moments: list[Moment[AnyState]] = []
        self.stored: list[Stored] = []
        self.differences: list[Difference] = []
        self.set_aside = record.set_aside
        for turn in _turns(record):
            if strict or record.revision_of(turn.number) >= game.revision:
                self._replay_strictly(turn)
            elif turn.following or record.result:
                self._keep(turn)
            else:
                self._resume(turn)

    @property
    def _state(self) -> AnyState:
        return self.moments[-1].state if self.moments else self.start

    def _replay_strictly(self, turn: _Turn) -> None:
        for play in turn.plays:
            try:
                self.moments.append(_replayed(self._state, play))
            except IllegalAction as error:
                raise self._refused(turn, play, error) from error

    def _refused(self, turn: _Turn, play: Play, error: IllegalAction) -> RecordError:
        number, game = len(self.moments) + 1, self.start.game
        where = f"action {number} ('{play.action}', turn {self._state.turn})"
        text = f"line {self.record.line_of(number)}: the rules refuse {where}: {error}"
        if (revision := self.record.revision_of(turn.number)) > game.revision:
            text += f"; it was played under revision {revision} of {game.name}, so upgrade hexwar"
        return RecordError(text)

    def _resume(self, turn: _Turn) -> None:
        """Replay an unfinished turn as far as today's rules allow."""
        moments, agreed, doubt, refusal = _attempt(self._state, turn.plays)
        if doubt:
            self._note(turn, agreed, f"{doubt}; play goes on under today's rules")
        if refusal:
            rest = turn.plays[len(moments) :]
            self.set_aside += tuple(rest)
            remedy = f"play goes on from before it, and {len(rest)} of the plays are set aside"
            self._note(turn, len(moments), f"{refusal}; {remedy}")
        self.moments += moments

    def _keep(self, turn: _Turn) -> None:
        """Keep a finished turn as it was stored, and end it where it ended then."""
        moments, agreed, doubt, refusal = _attempt(self._state, turn.plays)
        end = moments[-1].state if moments else self._state
        if fault := refusal or self._other_ending(turn, end):
            sound = min(agreed, len(turn.plays) - 1)
            kept = "the stored position" if turn.following else "the stored result"
            self._note(turn, sound, f"{doubt or fault}; the turn stays as it was, with {kept}")
            moments = [*moments[:sound], *self._unplayed(turn, moments[:sound])]
        else:
            sound = len(moments)
            if doubt:
                self._note(turn, agreed, f"{doubt}; the turn ends as it did")
        self.moments += moments
        self.stored += (Stored(play, None, n < sound) for n, play in enumerate(turn.plays))
        self.stored[-1] = self.stored[-1]._replace(position=turn.following)

    def _other_ending(self, turn: _Turn, end: AnyState) -> str:
        """Say how today's rules end a turn otherwise than the record, or return nothing."""
        wanted = self._stored_ending(turn, end)
        if end == wanted:
            return ""
        if end.result != wanted.result:
            today, stored = (state.result or "no result" for state in (end, wanted))
            return f"today's rules give {today}, and the record {stored}"
        if end.turn != wanted.turn:
            return "under today's rules the turn does not end here"
        return f"today's rules end the turn otherwise for {_changes(end, wanted)}"

    def _stored_ending(self, turn: _Turn, last: AnyState) -> AnyState:
        state = self.start.game.position(turn.following) if turn.following else last
        ends_game = len(self.moments) + len(turn.plays) == len(self.record.plays)
        if ends_game and self.record.result:
            state = state.replace(stack=(), result=self.record.result)
        return state

    def _unplayed(
        self, turn: _Turn, sound: Sequence[Moment[AnyState]]
    ) -> Iterator[Moment[AnyState]]:
        last = sound[-1].state if sound else self._state
        for number, play in enumerate(turn.plays[len(sound) :], start=len(sound) + 1):
            state = self._stored_ending(turn, last) if number == len(turn.plays) else last
            yield Moment(play.player, Action.parse(play.action), state.replace(events=play.events))

    def _note(self, turn: _Turn, after: int, text: str) -> None:
        self.differences.append(Difference(turn.number, len(self.moments) + after + 1, text))


def _turns(record: Record) -> Iterator[_Turn]:
    """Yield each turn that has plays."""
    number = record.positions[0].turn
    plays: list[Play] = []
    for entry in record.entries:
        if isinstance(entry, Play):
            plays.append(entry)
            continue
        if plays:
            yield _Turn(number, plays, entry)
        number, plays = entry.turn, []
    if plays:
        yield _Turn(number, plays, None)


def _replayed(state: AnyState, play: Play) -> Moment[AnyState]:
    if (step := state.step) and play.player != state.player:
        raise IllegalAction(step.rule, f"{state.player} must {step.prompt}, not {play.player}")
    return played(state, play.action)


def _attempt(state: AnyState, plays: Sequence[Play]) -> _Attempt:
    moments: list[Moment[AnyState]] = []
    doubts: list[tuple[int, str]] = []
    refusal, turn = "", state.turn
    for number, play in enumerate(plays):
        try:
            moment = _replayed(state, play)
        except IllegalAction as error:
            refusal = f"today's rules refuse '{play.action}': {error}"
            break
        state = moment.state
        if state.turn != turn and number + 1 < len(plays):
            refusal = f"today's rules would end the turn at '{play.action}'"
            break
        moments.append(moment)
        # A later release may tell more of the same effects.
        today = {event.text for event in state.events}
        if missing := [event.text for event in play.events if event.text not in today]:
            doubts.append((number, f"today '{play.action}' does not lead to \"{missing[0]}\""))
    return _Attempt(moments, *(doubts[0] if doubts else (len(moments), "")), refusal)


def _changes(today: AnyState, stored: AnyState) -> str:
    """Name the first few units and markers that differ between two states."""
    ours, theirs = (
        {**position.units, **position.markers} for position in map(Position.of, (today, stored))
    )
    names = [name for name in ours | theirs if ours.get(name) != theirs.get(name)]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more or "what is left to do"
