"""One game in play: its seats, their bots, and the record on disk."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any

from hexwar.bots import seated
from hexwar.engine import CHANCE, Action, Bot, Chance, Decision, Match, Roll, State, Verb
from hexwar.engine.verbs import ADD, ATTACK
from hexwar.errors import IllegalAction, RecordError, UndoError, UsageError
from hexwar.web.log import Log, Moment

PERSON = "human"
BOTS = ("random", "greedy", "planner")
"""The bots that a page may seat. Only the command line may name a module."""


class Stale(UsageError):
    """A click was made on a board that has changed since."""


class Table:
    """A match, with who plays each seat. The record is saved whenever the match changes.

    Each seat has a `version`, which grows when anything that it may know does, so that it cannot
    count another's secret actions.
    """

    def __init__(self, match: Match[Any], players: Mapping[str, str], record: Path | None) -> None:
        self.seats: tuple[str, ...] = match.state.seats
        self.players = dict.fromkeys(self.seats, PERSON)
        self.record = record
        self.pause = 0.5
        """The seconds that a bot waits after each action that shows."""
        self.trouble = ""
        """Why the record is not saved, or why a bot has stopped."""
        # The host's page changes seats, so no two seats ever have the same version.
        self.versions = {seat: n for n, seat in enumerate(self.seats)}
        self.closed = False
        self._news = asyncio.Event()
        self._bots: dict[str, Bot] = {}
        self._last_person = self.seats[0]
        self.match = match
        for seat, player in players.items():
            self._seat(seat, player)
        self.begin(match)

    @property
    def state(self) -> State[Any, Any]:
        """The referee's state."""
        state: State[Any, Any] = self.match.state
        return state

    def begin(self, match: Match[Any]) -> None:
        """Put a match on the table. Raises `RecordError` if its record cannot be written."""
        if self.record:
            match.save(self.record)
        self.match = match
        self.resumed = any(moment.player != CHANCE for moment in match.history)
        self.start: State[Any, Any] = match.state.game.position(match.record().positions[0])
        self._clicks: list[int] = []
        self._logs = {seat: Log(seat, self.start) for seat in self.seats}
        self.announce(self.seats)

    # Seats

    def seat(self, seat: str, player: str) -> None:
        """Give a seat to a person, or to the bot of that name."""
        self._seat(seat, player)
        self.trouble = ""
        self.announce(self.seats)

    def _seat(self, seat: str, player: str) -> None:
        if player == PERSON:
            self._bots.pop(seat, None)
        else:
            self._bots |= seated({seat: player}, self.match.seed)
        self.players[seat] = player

    def hosts_seat(self) -> str:
        """Return the seat that the host's page shows: the person who is to act, or last was."""
        people = [seat for seat in self.seats if seat not in self._bots]
        if self.state.player in people:
            self._last_person = str(self.state.player)
        return self._last_person if self._last_person in people else (people or self.seats)[0]

    def log(self, seat: str) -> Log:
        """Return all that a seat has seen happen."""
        self._logs[seat].follow(self.match.history)
        return self._logs[seat]

    # A person's clicks

    def play(self, seat: str, actions: Sequence[str], *, instead: bool = False) -> None:
        """Play the actions of one click, or none. `instead` first puts down what is in hand."""
        keep = len(self.match.history) - (self.picks(seat) if instead else 0)
        self._rehearse(seat, actions, keep)
        with self._change():
            self._rewind(keep)
            self._clicks.append(keep)
            self.match.script(actions, seat=seat)

    def _rehearse(self, seat: str, actions: Sequence[str], length: int) -> None:
        """Raise any refusal from a sample of the seat's view, where it can betray no secret."""
        if seat in self._bots:
            raise UsageError(f"a bot plays {seat}")
        state = self.match.history[length - 1].state if length else self.start
        if state.player != seat and not state.result:
            raise IllegalAction("", f"{state.player} is to act, not {seat}")
        if len(actions) > 1 or any(Action.parse(a) not in state.actions() for a in actions):
            Match(state.view(seat).sample(Random(0)), 0, auto_roll=False).script(actions, seat=seat)

    def picks(self, seat: str) -> int:
        """Return how many of the last actions were a seat's picking of units or of a target."""
        for count, moment in enumerate(reversed(self.match.history), start=1):
            if moment.player != seat or not _is_pick(moment.action) or moment.state.events:
                break
            if moment.action.verb != ADD:
                return count
        return 0

    def can_undo(self, seat: str) -> bool:
        """Return whether the last action was a seat's own, and showed nothing new."""
        return seat not in self._bots and any(_free(m, seat) for m in self.match.history[-1:])

    def undo(self, seat: str) -> None:
        """Take back a seat's last click, or raise `UndoError`."""
        if not self.can_undo(seat):
            raise UndoError("nothing can be undone past a roll, a reveal or another's action")
        history = self.match.history
        click = self._clicks[-1] if self._clicks else len(history) - 1
        whole = all(_free(moment, seat) for moment in history[click:])
        with self._change():
            self._rewind(click if whole and click < len(history) else len(history) - 1)

    def _rewind(self, length: int) -> None:
        while len(self.match.history) > length:
            self.match.undo()
        self._clicks = [click for click in self._clicks if click < length]

    # Dice

    def outcomes(self, seat: str, *, host: bool) -> list[Action] | None:
        """Return the outcomes that a seat may enter, or None if it has nothing to roll or draw.

        What a cup holds may be a secret, so only a host with no bot to play against enters a draw.
        """
        step = self.state.step
        if not isinstance(step, Chance) or seat in self._bots:
            return None
        if host and not self._bots:
            return list(self.state.actions())
        if seat not in (step.seen_by(self.state) or self.seats):
            return None
        return list(self.state.actions()) if isinstance(step, Roll) else []

    def roll(self, seat: str, outcome: str | None, *, host: bool) -> None:
        """Enter a real die or draw, or with None have it made."""
        offered = self.outcomes(seat, host=host)
        if offered is None or (outcome is not None and Action.parse(outcome) not in offered):
            raise UsageError("that is not to be rolled or drawn now")
        with self._change():
            self.match.roll() if outcome is None else self.match.apply(outcome)

    def set_dice(self, *, entered: bool) -> None:
        """Have the dice entered, or rolled."""
        with self._change():
            self.match.auto_roll = not entered
            while not entered and self.state.player == CHANCE:
                self.match.roll()
        self.announce(self.seats)

    # Bots

    async def run_bots(self) -> None:
        """Play for the bots whenever one is to act, slowly enough to be followed."""
        while not self.closed:
            if not self._waits_for_a_bot():
                await self._news.wait()
                continue
            await asyncio.sleep(self.pause if self.state.events else 0.001)
            if self._waits_for_a_bot():
                self._play_for_a_bot()

    def _waits_for_a_bot(self) -> bool:
        if self.state.player != CHANCE:
            return self.state.player in self._bots
        return all(self.outcomes(seat, host=False) is None for seat in self.seats)

    def _play_for_a_bot(self) -> None:
        seat = str(self.state.player)
        try:
            with self._change():
                if seat == CHANCE:
                    self.match.roll()
                else:
                    self.match.apply(self._bots[seat].choose(self.state.view(seat)))
        except Exception:  # A user's bot may do anything, and the game must outlive it.
            logging.getLogger(__name__).exception("the bot of %s has failed", seat)
            if seat == CHANCE:
                raise
            self.seat(seat, PERSON)
            self.trouble = f"The bot of {seat} has failed, so a person has the seat."

    # News

    def check(self, seat: str, version: int) -> None:
        """Raise `Stale` unless a click was made on the board as the seat has it now."""
        if version != self.versions[seat]:
            raise Stale("the board has changed since that click, so it was not played")

    async def wait(self, seat: str | None, version: int, seconds: float) -> None:
        """Return when a seat's version is another, or after so long. None is the host's seat."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.versions[seat or self.hosts_seat()] == version and not self.closed:
                    await self._news.wait()

    def announce(self, seats: Sequence[str]) -> None:
        """Tell some seats' pages that there is something new to show."""
        for seat in seats:
            self.versions[seat] += len(self.seats)
        self._news.set()
        self._news = asyncio.Event()

    def close(self) -> None:
        """Stop the bots, and answer the pages that wait."""
        self.closed = True
        self.announce(())

    @contextmanager
    def _change(self) -> Iterator[None]:
        before = self.state
        try:
            yield
        finally:
            self._save()
            self.announce([seat for seat in self.seats if _notices(seat, before, self.state)])

    def _save(self) -> None:
        try:
            if self.record:
                self.match.save(self.record)
                self.trouble = ""
        except RecordError as error:
            self.trouble = f"The game is not saved: {error}"


def _is_pick(action: Action) -> bool:
    return action.verb == ATTACK or (isinstance(action.verb, Verb) and action.verb.takes == "unit")


def _free(moment: Moment, seat: str) -> bool:
    player, _, state = moment
    return player == seat and not any(event.reveals for event in state.events)


def _notices(seat: str, before: State[Any, Any], after: State[Any, Any]) -> bool:
    step = before.step
    secret = isinstance(step, Decision) and step.secret and before.player != seat
    if not secret or after.player != before.player:
        return True
    view = after.view(seat)
    return bool(view.events) or view != before.view(seat)
