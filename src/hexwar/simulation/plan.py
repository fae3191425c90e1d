"""What a run plays, and how one game becomes one row."""

import json
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from hashlib import sha256
from math import isfinite
from numbers import Integral
from random import Random
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

from attrs import frozen

from hexwar.analysis.measures import Measure
from hexwar.bots.seating import BotMaker, Lineup, bot_maker, by_seat, seated
from hexwar.engine import CHANCE, Action, Match, Record, State
from hexwar.errors import UsageError, WrongType

Column: TypeAlias = Callable[[Match[Any]], SupportsFloat | None] | Measure
"""A function of the finished match, or a `Measure` of its last state."""

Row: TypeAlias = dict[str, Any]

VARIANTS = ("base", "variant")
TEXT_COLUMNS = ("run", "variant", "winner", "level", "error")
_LABELS = ("run", "index", "variant", "seed", "winner", "level")
_STORED_MODULES = {
    "hexwar.bots.random": "hexwar.analysis.bots",
    "hexwar.bots.greedy.bot": "hexwar.analysis.greedy.bot",
    "hexwar.analysis.policies": "hexwar.analysis.deciding",
}
"""What a fingerprint calls the bundled bots' modules. Stored rows resume only by these names."""


class Played(NamedTuple):
    """A game's row and, if it crashed, the record up to that moment and the traceback."""

    row: Row
    record: Record | None = None
    trace: str = ""


@frozen(slots=False, eq=False)
class Setup:
    """A state to play from, and who plays it."""

    start: State[Any, Any]
    bots: dict[str, BotMaker]

    @cached_property
    def scorers(self) -> tuple[str, ...]:
        return tuple(self.start.score())

    @cached_property
    def figures(self) -> tuple[str, ...]:
        """The numeric columns that every game gives."""
        start = self.start
        turns = range(start.turn, start.game.scenario(start.scenario).last_turn + 1)
        return (
            "turns",
            "actions",
            *(f"lost_{side}" for side in start.game.sides),
            *(f"vp_{who}" for who in self.scorers),
            *(f"vp_{who}_turn_{turn}" for who in self.scorers for turn in turns),
        )

    def described(self) -> object:
        """Plain data that differs between setups."""
        record = Match(self.start, 0, auto_roll=False).record()
        return [
            [record.game, record.variant, record.pack, record.positions[0].to_plain()],
            [play.action for play in record.plays],
            {seat: _described(maker) for seat, maker in self.bots.items()},
        ]


@frozen(slots=False, eq=False)
class Plan:
    """All that a worker needs to play any game of a run: one setup, or two to compare."""

    setups: tuple[Setup, ...]
    measures: dict[str, Column]
    seed: int

    @classmethod
    def of(
        cls,
        starts: Sequence[State[Any, Any]],
        bots: Lineup,
        measures: Mapping[str, Column],
        seed: int,
    ) -> "Plan":
        """A plan, checked as far as it can be without playing."""
        for start in starts:
            if not isinstance(start, State):
                raise WrongType(f"expected a state, as from game.start(scenario), not {start!r}")
        if not isinstance(measures, Mapping):
            raise WrongType("`measures` maps each column's name to its function")
        every_seat = list(dict.fromkeys(seat for start in starts for seat in start.seats))
        setups = []
        for start in starts:
            lineup = bots
            if isinstance(bots, Mapping):  # The other setup may have other seats.
                lineup = {s: b for s, b in by_seat(bots, every_seat).items() if s in start.seats}
            makers = {seat: bot_maker(bot) for seat, bot in by_seat(lineup, start.seats).items()}
            seated(makers, seed)
            setups.append(Setup(start, makers))
        taken = {*_LABELS, *TEXT_COLUMNS, *(name for setup in setups for name in setup.figures)}
        for name, measure in measures.items():
            if name in taken or not (isinstance(name, str) and name.isprintable()):
                raise UsageError(f"a measure cannot be called {name!r}: choose another name")
            if not callable(measure):
                raise UsageError(f"the measure {name} is not a function")
        return cls(tuple(setups), dict(measures), seed)

    @cached_property
    def figures(self) -> tuple[str, ...]:
        """The columns that have a mean."""
        usual = dict.fromkeys(name for setup in self.setups for name in setup.figures)
        return (*usual, *self.measures)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Every column but `run`, which a file adds."""
        labels = [name for name in _LABELS[1:] if name != "variant" or len(self.setups) > 1]
        return (*labels, *self.figures, "error")

    def fingerprint(self) -> str:
        """A name for the run, by which its rows are told from another's."""
        facts = [self.seed, self.columns, [setup.described() for setup in self.setups]]
        # The letter keeps a spreadsheet from reading a number.
        return "r" + sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:10]

    def play(self, index: int) -> list[Played]:
        """The game with this index, under each setup."""
        seed = Random(f"{self.seed}:game:{index}").getrandbits(48)
        games = []
        for variant, setup in zip(VARIANTS, self.setups, strict=False):
            played = _Playing(setup, seed).outcome(self.measures)
            found = {"index": index, "variant": variant, "seed": seed} | played.row
            games.append(played._replace(row={name: found.get(name) for name in self.columns}))
        return games


class _Playing:
    """One game, watched for its figures. `doing` says where it was if it crashes."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.match = Match(setup.start, seed, auto_roll=False)
        self.row: Row = {"actions": 0} | {f"lost_{side}": 0 for side in setup.start.game.sides}
        self.doing: tuple[str | Action, ...] = ("seating the bots",)

    def outcome(self, measures: Mapping[str, Column]) -> Played:
        try:
            self._play()
            for name, measure in measures.items():
                self.doing = ("measuring", name)
                of_state = isinstance(measure, Measure)
                subject: Any = self.match.state if of_state else self.match
                self.row[name] = _number(measure(subject))
        except (Exception, SystemExit) as error:  # A plugin, a bot or a measure may do anything.
            return self._crashed(error)
        return Played(self.row)

    def _play(self) -> None:
        match, row = self.match, self.row
        bots = seated(self.setup.bots, match.seed)
        while not (result := (before := match.state).result):
            self.doing = ("rolling",)
            if (player := before.player or CHANCE) == CHANCE:
                match.roll()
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
        self.row.update((f"vp_{who}{when}", _number(points.get(who))) for who in self.setup.scorers)

    def _crashed(self, error: BaseException) -> Played:
        where = f"turn {self.match.state.turn}, {' '.join(map(str, self.doing))}"
        row = {"error": _one_line(f"{type(error).__name__}: {error} ({where})")}
        record = None
        with suppress(Exception):  # What broke the game may break its record; the seed remains.
            record = self.match.record()
        return Played(row, record, "".join(traceback.format_exception(error)))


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


def _described(maker: object) -> object:
    if isinstance(maker, partial):
        given = [*enumerate(maker.args), *sorted(maker.keywords.items())]
        return [_described(maker.func), [[key, _described(value)] for key, value in given]]
    if isinstance(maker, str | int | float | None):
        return maker
    named: Any = maker if hasattr(maker, "__qualname__") else type(maker)
    return f"{_STORED_MODULES.get(named.__module__, named.__module__)}:{named.__qualname__}"
