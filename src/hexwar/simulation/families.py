"""Ready-made families of variants, for `sweep`."""

from collections.abc import Collection, Iterable
from functools import partial
from numbers import Integral
from random import Random
from typing import Any

from hexwar.analysis.measures import AnyState
from hexwar.combat import Modifier, Stage
from hexwar.engine import Game, Position, State
from hexwar.errors import HexwarError, UsageError, WrongType
from hexwar.simulation.perturbation import Reconstruction

AS_IT_IS = "as it is"


def handicaps(
    start: AnyState,
    side: str,
    *,
    shifts: Iterable[int] | None = None,
    points: Iterable[int] | None = None,
) -> dict[int, AnyState]:
    """Make variants of a state in which one side has a handicap of several sizes, for `sweep`.

    Args:
        start: The state as it is, which is the variant of size 0.
        side: Who gets the handicap. A negative size hinders that side.
        shifts: The sizes, as column shifts in each of its attacks.
        points: Or else the sizes, as victory points that it has from the start.

    Returns:
        Each variant by its size.

    Raises:
        UsageError: The scenario keeps no points, or the state is in the middle of a turn.

    Examples:
        >>> import hexwar
        >>> gela = hexwar.load("sicily").start("gela")
        >>> hexwar.simulation.handicaps(gela, "allied", points=[0, 2])[2].score()
        {'allied': 2}
    """
    _position(start)
    start.game.checked_side(side)
    given, handicapped = (points, _with_points) if shifts is None else (shifts, _with_shifts)
    if (shifts is None) == (points is None):
        raise UsageError("give a handicap either in shifts or in points")
    sizes = list(given) if isinstance(given, Iterable) else []
    if not sizes or not all(isinstance(size, Integral) for size in sizes):
        raise UsageError(f"a handicap's sizes are whole numbers, as in range(3), not {given!r}")
    return {n: handicapped(start, side, n) if n else start for n in sorted(map(int, sizes))}


def perturbations(
    start: AnyState,
    count: int,
    *,
    share: float = 0.25,
    files: Collection[str] | None = None,
    seed: int = 0,
) -> dict[str, AnyState]:
    """Make variants of a state with other guesses at its reconstructed figures, for `sweep`.

    Printed figures and the user's own never change.

    Args:
        start: The state, which is the variant `"as it is"`.
        count: How many other guesses to make.
        share: About how many of the figures are off by one notch in each guess.
        files: The pack's files to change; by default, all.
        seed: With the same seed, the guesses are the same.

    Returns:
        Each variant by its label.

    Raises:
        UsageError: There is nothing to change, or the state is in the middle of a turn.

    Examples:
        >>> import hexwar
        >>> faid = hexwar.load("kasserine").start("faid-pass")
        >>> list(hexwar.simulation.perturbations(faid, 1, files=["units.csv"]))
        ['as it is', 'guess 1']
    """
    if not isinstance(count, int) or count < 1:
        raise UsageError(f"the number of guesses must be a whole number from 1 up, not {count!r}")
    if not isinstance(share, int | float) or not 0 < share <= 1:
        raise UsageError(f"share must be above 0 and at most 1, not {share!r}")
    position = _position(start)
    reconstruction = Reconstruction(start.game, files)
    guesses = {AS_IT_IS: start}
    for number in range(1, count + 1):
        guess = reconstruction.guess(share, Random(f"{seed}:guess:{number}"))
        while f"guess {number}" not in guesses:
            try:
                guesses[f"guess {number}"] = guess.game().position(position)
            except HexwarError as refusal:
                guess.take_back(refusal)
    return guesses


def _position(start: AnyState) -> Position:
    """Return where a state begins. What was played since might go otherwise in a variant."""
    if not isinstance(start, State):
        raise WrongType(f"expected a state, as from game.start(scenario), not {start!r}")
    if not start.trail or start.trail.action:
        raise UsageError("variants begin at the start of a scenario, a turn or a position")
    return Position.of(start.trail.start)


def _with_shifts(start: AnyState, side: str, size: int) -> AnyState:
    game, name = start.game, f"{size:+} shifts for {side}"
    shift: Modifier[Any] = Modifier(
        name, "handicap", "the handicap", Stage.SHIFT, partial(_shift, side, size)
    )
    return _under(game.variant(_named(game, name), modifiers=game.modifiers.adding(shift)), start)


def _shift(side: str, size: int, battle: Any) -> int:
    return size if any(unit.side == side for unit in battle.attackers) else 0


def _with_points(start: AnyState, side: str, size: int) -> AnyState:
    game = start.game
    bonus = game.bonus.set(side, game.bonus.get(side, 0) + size)
    state = _under(game.variant(_named(game, f"{size:+} points for {side}"), bonus=bonus), start)
    if state.score() == start.score():
        raise UsageError(
            f"{start.scenario} keeps no victory points that a handicap can change: try shifts"
        )
    return state


def _named(game: Game[Any], handicap: str) -> str:
    return ", ".join(filter(None, [game.variant_name, handicap]))


def _under(game: Game[Any], start: AnyState) -> AnyState:
    """Return the same position under other rules or components."""
    state: AnyState = game.position(_position(start))
    return state
