"""Estimates drawn with their intervals, by matplotlib."""

from collections.abc import Hashable, Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from hexwar.errors import MissingExtra
from hexwar.simulation.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_GAP_BETWEEN_SERIES = 0.08


def plot(
    series: Mapping[str, Mapping[Any, Estimate]], ax: "Axes | None", *, x: str = "", y: str
) -> "Axes":
    """Draw each series: as a curve in a band if its keys are numbers, or else as dots with bars."""
    ax = ax or _new_axes()
    keys = list(dict.fromkeys(key for points in series.values() for key in points))
    numeric = all(isinstance(key, Real) for key in keys)
    marks: list[Any] = []
    for n, points in enumerate(series.values()):
        own = sorted(points) if numeric else list(points)
        values = [points[key].value for key in own]
        lows, highs = ([_ends(points[key])[end] for key in own] for end in (0, 1))
        aside = (n - (len(series) - 1) / 2) * _GAP_BETWEEN_SERIES
        places = own if numeric else [keys.index(key) + aside for key in own]
        marks += ax.plot(places, values, "o-" if numeric else "o")
        if numeric:
            ax.fill_between(places, lows, highs, color=marks[-1].get_color(), alpha=0.15, lw=0)
        else:
            ax.vlines(places, lows, highs, color=marks[-1].get_color())
    ax.set_xticks(keys if numeric else range(len(keys)), [_as_text(key) for key in keys])
    if not numeric:
        ax.set_xlim(-0.5, max(len(keys), 1) - 0.5)
        ax.tick_params("x", labelrotation=45 if len(keys) > 6 else 0)
    ax.set(xlabel=x, ylabel=y)
    ax.legend(marks, [_as_text(name) for name in series])
    return ax


def plot_rates(series: Mapping[str, Mapping[Any, Estimate]], ax: "Axes | None") -> "Axes":
    """Draw as `plot` does, on a scale from 0 to 100%."""
    ax = plot(series, ax, y="share of games, with 95% intervals")
    ax.set_ylim(-0.02, 1.02)
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.axhline(0.5, color="grey", linewidth=0.5)
    return ax


def _new_axes() -> "Axes":
    try:
        from matplotlib import pyplot
    except ImportError:
        raise MissingExtra("a plot needs the `plots` extra: pip install matplotlib") from None
    return pyplot.subplots(layout="constrained")[1]


def _ends(estimate: Estimate) -> tuple[float, float]:
    value, low, high, _ = estimate
    return (value, value) if low is None or high is None else (low, high)


def _as_text(label: Hashable) -> str:
    return str(label).replace("$", r"\$")  # Between dollar signs, matplotlib reads a formula.
