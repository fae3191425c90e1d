"""The cups from which Italians and forts draw their strength (R21.2, PB3.A, PB4.B)."""

from collections import Counter
from fractions import Fraction
from typing import TYPE_CHECKING

from hexwar.combat import D6
from hexwar_noretreat.base.units import ITALIAN, Kind, NoRetreatCounter, NoRetreatUnit

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


def cup_of(counter: NoRetreatCounter) -> str:
    """The counter's column of untried.csv; empty if it is never untried."""
    if counter.kind is Kind.FORT:
        return "fort"
    if counter.nation != ITALIAN:
        return ""
    return "field" if counter.strength > 1 else "coastal"


def left_in_cup(state: "BaseState", unit: NoRetreatUnit) -> list[int]:
    """The strengths that an untried unit could still draw, one for each counter.

    A full cup has as many counters as the game has such units, spread evenly over the chart's rows.
    """
    cup = cup_of(unit.counter)
    in_play = [other for other in state.units if cup_of(other.counter) == cup]
    in_box = (counter for counter in state.game.counters.values() if cup_of(counter) == cup)
    size = len({piece.id for piece in in_play} | {counter.id for counter in in_box})
    rows = (D6.faces[(2 * n + 1) * len(D6.faces) // (2 * size)] for n in range(size))
    full = Counter(state.true_strength(unit, row) for row in rows)
    return sorted((full - Counter(other.rolled for other in in_play)).elements())


def draw_chances(state: "BaseState", unit: NoRetreatUnit) -> dict[str, Fraction]:
    """A draw from the cup, as rows of the chart. The rows with one strength share its chance."""
    left = left_in_cup(state, unit)
    strengths = [state.true_strength(unit, row) for row in D6.faces]
    return {
        str(row): Fraction(left.count(strength), len(left) * strengths.count(strength))
        for row, strength in zip(D6.faces, strengths, strict=True)
        if strength in left
    }
