"""Hypothesis strategies for any game."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any, TypeAlias

from hexwar.board import Board, Sketch
from hexwar.combat import D6, Die, Odds
from hexwar.engine import Action, Game, Match, Position, State
from hexwar.errors import IllegalAction, PluginError
from hexwar.grid import Grid, Hex, Numbering, Sheet
from hexwar.testing.exploring import eager_action, happenings, play_on
from hexwar.testing.extra import hypothesis_is_needed
from hexwar.testing.situations import attempts, situation, sketch

with hypothesis_is_needed():
    from hypothesis import event
    from hypothesis import strategies as st

__all__ = [
    "actions",
    "boards",
    "combats",
    "counters",
    "dice",
    "grids",
    "hexes",
    "numberings",
    "playouts",
    "positions",
    "sketches",
    "states",
]

Combat: TypeAlias = tuple[State[Any, Any], Hex, list[str], Odds]

_RANDOMS: st.SearchStrategy[Random] = st.randoms(use_true_random=False)


def numberings() -> st.SearchStrategy[Numbering]:
    """Generate ways to number a map, on one sheet or two."""
    two_sheets = st.builds(Sheet, st.just("E"), st.integers(1, 30), st.integers(0, 5))
    return st.builds(
        Numbering,
        top=st.sampled_from(["flat", "pointy"]),
        first=st.sampled_from(["column", "row"]),
        shifted=st.sampled_from(["odd", "even"]),
        columns_run=st.sampled_from(["right", "left"]),
        rows_run=st.sampled_from(["down", "up"]),
        digits=st.sampled_from([2, 3]),
        style=st.sampled_from(["0101", "A1", "12.34", "12-34"]),
        letters=st.sampled_from(["doubled", "counted"]),
        axes=st.sampled_from(["offset", "rising", "falling"]),
        sheets=st.just((Sheet(""),)) | st.tuples(st.just(Sheet("W")), two_sheets),
    )


@st.composite
def grids(draw: st.DrawFn, numbering: Numbering | None = None, *, longest: int = 12) -> Grid:
    """Generate rectangular grids, with the given numbering or any, up to `longest` hexes a side."""
    numbering = numbering or draw(numberings())
    starts = [draw(st.integers(1, 30)) for _ in range(2)]
    spans = [range(start, start + draw(st.integers(1, longest))) for start in starts]
    return Grid(numbering, (numbering.format(numbering.axial(*spot)) for spot in product(*spans)))


def hexes(where: Grid | Board) -> st.SearchStrategy[Hex]:
    """Generate hexes of a grid, or land hexes of a board."""
    return st.sampled_from(list(where.hexes if isinstance(where, Grid) else where.land))


def sketches(game: Game[Any]) -> st.SearchStrategy[Sketch]:
    """Generate small maps with a game's own terrain and connected land, for a position's `map`."""
    return _RANDOMS.map(lambda rng: sketch(game, rng))


def boards(game: Game[Any]) -> st.SearchStrategy[Board]:
    """Generate small boards with a game's own terrain, from `sketches`."""
    return sketches(game).map(game.board_for)


def counters(game: Game[Any], side: str | None = None) -> st.SearchStrategy[Any]:
    """Generate counters of a game, or of one side."""
    return st.sampled_from([c for c in game.counters.values() if side in (None, c.side)])


def dice(die: Die = D6) -> st.SearchStrategy[int]:
    """Generate rolls of a die."""
    return st.sampled_from(die.faces)


def positions(game: Game[Any], *, most_units: int = 8, **fixed: Any) -> st.SearchStrategy[Position]:
    """Generate legal mid-game positions in which the sides are in contact.

    Each side has at most `most_units` units. Other keywords fix any of a `Position`'s fields, such
    as `phase`, `turn` or `options`.
    """
    return _RANDOMS.map(lambda rng: situation(game, rng, most_units, **fixed))


def states(game: Game[Any], **choices: Any) -> st.SearchStrategy[State[Any, Any]]:
    """Generate the states of `positions`, and take the same keywords."""
    return positions(game, **choices).map(game.position)


def actions(state: State[Any, Any]) -> st.SearchStrategy[Action]:
    """Generate legal actions of a state, favouring attacks."""
    return _RANDOMS.map(lambda rng: eager_action(state, rng))


@st.composite
def combats(draw: st.DrawFn, game: Game[Any]) -> Combat:
    """Generate attacks, each as a tuple of a state, a hex, the attackers' ids and the odds."""
    for rng in attempts(draw(_RANDOMS)):
        if combat := _combat(situation(game, rng).unsettled(game), rng):
            return combat
    raise PluginError(f"no legal attack was found in any generated position of {game.name}")


def _combat(state: State[Any, Any], rng: Random) -> Combat | None:
    fronts: dict[Hex, list[str]] = {}
    for unit in state.units.on_map():
        for hex in state.board.grid.neighbours(unit.place):
            if any(other.side != unit.side for other in state.units.at(hex)):
                fronts.setdefault(hex, []).append(unit.id)
    targets = list(fronts)
    first = rng.randrange(len(targets))
    for target in targets[first:] + targets[:first]:
        attackers: list[str] = []
        odds = None
        for id in fronts[target]:
            if not attackers or rng.randrange(4):
                with suppress(IllegalAction):
                    odds = state.odds(target, [*attackers, id])
                    attackers.append(id)
        if odds:
            return state, target, attackers, odds
    return None


@st.composite
def playouts(
    draw: st.DrawFn,
    /,
    game: Game[Any],
    *,
    length: int = 60,
    notable: Mapping[str, str] | None = None,
    **choices: Any,
) -> Match[Any]:
    """Generate matches of up to `length` actions from `positions`. One may stop in mid-combat.

    Hypothesis's statistics count the matches with a combat, a retreat or a pocket. They also count
    each name in `notable`, if an event cites its rule number. Other keywords go to `positions`.
    """
    match = Match(draw(states(game, **choices)), seed=0, auto_roll=False)
    # Most playouts run their whole length, and yet each can shrink to any shorter one.
    lengths = st.sampled_from([*range(length + 1), *[length] * (4 * length)])
    play_on(match, draw(_RANDOMS), draw(lengths))
    for happening in happenings(match, notable):
        event(happening)
    return match
