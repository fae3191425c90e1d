"""One playing of a game: the dice, the history, and the record."""

import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby, zip_longest
from os import PathLike
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from hexwar.engine.actions import Action
from hexwar.engine.events import Event, Result
from hexwar.engine.game import Game
from hexwar.engine.history import Moment, Stored, lead_up, played, position_for, told, uncounted
from hexwar.engine.position import Position
from hexwar.engine.record import Play, Record
from hexwar.engine.replay import Difference, Replay
from hexwar.engine.seats import check_turn
from hexwar.engine.seeds import checked_seed, rolled
from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE
from hexwar.engine.verbs import ADD, DONE, MOVE, SELECT, STEP
from hexwar.engine.view import View
from hexwar.errors import (
    RecordError,
    UndoError,
    UnknownName,
    UsageError,
)
from hexwar.pieces import Unit

S = TypeVar("S", bound=State[Any, Any])


class Bot(Protocol):
    """Whatever picks an action from what its seat may know."""

    def choose(self, view: View) -> Action | str:
        """One of `view.actions()`."""


class Match(Generic[S]):
    """Plays on from a state. It rolls the dice, keeps the record, undoes, saves and opens.

    Each roll depends only on the seed, the turn and how many came before it in that turn, so a
    game that is resumed from a turn's start meets the same dice. With `auto_roll=False` the match
    waits at a chance node for `roll()`, or for a real die to be entered with `apply`.
    """

    def __init__(self, state: S, seed: int | None = None, *, auto_roll: bool = True) -> None:
        self.seed = secrets.randbits(48) if seed is None else checked_seed(seed)
        self.auto_roll = auto_roll
        self._start = state
        self._moments: list[Moment[S]] = []
        self._rolls = Counter(past.state.turn for past in lead_up(state) if past.player == CHANCE)
        self.differences: tuple[Difference, ...] = ()
        self._opened: Record | None = None
        self._stored: list[Stored] = []
        self._set_aside: tuple[Play, ...] = ()
        self._roll_on()

    @property
    def state(self) -> S:
        """The current state."""
        return self._moments[-1].state if self._moments else self._start

    @property
    def history(self) -> Sequence[Moment[S]]:
        """Each action and roll so far, with the state after it."""
        return tuple(self._moments)

    def apply(self, action: Action | str, *, seat: str | None = None) -> tuple[Event, ...]:
        """Play an action and any rolls that follow it, and return the events that they caused.

        Raises `IllegalAction` if the rules forbid it. With a `seat`, it is refused unless that
        seat is to act, and only the events that the seat may know are returned.
        """
        before = len(self._moments)
        check_turn(self.state, seat)
        self._push(action)
        self._roll_on()
        return self._events_since(before, seat)

    def roll(self) -> Action:
        """Roll or draw once, at a chance node."""
        action = rolled(self.state, self.seed, self._rolls[self.state.turn])
        self._push(action)
        return action

    def script(
        self, actions: str | Iterable[Action | str], *, seat: str | None = None
    ) -> tuple[Event, ...]:
        """Play several actions, or none if one is illegal. They may name forced choices too."""
        before = len(self._moments)
        with self._all_or_nothing():
            self._follow(actions, seat)
        return self._events_since(before, seat)

    def move(
        self,
        units: Unit | str | Sequence[Unit | str],
        to: str | Sequence[str],
        *,
        seat: str | None = None,
    ) -> tuple[Event, ...]:
        """Move a unit or a stack: to a place by the cheapest path, or along a path."""
        state = self.state
        check_turn(state, seat)
        first, *others = state.party(units)
        selection = [SELECT(first.id), *(ADD(unit.id) for unit in others)]
        if isinstance(to, str | int):
            return self.script([*selection, MOVE(state.board.resolve(to))], seat=seat)
        path = [state.board.resolve(place) for place in to]

        def walk() -> Iterator[Action]:
            yield from selection
            moving = type(self.state.step)
            yield from map(STEP, path[1:] if path[:1] == [first.place] else path)
            if moving in map(type, self.state.stack):  # The last step may have ended the move.
                yield DONE()

        return self.script(walk(), seat=seat)

    def attack(
        self,
        hex: str,
        attackers: Unit | str | Iterable[Unit | str],
        *,
        seat: str | None = None,
        **choices: Any,
    ) -> tuple[Event, ...]:
        """Declare an attack, with those keywords of `State.odds` that a declaration settles."""
        state = self.state
        check_turn(state, seat)
        script = state.attack_script(state.board.resolve(hex), state.party(attackers), **choices)
        return self.script(script, seat=seat)

    def play(self, bots: Mapping[str, Bot] | Sequence[Bot]) -> Result | None:
        """Let bots play, by seat or in the seats' order, until the end or a seat that has none."""
        seats = self.state.seats
        if not isinstance(bots, Mapping) and len(bots) != len(seats):
            raise UsageError(f"expected a bot for each of {', '.join(seats)}, not {len(bots)}")
        by_seat = bots if isinstance(bots, Mapping) else dict(zip(seats, bots, strict=True))
        for seat in by_seat:
            if seat not in seats:
                raise UnknownName("seat", seat, seats)
        while player := self.state.player:
            if player == CHANCE:
                self.roll()
            elif player in by_seat:
                self._push(by_seat[player].choose(View(self.state, player)))
            else:
                break
        return self.state.result

    def undo(self, *, force: bool = False) -> Action:
        """Take back the last decision. Past a roll or a reveal, only with `force`."""
        decisions = [n for n, moment in enumerate(self._moments) if moment.player != CHANCE]
        last = len(self._moments) - 1 if not self.auto_roll else max(decisions, default=-1)
        if last < 0:
            raise UndoError("there is nothing to undo")
        if not all(stored.replayed for stored in self._stored[last:]):
            raise UndoError("that was played under earlier rules, and cannot be taken back")
        undone = self._moments[last:]
        if not force and any(
            player == CHANCE or any(event.reveals for event in state.events)
            for player, _, state in undone
        ):
            raise UndoError("that would take back a roll or a reveal: pass force=True to allow it")
        self._rewind(last)
        return undone[0].action

    def record(self, seat: str | None = None) -> Record:
        """The referee's record, or the game as one seat saw it."""
        game, entries = self._start.game, self._entries(seat)
        revision, revised = self._revisions()
        return Record(
            game=game.name,
            variant=game.variant_name,
            revision=revision,
            revised=revised,
            seed=self.seed if seat is None else None,
            auto_roll=self.auto_roll,
            seat=seat,
            pack=game.pack.stored(),
            entries=tuple(entries if seat is None else uncounted(entries)),
            result=self.state.result,
            set_aside=self._set_aside if seat is None else (),
        )

    def save(self, path: str | PathLike[str], *, seat: str | None = None) -> None:
        """Write the record."""
        self.record(seat).save(path)

    @staticmethod
    def open(
        record: Record | str | PathLike[str],
        game: Game[Any] | None = None,
        *,
        turn: int | None = None,
        auto_roll: bool | None = None,
        strict: bool = False,
    ) -> "Match[Any]":
        """Replay a record to its end, or resume from the start of one of its turns.

        A record of house rules needs that `game`. Raises `RecordError` with the first action that
        the rules refuse. It rolls the dice if the recorded match did, unless `auto_roll` says.

        A record of an earlier revision of the rules opens all the same, unless `strict`. Its
        finished turns stay as they were played, its unfinished one is replayed as far as it can
        be, and `differences` says where today's rules part from it.
        """
        record = record if isinstance(record, Record) else Record.open(record)
        if record.seat:
            raise RecordError(f"this is the game as {record.seat} saw it, which cannot be replayed")
        record = record if turn is None else record.from_turn(turn)
        replay = Replay(record, record.load_game(game), strict=strict)
        match = Match(replay.start, record.seed, auto_roll=False)
        for moment in replay.moments:
            match._append(moment)
        match._opened, match._stored, match._set_aside = record, replay.stored, replay.set_aside
        match.differences = tuple(replay.differences)
        match.auto_roll = record.auto_roll if auto_roll is None else auto_roll
        match._roll_on()
        return match

    def _entries(self, seat: str | None) -> list[Position | Play]:
        """The first position, then a play for every moment and a position for every turn."""
        trail, earlier = self._start.trail, lead_up(self._start)
        first = trail and trail.start.as_start().settled()
        if not trail or not first or (earlier[-1].state if earlier else first) != self._start:
            raise RecordError("the match began from a state that no position and actions lead to")
        if seat is not None and seat not in first.seats:
            raise UnknownName("seat", seat, first.seats)
        entries: list[Position | Play] = [position_for(trail.start, seat)]
        before: Any = first
        for moment, stored in zip_longest([*earlier, *self._moments], self._stored):
            entries += told(before, moment, stored, seat)
            before = moment.state
        return entries

    def _revisions(self) -> tuple[int, dict[int, int]]:
        """The revision of the rules at the start, and each later one by its first turn."""
        today = self._start.game.revision
        if not self._opened or not self._stored:
            return today, {}
        last = self._moments[len(self._stored) - 1].state
        revised = {turn: n for turn, n in self._opened.revised.items() if turn <= last.turn}
        return self._opened.revision, revised if last.result else revised | {last.turn: today}

    def _stretches(self) -> Iterator[tuple[S, list[Moment[S]]]]:
        """Each run of moments that today's rules lead through, after the position it starts in."""
        before = self._start
        pairs = zip_longest(self._moments, self._stored)
        for replayed, run in groupby(pairs, lambda pair: not pair[1] or pair[1].replayed):
            moments = [moment for moment, _ in run]
            if replayed and before.trail:
                yield cast(S, before.trail.start.as_start()), [*lead_up(before), *moments]
            before = moments[-1].state

    def _push(self, action: Action | str) -> None:
        self._append(played(self.state, action))

    def _append(self, moment: Moment[S]) -> None:
        self._rolls[self.state.turn] += moment.player == CHANCE
        self._moments.append(moment)

    def _roll_on(self) -> None:
        while self.auto_roll and self.state.player == CHANCE:
            self.roll()

    def _follow(self, actions: str | Iterable[Action | str], seat: str | None) -> None:
        if isinstance(actions, str):
            actions = filter(str.strip, re.split("[,;\n]", actions))
        # A choice forced before the script began is skipped only if it cannot be meant afresh.
        forced = [action for action in self.state.forced if action not in self.state.actions()]
        for action in (Action.parse(a) if isinstance(a, str) else a for a in actions):
            if action in forced:
                del forced[: forced.index(action) + 1]
                continue
            before = len(self._moments)
            self.apply(action, seat=seat)
            forced = [a for moment in self._moments[before:] for a in moment.state.forced]

    def _events_since(self, moment: int, seat: str | None) -> tuple[Event, ...]:
        events = (event for _, _, state in self._moments[moment:] for event in state.events)
        return tuple(event for event in events if seat is None or event.known_to(seat))

    def _rewind(self, length: int) -> None:
        while len(self._moments) > length:
            undone = self._moments.pop()
            self._rolls[self.state.turn] -= undone.player == CHANCE
        del self._stored[length:]

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        length = len(self._moments)
        try:
            yield
        except Exception:
            self._rewind(length)
            raise

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name, part in vars(self).items():
            setattr(twin, name, part.copy() if isinstance(part, list | dict | set) else part)
        return twin

    def __repr__(self) -> str:
        return f"<match of {self.state!r} after {len(self._moments)} actions>"

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()
