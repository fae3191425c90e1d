"""What an attack is likely to do, read from the game's own table."""

from bisect import bisect
from fractions import Fraction
from typing import NamedTuple

from hexwar.analysis.measures import AnyState
from hexwar.combat import CombatTable, Odds, Stage
from hexwar.engine import Blow
from hexwar.errors import IllegalAction
from hexwar.grid import Hex

_RATIOS = (0, 1 / 3, 1 / 2, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 10)
_REFUSED = Blow(0, 0, 2)
_MOST_STEPS = 4
_STEEPNESS, _EVEN_ODDS = 1.6, 3.0


class Footing(NamedTuple):
    """All that counts in a combat but the strengths. With no `table`, a usual one is assumed."""

    table: CombatTable | None = None
    shift: int = 0
    drm: int = 0

    @classmethod
    def of(cls, odds: Odds) -> "Footing":
        """The footing of some odds, without the modifiers that the ratio itself brings."""
        table = odds.table
        by_ratio = (table.rule, *(limit.rule for limit in table.limits))
        shift = sum(term.value for term in odds.trace if term.stage is Stage.SHIFT)
        drms = (t.value for t in odds.trace if t.stage is Stage.DRM and t.rule not in by_ratio)
        return cls(table, shift, sum(drms))


class Prospects:
    """The average blow at any odds. A bot keeps one for the whole of a game."""

    def __init__(self) -> None:
        self._known: dict[tuple[Footing, int, float], Blow] = {}
        # By turn, hex and defender: what the hex multiplies its strength by, and its footing.
        self.posts: dict[tuple[int, Hex, str], tuple[float, Footing]] = {}

    def blow(self, state: AnyState, footing: Footing, ratio: float, steps: int) -> Blow:
        """The average blow against a stack of so many `steps`.

        Between two columns it is a blend of both, so that each unit added to an attack counts.
        """
        above = min(bisect(_RATIOS, ratio), len(_RATIOS) - 1)
        low, high = _RATIOS[above - 1], _RATIOS[above]
        part = min((ratio - low) / (high - low), 1)
        a, b = (self._at(state, footing, min(steps, _MOST_STEPS), r) for r in (low, high))
        return Blow(*(x + part * (y - x) for x, y in zip(a, b, strict=True)))

    def _at(self, state: AnyState, footing: Footing, steps: int, ratio: float) -> Blow:
        key = footing, steps, ratio
        if key not in self._known:
            self._known[key] = _from_table(state, *key) or _usual(ratio)
        return self._known[key]


def _from_table(state: AnyState, footing: Footing, steps: int, ratio: float) -> Blow | None:
    """None if the table is not one of ratios, or the game does not say what its codes do."""
    table, shift, drm = footing
    if table is None or table.scale != "ratio":
        return None
    try:
        strengths = Fraction(ratio).limit_denominator(3).as_integer_ratio()
        outcomes = table.quote(*strengths, shift, drm).outcomes
    except IllegalAction:
        return _REFUSED
    clears = inflicts = suffers = 0.0
    for code, chance in outcomes.items():
        if (blow := state.game.advice.blow(state, code)) is None:
            return None
        clears += chance * max(blow.clears, blow.inflicts >= steps)
        inflicts += chance * min(blow.inflicts, steps)
        suffers += chance * min(blow.suffers, _MOST_STEPS)
    return Blow(clears, inflicts, suffers)


def _usual(ratio: float) -> Blow:
    weight = ratio**_STEEPNESS
    success = weight / (weight + _EVEN_ODDS)
    return Blow(success, success, 1 - success)
