"""How one game becomes one row."""

import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import isfinite
from numbers import Integral
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

from hexwar.analysis.measures import Measure
from hexwar.bots.seating import BotMaker, seated
from hexwar.engine import CHANCE, Action, Match, Record, State
from hexwar.errors import WrongType
from hexwar.pieces import Unit
from hexwar.simulation.dice import MatchedDice, luck_columns, luck_of

Figure: TypeAlias = SupportsFloat | None
Column: TypeAlias = Callable[[Match[Any]], Figure | Mapping[Any, Figure]] | Measure
"""A function of the finished match, or a `Measure` of its last state."""

Row: TypeAlias = dict[str, Any]


class Method(NamedTuple):
    """How each game of a run is played, and what is kept of it."""

    matched_dice: bool = False
    subtract_luck: bool = False
    keep_record: bool = False


class Played(NamedTuple):
    """A game's row, its record if that is wanted or the game crashed, and a crash's traceback."""

    row: Row
    record: Record | None = None
    trace: str = ""


class GameRun:
    """One game, watched for its figures. `doing` says where it was if it crashes."""

    def __init__(
        self, start: State[Any, Any], bots: dict[str, BotMaker], seed: int, method: Method
    ) -> None:
        self.bots, self.method, self.scorers = bots, method, tuple(start.score())
        self.match = Match(start, seed, auto_roll=False)
        self.dice = MatchedDice(seed) if method.matched_dice else None
        self.luck = luck_columns(start) if method.subtract_luck else ()
        self.row: Row = {"actions": 0} | {f"lost_{side}": 0 for side in start.game.sides}
        self.row |= dict.fromkeys(self.luck, 0.0)
        self.doing: tuple[str | Action, ...] = ("seating the bots",)

    def outcome(self, measures: Mapping[str, Column]) -> Played:
        try:
            self._play()
            for name, measure in measures.items():
                self.doing = ("measuring", name)
                of_state = isinstance(measure, Measure)
                subject: Any = self.match.state if of_state else self.match
                self.row[name] = _cell(measure(subject))
            self.doing = ("making the record",)
            return Played(self.row, self._record() if self.method.keep_record else None)
        except (Exception, SystemExit) as error:  # A plugin, a bot or a measure may do anything.
            return self._crashed(error)

    def _play(self) -> None:
        match, row = self.match, self.row
        bots = seated(self.bots, match.seed)
        while not (result := (before := match.state).result):
            self.doing = ("rolling",)
            if (player := before.player or CHANCE) == CHANCE:
                self._roll(before)
            else:
                self.doing = (player, "was choosing")
                action = bots[player].choose(before.view(player))
                self.doing = (player, "played", action)
                match.apply(action)
            self.doing = ("scoring",)
            self._watch(before, match.state)
        end = match.state
        self._score(end, f"_turn_{end.turn}")
        self._score(end, "")
        row.update(winner=result.winner, level=_one_line(result.level), turns=end.turn)

    def _roll(self, state: State[Any, Any]) -> None:
        if self.dice:
            self.match.apply(rolled := self.dice.roll(state))
        else:
            rolled = self.match.roll()
        if self.luck:
            self.doing = ("weighing the luck of", rolled)
            for name, luck in zip(self.luck, luck_of(state, rolled), strict=True):
                self.row[name] += luck

    def _watch(self, before: State[Any, Any], after: State[Any, Any]) -> None:
        self.row["actions"] += 1
        if after.units is not before.units:
            for old, new in zip(before.units, after.units, strict=False):
                if old is not new and old.id == new.id and new.steps < old.steps:
                    self.row[f"lost_{old.side}"] += old.steps - new.steps
        if after.turn != before.turn and after.trail:
            self._score(after.trail.start, f"_turn_{after.trail.start.turn - 1}")

    def _score(self, state: State[Any, Any], when: str) -> None:
        points = state.score()
        self.row.update((f"vp_{who}{when}", _number(points.get(who))) for who in self.scorers)

    def _record(self) -> Record:
        self.match.auto_roll = True  # Or else the record would wait for real dice when opened.
        return self.match.record()

    def _crashed(self, error: BaseException) -> Played:
        where = f"turn {self.match.state.turn}, {' '.join(map(str, self.doing))}"
        row = {"error": _one_line(f"{type(error).__name__}: {error} ({where})")}
        record = None
        with suppress(Exception):  # What broke the game may break its record; the seed remains.
            record = self._record()
        return Played(row, record, "".join(traceback.format_exception(error)))


def _cell(value: Any) -> float | list[list[Any]] | None:
    """Return a mapping as pairs, since a JSON object would turn its numbered keys into text."""
    if not isinstance(value, Mapping):
        return _number(value)
    figures = {_key(key): _number(figure) for key, figure in value.items()}
    return [[key, figures[key]] for key in sorted(figures, key=key_order)]


def key_order(key: int | str) -> tuple[bool, int | str]:
    """Return a sort key that puts numbers before names."""
    return isinstance(key, str), key


def _key(key: object) -> int | str:
    if isinstance(key, Unit):
        return key.id
    if isinstance(key, Integral):
        return int(key)
    if isinstance(key, str):
        return str(key)
    raise WrongType(f"expected a hex, a unit, a name or a whole number as a key, not {key!r}")


def _number(value: Any) -> float | None:
    if value is None:
        return None
    if isinstance(value, str) or not isinstance(value, SupportsFloat):
        raise WrongType(f"expected a number or None, not {value!r}")
    if isinstance(value, Integral):
        return int(value)
    return float(value) if isfinite(value) else None


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
