"""One playing of a game: the dice, the history, and the record."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any, Generic, Self, cast, overload

from typing_extensions import TypeVar

from hexwar.engine.actions import Action
from hexwar.engine.events import Event, Result
from hexwar.engine.files import write_atomically
from hexwar.engine.game import Game
from hexwar.engine.history import Moment, Stored, lead_up, played, position_for, told, uncounted
from hexwar.engine.journal import Journal
from hexwar.engine.knowledge import changes_seen
from hexwar.engine.orders.execution import OrdersReport, carry_out
from hexwar.engine.position import Position
from hexwar.engine.record import Play, Record
from hexwar.engine.replay import Difference, Replay
from hexwar.engine.scripts import Follower, listed, move_script
from hexwar.engine.seats import Bot as Bot
from hexwar.engine.seats import (
    Delegate,
    as_delegate,
    bots_by_seat,
    check_seat,
    check_turn,
    delegated,
    played_by,
)
from hexwar.engine.seeds import checked_seed, rolled
from hexwar.engine.state import State
from hexwar.engine.steps import CHANCE
from hexwar.engine.view import View
from hexwar.errors import RecordError, UndoError, WrongType
from hexwar.pieces import Unit

S = TypeVar("S", bound=State[Any, Any], default=State, covariant=True)
T = TypeVar("T", bound=State[Any, Any])


class Match(Generic[S]):
    """One playing of a game. It rolls the dice, keeps the history, undoes, saves and opens.

    Each roll depends only on the seed, the turn and how many came before it in that turn, so a
    game that is resumed from a turn's start meets the same dice.

    Args:
        state: Where play begins.
        seed: A whole number that decides the dice; by default, an unguessable one.
        auto_roll: If false, the match waits at each roll or draw for `roll()`, or for a real die
            to be entered with `apply`.

    Attributes:
        differences: Where an opened record of earlier rules parts from today's. Each has a `turn`,
            a `play` and a `text`.

    Raises:
        WrongType: The state is not a `State`, or the seed is not a whole number.

    Examples:
        >>> import hexwar
        >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
        >>> match.state.player
        'german'
    """

    def __init__(self, state: S, seed: int | None = None, *, auto_roll: bool = True) -> None:
        if not isinstance(state, State):
            raise WrongType(f"a match begins from a state, such as game.start(...), not {state!r}")
        self.seed = secrets.randbits(48) if seed is None else checked_seed(seed)
        self.auto_roll = auto_roll
        self._start = state
        self._moments: list[Moment[S]] = []
        self._rolls = Counter(past.state.turn for past in lead_up(state) if past.player == CHANCE)
        self.differences: tuple[Difference, ...] = ()
        self._opened: Record | None = None
        self._stored: list[Stored] = []
        self._set_aside: tuple[Play, ...] = ()
        self._delegates: dict[str, Delegate] = {}
        self._journal: Journal | None = None
        self._unasked: set[int] = set()  # The moments that the match's dice or a delegate made.
        self._go_on()

    @property
    def state(self) -> S:
        """The current state."""
        return self._moments[-1].state if self._moments else self._start

    @property
    def history(self) -> Sequence[Moment[S]]:
        """Each action and roll so far, with the state after it."""
        return tuple(self._moments)

    def apply(self, action: Action | str, *, seat: str | None = None) -> tuple[Event, ...]:
        """Play an action, and any rolls that follow it.

        Args:
            action: One of the state's `actions()`, or its notation.
            seat: Who sends the action. It is refused unless that seat is to act.

        Returns:
            The events that followed; with a `seat`, only those that it may know.

        Raises:
            IllegalAction: The rules forbid the action, or the seat is not to act.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> [event.kind.value for event in match.apply("place N1", seat="german")]
            ['place']
        """
        before = len(self._moments)
        self._append(played_by(self.state, action, seat))
        self._go_on()
        return self._events_since(before, seat)

    def roll(self) -> Action:
        """Roll the die or make the draw that the game is waiting for, and return it."""
        action = rolled(self.state, self.seed, self._rolls[self.state.turn])
        self._append(played(self.state, action), unasked=True)
        return action

    def script(
        self, actions: str | Iterable[Action | str], *, seat: str | None = None
    ) -> tuple[Event, ...]:
        """Play several actions in a row. They may name forced choices too.

        Args:
            actions: A list of actions, or their notations in one string.
            seat: Who sends them, as in `apply`.

        Returns:
            The events that followed.

        Raises:
            IllegalAction: One is refused. The others are taken back, as far as the last roll,
                reveal or choice of a delegate.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> print(match.script(["place N1", "place S2"])[-1])
            GE-I3FJ arrives in S2 (21.1.1)
        """
        before, follower = len(self._moments), Follower(self)
        check_turn(self.state, seat)
        try:
            for action in listed(actions):
                follower.play(action, seat)
        except Exception:
            self._take_back(before)
            raise
        return self._events_since(before, seat)

    def move(
        self,
        units: Unit | str | Sequence[Unit | str],
        to: str | Sequence[str],
        *,
        seat: str | None = None,
    ) -> tuple[Event, ...]:
        """Select a unit or a stack, and move it.

        Args:
            units: A unit or several, or their ids.
            to: A place, to go by the cheapest path; or each place on the way.
            seat: Who sends the order, as in `apply`.

        Returns:
            The events that followed.

        Raises:
            IllegalAction: The rules forbid the move. It is taken back, as a `script` is.
            UnknownName: There is no such unit or place.

        Examples:
            >>> import hexwar
            >>> game = hexwar.load("salerno")
            >>> state = game.position(turn=3, phase="german movement", units={"GE-I79": "2817"})
            >>> print(hexwar.Match(state).move("GE-I79", "2816")[0])
            GE-I79 moves to 2816 (5.1)
        """
        return self.script(move_script(self, self.state.party(units), to), seat=seat)

    def attack(
        self,
        hex: str,
        attackers: Unit | str | Iterable[Unit | str],
        *,
        seat: str | None = None,
        **choices: Any,
    ) -> tuple[Event, ...]:
        """Declare an attack. Play goes on until either side has a choice to make.

        Args:
            hex: The defenders' hex.
            attackers: A unit or several, or their ids.
            seat: Who sends the order, as in `apply`.
            **choices: Those keywords of the game's `State.odds` that a declaration settles.

        Returns:
            The events that followed.

        Raises:
            IllegalAction: The rules forbid the attack. It is taken back, as a `script` is.
            UnknownName: There is no such unit or hex.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> report = match.orders("place N1; place S2; GE-I79, GE-IIb2 to 2816; end")
            >>> events = match.attack("2715", ["GE-I79", "GE-IIb2"])
            >>> match.state.player, match.state.step.prompt
            ('allied', 'commit air support to the defense, or pass')
        """
        state = self.state
        check_turn(state, seat)
        script = state.attack_script(state.board.resolve(hex), state.party(attackers), **choices)
        return self.script(script, seat=seat)

    def orders(self, text: str, *, seat: str | None = None) -> OrdersReport:
        """Play a turn as a player writes it, until another seat must decide or an order is wrong.

        Args:
            text: A line for each move, attack or other action.
            seat: Who sends the orders.

        Returns:
            The events, any mistake, and the orders that are left. Those before a mistake stand, as
            does every roll.

        Raises:
            IllegalAction: The seat is not to act at all.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> report = match.orders("place N1; place S2\\nge-i79 to 2816\\nge-i79 to 2817")
            >>> report.mistake.line, report.left
            (3, 'ge-i79 to 2817')
        """
        return carry_out(self, text, seat)

    def delegate(self, seat: str, to: Bot | Delegate | None) -> tuple[Event, ...]:
        """Let a bot or a policy make a seat's decisions in the enemy's turn. None ends this.

        A policy is a function of a view, which returns None to have the seat asked after all. A
        decision that is waiting is made at once, and the events that the seat sees are returned.
        """
        check_seat(self.state, seat)
        before = len(self._moments)
        if to is None:
            self._delegates.pop(seat, None)
        else:
            self._delegates[seat] = as_delegate(to)
        self._go_on()
        return self._events_since(before, seat)

    def play(self, bots: Mapping[str, Bot] | Sequence[Bot]) -> Result | None:
        """Let bots play, until the game ends or a seat with no bot must act.

        Args:
            bots: A bot for some seats, by seat; or one for each seat, in the seats' order.

        Returns:
            The game's result, or None if it is not over.

        Raises:
            UsageError: A list does not have one bot for each seat.
            WrongType: One of them is not a bot.
            UnknownName: The game has no such seat.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("sicily").start("gela"), seed=1)
            >>> match.play([hexwar.RandomBot(1), hexwar.RandomBot(2)]) is not None
            True
        """
        by_seat = bots_by_seat(self.state, bots)
        while player := (state := self.state).player:
            if player == CHANCE:
                self.roll()
            elif self._delegates and self._ask_delegate():
                continue
            elif player in by_seat:
                self._moments.append(played(state, by_seat[player].choose(View(state, player))))
            else:
                break
        return self.state.result

    def undo(self, *, force: bool = False) -> Action:
        """Take back the last decision, and all that followed it.

        Args:
            force: Allow it even past a roll or a reveal. The same die comes up again.

        Returns:
            The action that was taken back.

        Raises:
            UndoError: There is nothing to undo, or it needs `force`.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> events = match.apply("place N1")
            >>> print(match.undo())
            place N1
        """
        rolls = self.auto_roll
        own = (
            n
            for n, (player, _, _) in enumerate(self._moments)
            if (not rolls if player == CHANCE else n not in self._unasked)
        )
        last = max(own, default=-1)
        if last < 0:
            raise UndoError("there is nothing to undo")
        if not all(stored.replayed for stored in self._stored[last:]):
            raise UndoError("that was played under earlier rules, and cannot be taken back")
        undone = self._moments[last:]
        if not force and (self._seen(last) > last or any(each.player == CHANCE for each in undone)):
            raise UndoError("that would take back a roll or a reveal: pass force=True to allow it")
        self._rewind(last)
        return undone[0].action

    def record(self, seat: str | None = None) -> Record:
        """Return the game's `Record`: with every secret, or only what one `seat` saw."""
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
            known=() if seat is None else self._changes_seen(seat, entries),
            result=self.state.result,
            set_aside=self._set_aside if seat is None else (),
        )

    def save(self, path: str | PathLike[str], *, seat: str | None = None) -> None:
        """Write the game's record. The referee's is cheap enough to save after every action.

        Args:
            path: The file to write or replace.
            seat: Write only what this seat saw. By default the record is the referee's, which
                holds the seed and every secret.

        Raises:
            RecordError: The file cannot be written. An older one then stays whole.

        Examples:
            >>> import hexwar
            >>> hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7).save("game.jsonl")
            >>> hexwar.Match.open("game.jsonl").seed
            7
        """
        if seat is None:
            self._journal = self._journal or Journal(self)
            write_atomically(Path(path), self._journal.text(self), RecordError)
        else:
            self.record(seat).save(path)

    @overload
    @staticmethod
    def open(
        record: Record | str | PathLike[str],
        game: Game[T],
        *,
        turn: int | None = None,
        auto_roll: bool | None = None,
        strict: bool = False,
    ) -> "Match[T]": ...
    @overload
    @staticmethod
    def open(
        record: Record | str | PathLike[str],
        game: Game | None = None,
        *,
        turn: int | None = None,
        auto_roll: bool | None = None,
        strict: bool = False,
    ) -> "Match": ...
    @staticmethod
    def open(
        record: Record | str | PathLike[str],
        game: Game[Any] | None = None,
        *,
        turn: int | None = None,
        auto_roll: bool | None = None,
        strict: bool = False,
    ) -> "Match[Any]":
        """Replay a record, so that play can go on from it.

        A record of an earlier revision of the rules opens too. Its finished turns stay as they were
        played, its unfinished one is replayed as far as it can be, and `differences` says where
        today's rules part from it.

        Args:
            record: A referee's record, or its file.
            game: The variant, for a record of house rules.
            turn: Resume from the start of this turn, and not from the end.
            auto_roll: Whether the match rolls the dice; by default, as the recorded one did.
            strict: Hold a record of earlier rules to today's.

        Returns:
            The match, with its history.

        Raises:
            RecordError: The file cannot be read, it is one seat's, or the rules refuse an action.

        Examples:
            >>> import hexwar
            >>> match = hexwar.Match(hexwar.load("salerno").start("tournament"), seed=7)
            >>> hexwar.Match.open(match.record()).state == match.state
            True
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
        match._go_on()
        return match

    def _entries(self, seat: str | None) -> list[Position | Play]:
        """Return the first position, then a play for every moment and a position for every turn."""
        trail, earlier = self._start.trail, lead_up(self._start)
        first = trail and trail.start.as_start().settled()
        if not trail or not first or (earlier[-1].state if earlier else first) != self._start:
            raise RecordError("the match began from a state that no position and actions lead to")
        if seat is not None:
            check_seat(first, seat)
        entries: list[Position | Play] = [position_for(trail.start, seat)]
        before: Any = first
        for moment, stored in zip_longest([*earlier, *self._moments], self._stored):
            entries += told(before, moment, stored, seat)
            before = moment.state
        return entries

    def _changes_seen(
        self, seat: str, entries: list[Position | Play]
    ) -> tuple[dict[str, Any], ...]:
        assert self._start.trail
        states = [moment.state for moment in (*lead_up(self._start), *self._moments)]
        return changes_seen(seat, self._start.trail.start, entries, states)

    def _revisions(self) -> tuple[int, dict[int, int]]:
        """Return the revision of the rules at the start, and each later one by its first turn."""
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

    def _append(self, moment: Moment[S], *, unasked: bool = False) -> None:
        if unasked:
            self._unasked.add(len(self._moments))
        if moment.player == CHANCE:
            self._rolls[self.state.turn] += 1
        self._moments.append(moment)

    def _go_on(self) -> None:
        """Roll the dice and ask the delegates, until a player is needed."""
        while True:
            if self.auto_roll and self.state.player == CHANCE:
                self.roll()
            elif not self._ask_delegate():
                return

    def _ask_delegate(self) -> bool:
        if not self._delegates:
            return False
        lot = f"{self.seed}:delegate:{len(self._moments)}"
        if moment := delegated(self.state, self._delegates, lot):
            self._append(moment, unasked=True)
        return moment is not None

    def _seen(self, since: int) -> int:
        """Return the length of history, at least `since`, up to the last roll or reveal."""
        telling = (
            n + 1
            for n, (_, _, state) in enumerate(self._moments[since:], start=since)
            if n in self._unasked or any(event.reveals for event in state.events)
        )
        return max(telling, default=since)

    def _take_back(self, length: int) -> None:
        self._rewind(self._seen(length))

    def _events_since(self, moment: int, seat: str | None) -> tuple[Event, ...]:
        events = (event for _, _, state in self._moments[moment:] for event in state.events)
        return tuple(event for event in events if seat is None or event.known_to(seat))

    def _rewind(self, length: int) -> None:
        while len(self._moments) > length:
            undone = self._moments.pop()
            self._unasked.discard(len(self._moments))
            self._rolls[self.state.turn] -= undone.player == CHANCE
        del self._stored[length:]

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name, part in vars(self).items():
            setattr(twin, name, part.copy() if isinstance(part, list | dict | set) else part)
        twin._journal = None
        return twin

    def __repr__(self) -> str:
        return f"<match of {self.state!r} after {len(self._moments)} actions>"

    def _repr_svg_(self) -> str:
        return self.state._repr_svg_()
