"""What a run plays: its variants, its bots and the columns of its rows."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from hashlib import sha256
from numbers import Integral
from random import Random
from typing import Any

from attrs import frozen

from hexwar.bots.seating import BotMaker, Lineup, bot_maker, by_seat, seated
from hexwar.engine import Match, State
from hexwar.engine.seeds import checked_seed
from hexwar.errors import UsageError, WrongType
from hexwar.simulation.by_hex import measures_by_hex
from hexwar.simulation.dice import luck_columns
from hexwar.simulation.playing import Column, GameRun, Method, Played

PLAIN = Method()
VARIANTS = ("base", "variant")
TEXT_COLUMNS = ("run", "variant", "winner", "level", "error")
_LABELS = ("run", "index", "variant", "seed", "winner", "level")
_STORED_MODULES = {
    "hexwar.bots.random": "hexwar.analysis.bots",
    "hexwar.bots.greedy.bot": "hexwar.analysis.greedy.bot",
    "hexwar.analysis.policies": "hexwar.analysis.deciding",
}
"""What a fingerprint calls the bundled bots' modules. Stored rows resume only by these names."""


@frozen(slots=False, eq=False)
class Setup:
    """A state to play from, and who plays it."""

    start: State[Any, Any]
    bots: dict[str, BotMaker]

    @cached_property
    def figures(self) -> tuple[str, ...]:
        """The numeric columns that every game gives."""
        start, scorers = self.start, self.start.score()
        turns = range(start.turn, start.game.scenario(start.scenario).last_turn + 1)
        return (
            "turns",
            "actions",
            *(f"lost_{side}" for side in start.game.sides),
            *(f"vp_{who}" for who in scorers),
            *(f"vp_{who}_turn_{turn}" for who in scorers for turn in turns),
        )

    def described(self) -> object:
        """Return plain data that tells this setup from any other, for the fingerprint."""
        record = Match(self.start, 0, auto_roll=False).record()
        return [
            [record.game, record.variant, record.pack, record.positions[0].to_plain()],
            [play.action for play in record.plays],
            {seat: _described(maker) for seat, maker in self.bots.items()},
        ]


@frozen(slots=False, eq=False)
class Plan:
    """All that a worker needs to play any game of a run: one setup, or one for each variant."""

    setups: tuple[Setup, ...]
    measures: dict[str, Column]
    seed: int
    variants: tuple[str, ...]
    """What the rows call each setup; nothing, if a single state is simulated."""
    method: Method

    @classmethod
    def of(
        cls,
        starts: Sequence[State[Any, Any]],
        bots: Lineup,
        measures: Mapping[str, Column],
        seed: int,
        variants: Sequence[str] = (),
        method: Method = PLAIN,
        by_hex: bool = False,
    ) -> "Plan":
        """Make a plan, and check it as far as is possible without playing."""
        seed = checked_seed(seed)
        if isinstance(seed, Integral) and not isinstance(seed, int):  # Such as numpy's.
            seed = int(seed)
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
        built_in = measures_by_hex(starts[0].game.sides) if by_hex else {}
        taken |= {*built_in, *(luck_columns(starts[0]) if method.subtract_luck else ())}
        for name, measure in measures.items():
            if name in taken or not (isinstance(name, str) and name.isprintable()):
                raise UsageError(f"a measure cannot be called {name!r}: choose another name")
            if not callable(measure):
                raise UsageError(f"the measure {name} is not a function")
        variants = variants or (VARIANTS if len(starts) > 1 else ())
        return cls(tuple(setups), {**built_in, **measures}, seed, tuple(variants), method)

    @cached_property
    def figures(self) -> tuple[str, ...]:
        """The columns that have a mean."""
        usual = dict.fromkeys(name for setup in self.setups for name in setup.figures)
        return (*usual, *self.measures)

    @cached_property
    def luck(self) -> tuple[str, ...]:
        """The columns that hold a game's luck, if it is weighed."""
        starts = [setup.start for setup in self.setups if self.method.subtract_luck]
        return tuple(dict.fromkeys(name for start in starts for name in luck_columns(start)))

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Every column but `run`, which a file adds."""
        labels = [name for name in _LABELS[1:] if name != "variant" or self.variants]
        return (*labels, *self.figures, *self.luck, "error")

    def fingerprint(self) -> str:
        """Return a name for the run, by which its rows are told from another's."""
        facts = [self.seed, self.columns, [setup.described() for setup in self.setups]]
        if self.method.matched_dice:
            facts.append("matched dice")
        # The letter keeps a spreadsheet from reading a number.
        return "r" + sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:10]

    def play(self, index: int) -> list[Played]:
        """Play the game with this index under each setup."""
        seed = Random(f"{self.seed}:game:{index}").getrandbits(48)
        games = []
        for variant, setup in zip(self.variants or [""], self.setups, strict=True):
            played = GameRun(setup.start, setup.bots, seed, self.method).outcome(self.measures)
            found = {"index": index, "variant": variant, "seed": seed} | played.row
            games.append(played._replace(row={name: found.get(name) for name in self.columns}))
        return games


def _described(maker: object) -> object:
    if isinstance(maker, partial):
        given = [*enumerate(maker.args), *sorted(maker.keywords.items())]
        return [_described(maker.func), [[key, _described(value)] for key, value in given]]
    if isinstance(maker, str | int | float | None):
        return maker
    named: Any = maker if hasattr(maker, "__qualname__") else type(maker)
    return f"{_STORED_MODULES.get(named.__module__, named.__module__)}:{named.__qualname__}"
