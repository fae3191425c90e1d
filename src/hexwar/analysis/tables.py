"""Whole odds tables as numpy arrays.

Strengths are capped, rounded and shifted as arrays. What then follows from each distinct column and
die modifier is asked of the `CombatTable` itself, once.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from hexwar.combat import CombatTable, Ladder, Odds, Ratio, Stage, Term
from hexwar.combat.points import PointLadder
from hexwar.errors import UnknownName, UsageError, WrongType
from hexwar.provenance import Provenance

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    Array: TypeAlias = NDArray[Any]

_LARGEST = 10**6


class OddsTable:
    """The odds of many attacks as numpy arrays, which `odds_table` returns.

    Each array has the shape of that function's arguments, broadcast together.

    Attributes:
        codes: The results that the table can give.
        denominator: The number of equally likely cases of one attack, which `counts` divides up.
    """

    def __init__(self, table: CombatTable, cases: list[tuple[Odds, Odds]], index: Array) -> None:
        import numpy as np

        self._cases, self._index = cases, index
        faces = table.die.faces
        results = [*table.chart.cells.values(), *(limit.result for limit in table.limits)]
        self.codes = tuple(dict.fromkeys(table.code(cell) for cell in results if cell is not None))
        self.denominator = 2 * len(faces)
        self._allowed = np.array([not (a.refusal or b.refusal) for a, b in cases], dtype=bool)
        self._counts = np.zeros((len(cases), len(self.codes)), dtype=np.int16)
        for case in np.flatnonzero(self._allowed):
            rolled = [odds.result(face) for odds in cases[case] for face in faces]
            self._counts[case] = [rolled.count(code) for code in self.codes]

    @cached_property
    def counts(self) -> Array:
        """For each attack, how many of the `denominator` cases give each result.

        It has a further axis, along `codes`. A forbidden attack has only zeros.
        """
        counts: Array = self._counts[self._index]
        return counts

    @cached_property
    def allowed(self) -> Array:
        """Whether the rules allow each attack."""
        allowed: Array = self._allowed[self._index]
        return allowed

    @cached_property
    def ratio(self) -> Array:
        """Each attack's ratio after shifts and limits, as text such as `"3:1"`."""
        import numpy as np

        names = [" or ".join(dict.fromkeys(str(odds.ratio) for odds in c)) for c in self._cases]
        ratios: Array = np.array(names, dtype=str)[self._index]
        return ratios

    @cached_property
    def provenance(self) -> Provenance:
        """The weakest provenance of the cells that were read."""
        return Provenance.weakest(odds.provenance for case in self._cases for odds in case)

    def chance(self, *codes: str) -> Array:
        """Return each attack's chance of any of these results; NaN if it is forbidden."""
        import numpy as np

        for code in codes:
            if code not in self.codes:
                raise UnknownName("result", code, self.codes)
        cases = self._counts[:, [code in codes for code in self.codes]].sum(axis=1)
        chances: Array = np.where(self._allowed, cases / self.denominator, np.nan)[self._index]
        return chances

    def outcomes(self, *index: int) -> dict[str, Fraction]:
        """Return the exact chance of each result, for the attack at one index."""
        counts = zip(self.codes, self._counts[self._index[index]].tolist(), strict=True)
        return {code: Fraction(count, self.denominator) for code, count in counts if count}

    def __repr__(self) -> str:
        return f"<odds table of shape {self._index.shape}: {', '.join(self.codes)}>"


def odds_table(
    table: CombatTable,
    attack: ArrayLike,
    defense: ArrayLike,
    shift: ArrayLike = 0,
    drm: ArrayLike = 0,
) -> OddsTable:
    """Look up many attacks at once, as `table.quote` does one. The arrays are broadcast together.

    Args:
        table: One of a game's `tables`.
        attack: The final attack strengths.
        defense: The final defense strengths.
        shift: The column shifts.
        drm: The die modifiers.

    Returns:
        Each attack's column, and the chance of each result.

    Raises:
        UsageError: A strength is negative, or a figure is no whole number.

    Examples:
        >>> import hexwar
        >>> crt = hexwar.load("salerno").tables[0]
        >>> hexwar.analysis.odds_table(crt, [9, 11], 3).chance("DR2").round(2).tolist()
        [0.33, 0.33]
    """
    import numpy as np

    if not isinstance(table, CombatTable):
        raise WrongType(f"expected a combat table, such as game.tables[0], not {table!r}")
    given = {"attack": attack, "defense": defense, "shift": shift, "drm": drm}
    arrays = np.broadcast_arrays(*(_whole(name, values) for name, values in given.items()))
    attacks, defenses, shifts, drms = (array.ravel() for array in arrays)
    if (attacks < 0).any() or (defenses < 0).any():
        raise UsageError("a strength cannot be less than nothing")
    if cap := table.strength_cap:
        attacks, defenses = np.minimum(attacks, cap.most), np.minimum(defenses, cap.most)
    present = 2 * (attacks > 0) + (defenses > 0)
    if table.scale == "differential":
        present = np.where(attacks > 0, 3, present)
    lower, upper = _rungs(table, np.maximum(attacks, 1), np.where(present == 3, defenses, 1))
    # With no strength on one side there is no rung, and the table itself applies the shift.
    lower, upper = (np.where(present == 3, rung, 0) + shifts for rung in (lower, upper))
    keys, index = _distinct(present)
    for part in (lower, upper - lower, drms):
        values, places = _distinct(part)
        keys, index = _distinct(index * len(values) + places)
    example = np.empty(len(keys), dtype=np.intp)
    example[index] = np.arange(len(index))

    stages = (Stage.ATTACK, Stage.DEFENSE, Stage.SHIFT, Stage.DRM)
    cases = []
    for values in np.stack([a[example] for a in (attacks, defenses, shifts, drms)]).T.tolist():
        terms = zip(stages, values, strict=True)
        each = table.odds([Term(stage, table.rule, "given", value) for stage, value in terms])
        cases.append((each[0], each[-1]))
    return OddsTable(table, cases, index.reshape(arrays[0].shape))


def _whole(name: str, values: ArrayLike) -> Array:
    import numpy as np

    array = np.asarray(values)
    if array.size and (
        array.dtype.kind not in "iub" or max(int(array.max()), -int(array.min())) > _LARGEST
    ):
        raise UsageError(f"{name} must be whole numbers, none beyond {_LARGEST:,}")
    return array.astype(np.int64, copy=False)


def _distinct(values: Array) -> tuple[Array, Array]:
    """Return what `np.unique` does with `return_inverse`, but faster for close values."""
    import numpy as np

    if not values.size or (span := int(np.ptp(values)) + 1) > 4 * values.size:
        distinct, inverse = np.unique(values, return_inverse=True)
        return distinct, inverse
    offsets = values - values.min()
    seen = np.zeros(span, dtype=bool)
    seen[offsets] = True
    return np.flatnonzero(seen) + values.min(), (np.cumsum(seen) - 1)[offsets]


def _rungs(table: CombatTable, attack: Array, defense: Array) -> tuple[Array, Array]:
    """Return each attack's lower and upper column before shifts, as rungs of the ladder.

    The two differ only where a die must settle the ratio.
    """
    if isinstance(ladder := table.ladder, PointLadder):
        lower, upper = _by_points(table, ladder, attack, defense)
    else:
        lower, upper = _by_ratio(table, ladder, attack, defense)
    if table.shifts_off_the_table:
        return lower, upper
    return _on_the_table(table, lower), _on_the_table(table, upper)


def _by_points(
    table: CombatTable, ladder: PointLadder, attack: Array, defense: Array
) -> tuple[Array, Array]:
    import numpy as np

    if table.scale == "differential":
        quarters = 4 * (attack - defense)
    else:
        # A rung changes only at a whole or a half point, so one value stands for all between.
        quarters = 200 * attack // defense * 2 + (200 * attack % defense > 0)
    values, index = _distinct(quarters)
    found = [ladder.rungs_of(Fraction(value, 4), table.rounding) for value in values.tolist()]
    lower, upper = (np.array([rungs[end] for rungs in found], dtype=np.int64) for end in (0, -1))
    return lower[index], upper[index]


def _by_ratio(
    table: CombatTable, ladder: Ladder, attack: Array, defense: Array
) -> tuple[Array, Array]:
    import numpy as np

    lower = upper = _rounded_down(ladder, attack, defense)
    if table.rounding != "down":
        rungs, index = _distinct(lower)
        pairs = [(*ladder.ratio(rung), *ladder.ratio(rung + 1)) for rung in rungs.tolist()]
        p, q, r, s = np.array(pairs, dtype=np.int64).reshape(-1, 4).T
        if table.rounding == "up":
            raised = lower + (attack * q[index] > defense * p[index])
            return raised, raised
        # Between p:q and r:s, how far beyond midway, as measured on the stronger side.
        middle = (p * s + q * r)[index]
        beyond = np.where(
            attack >= defense,
            attack * (2 * q * s)[index] - defense * middle,
            attack * middle - defense * (2 * p * r)[index],
        )
        lower, upper = lower + (beyond > 0), lower + (beyond >= 0)
    return lower, upper


def _rounded_down(ladder: Ladder, attack: Array, defense: Array) -> Array:
    import numpy as np

    attained = sum(attack * ratio.defense >= defense * ratio.attack for ratio in ladder.ratios)
    # Off the table the odds are whole, and are counted from 1:1: 3:1 is 2, and 1:3 is -2.
    whole = np.where(attack >= defense, attack // defense - 1, defense // -attack + 1)
    under, over = (r.attack - r.defense for r in map(ladder.ratio, (-1, ladder.top + 1)))
    above = np.maximum(whole - over + 1, 0)
    rungs: Array = np.where(attained, attained - 1 + above, whole - under - 1)
    return rungs


def _on_the_table(table: CombatTable, rungs: Array) -> Array:
    import numpy as np

    def limited(ratio: Ratio) -> bool:
        return any(limit.covers(ratio) for limit in table.limits)

    distinct, index = _distinct(rungs)
    exempt = np.array([limited(table.ladder.ratio(rung)) for rung in distinct.tolist()], dtype=bool)
    held: Array = np.where(exempt, distinct, distinct.clip(0, table.ladder.top))[index]
    return held
