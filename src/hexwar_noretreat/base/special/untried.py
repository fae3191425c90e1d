"""The cups from which Italians and forts draw their strength (R21.2, PB3.A, PB4.B)."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from attrs import frozen

from hexwar.combat import D6
from hexwar.engine import Roll
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit


def left_in_cup(state: BaseFields, unit: NoRetreatUnit) -> list[int]:
    """The strengths that an untried unit could still draw, one for each counter.

    A full cup has as many counters as the game has such units, spread evenly over the chart's rows.
    """
    cup = unit.counter.cup
    in_play = [other for other in state.units if other.counter.cup == cup]
    in_box = (counter for counter in state.game.counters.values() if counter.cup == cup)
    size = len({piece.id for piece in in_play} | {counter.id for counter in in_box})
    rows = (D6.faces[(2 * n + 1) * len(D6.faces) // (2 * size)] for n in range(size))
    full = Counter(state.true_strength(unit, row) for row in rows)
    return sorted((full - Counter(other.rolled for other in in_play)).elements())


def _tried(state: BaseFields, unit: str, strength: int) -> BaseFields:
    state = state.update(unit, rolled=strength, hidden=False)
    return state.log("R21.2", f"{unit} has a strength of {strength}", reveals=True)


def reveal(state: BaseFields, unit: str) -> BaseFields:
    """R21.2: show an untried unit's strength, or draw it if nobody knows it yet."""
    known = state.unit(unit).rolled
    return _tried(state, unit, known) if known else state.push(DrawStrength(unit))


@frozen
class DrawStrength(Roll[BaseFields]):
    """A draw from the cup, as rows of the chart. The rows with one strength share its chance."""

    rule, prompt = "R21.2", "draw an untried unit's strength, as a row of its chart"
    unit: str

    def outcomes(self, state: BaseFields) -> Mapping[str, Fraction]:
        unit = state.unit(self.unit)
        left = left_in_cup(state, unit)
        strengths = [state.true_strength(unit, row) for row in D6.faces]
        return {
            str(row): Fraction(left.count(strength), len(left) * strengths.count(strength))
            for row, strength in zip(D6.faces, strengths, strict=True)
            if strength in left
        }

    def rolled(self, state: BaseFields, roll: int) -> BaseFields:
        return _tried(state, self.unit, state.true_strength(state.unit(self.unit), roll))
