"""Overlays to draw on a map: reach, zones and bonds, supply, threats, and any figure by hex."""

from collections.abc import Iterable, Mapping
from math import isfinite
from typing import Any, SupportsFloat, TypeAlias

from hexwar import analysis
from hexwar.engine import State, View
from hexwar.errors import UsageError, WrongType
from hexwar.grid import Hex
from hexwar.pieces import Unit
from hexwar.render.shading import Lines, Overlay, Rings, Tint
from hexwar.values import several

__all__ = ["Overlay", "heat", "highlight", "reach", "supply", "threats", "zones"]

Situation: TypeAlias = State[Any, Any] | View

_SIDE_COLOURS = ("#6a1fe0", "#e8261c", "#00897b", "#0b5fd0")
_NEAR_TO_FAR = ("#d81bb0", "#f9cdf3")
_LOW_TO_HIGH = ("#fff04d", "#ff7a1a", "#b3005e")
_SUPPLIED, _SUPPLY_LINE, _CUT_OFF = "#3fd07a", "#00602e", "#e00000"
_PICKED, _PICKED_EDGE = "#ffb000", "#c43c00"
_SHADES = 9


def reach(situation: Situation, unit: Unit | str) -> Overlay:
    """Shade the hexes where a unit could end its move, and print the cost of each."""
    state = _known(situation)
    mover = state.unit(unit)
    costs = {hex: cost for hex, cost in state.reach(mover).items() if hex in state.board.grid}
    start = Rings(mover.id, _NEAR_TO_FAR[0], (mover.hex,) if mover.hex else ())
    title = f"Reach of {mover.id}, in movement points{'' if costs else ': no hex'}"
    return _graded(title, costs, _NEAR_TO_FAR)._replace(rings=(start,))


def zones(situation: Situation, side: str) -> Overlay:
    """Shade a side's zones of control, and draw its bonds if the game has them."""
    state = _known(situation)
    order = state.game.sides.index(state.game.checked_side(side))
    colour = _SIDE_COLOURS[order % len(_SIDE_COLOURS)]
    zone = Tint("zone of control", colour, tuple(state.zoc(side)), 0.3)
    bonds = state.bonds(side).each
    courses = tuple(_course(state, bond.ends, bond.between) for bond in bonds)
    return Overlay(f"Zones: {side}", tints=(zone,), lines=(Lines("bond", colour, courses, 7),))


def supply(situation: Situation, side: str) -> Overlay:
    """Shade the hexes where a side is in supply, and draw each stack's line of supply.

    A stack that has no line is ringed in red.
    """
    state = _known(situation)
    traced = state.supply(state.game.checked_side(side))
    paths = {hex: traced.path(hex) for hex in state.occupied(side)}
    lines = tuple(tuple((hex,) for hex in path) for path in paths.values() if path)
    return Overlay(
        f"Supply: {side}",
        tints=(Tint("in supply", _SUPPLIED, tuple(traced.hexes & state.board.land), 0.4),),
        lines=(Lines("supply line", _SUPPLY_LINE, lines, 4),),
        rings=(
            Rings("source", _SUPPLY_LINE, tuple(traced.policy.sources & traced.hexes)),
            Rings("no line", _CUT_OFF, tuple(hex for hex, path in paths.items() if not path)),
        ),
    )


def threats(situation: Situation, side: str) -> Overlay:
    """Shade a side's hexes that are in danger, and print the percent chance of losing each.

    Lines show the units that make the worst attack.
    """
    state, found = _known(situation), analysis.threats(situation, side)
    percents = {hex: round(100 * threat.chance) for hex, threat in found.items()}
    title = f"Threats to {side}: {'% chance of losing the hex' if found else 'none'}"
    courses = tuple(
        tuple((place,) for place in dict.fromkeys(stops) if place in state.board.grid)
        for worst in list(found.values())[:1]
        for unit in state.units.each(worst.attackers)
        for stops in [(unit.place, worst.moves.get(unit.id, unit.place), worst.hex)]
    )
    lines = (Lines("the worst threat", _CUT_OFF, courses, 4),) if found else ()
    return _graded(title, percents, _LOW_TO_HIGH)._replace(lines=lines)


def heat(figures: Mapping[Hex, SupportsFloat], title: str = "Heat map") -> Overlay:
    """Print a number in each of some hexes, and shade them from the lowest to the highest.

    Raises `UsageError` if a figure is not a finite number.
    """
    return _graded(title, figures, _LOW_TO_HIGH)


def highlight(hexes: Iterable[Hex], title: str, meaning: str) -> Overlay:
    """Mark some hexes with a colour and a border.

    Args:
        hexes: The hexes to mark.
        title: The heading of the overlay's key.
        meaning: What the key says of a marked hex.
    """
    picked = tuple(several(hexes))
    wash, border = Tint("", _PICKED, picked, 0.6), Rings(meaning, _PICKED_EDGE, picked)
    return Overlay(title, tints=(wash,), rings=(border,))


def _known(situation: Situation) -> State[Any, Any]:
    if not isinstance(situation, State | View):
        raise WrongType(f"expected a State or a View, not {situation!r}")
    return situation.known if isinstance(situation, View) else situation


def _course(
    state: State[Any, Any], ends: tuple[str, str], between: tuple[Hex, ...]
) -> tuple[tuple[Hex, ...], ...]:
    """Return the stops of a bond's line. An end that is in a box off the map is left out."""
    first, last = ((end,) for end in ends)
    stops = (first, between, last)
    return tuple(stop for stop in stops if stop[0] in state.board.grid)


def _graded(title: str, figures: Mapping[Hex, SupportsFloat], ramp: tuple[str, ...]) -> Overlay:
    values = {hex: _finite(hex, figure) for hex, figure in figures.items()}
    low, high = min(values.values(), default=0), max(values.values(), default=0)
    shades: dict[int, list[Hex]] = {}
    for hex, value in values.items():
        part = (value / 2 - low / 2) / (high / 2 - low / 2) if high > low else 1
        shades.setdefault(round(part * (_SHADES - 1)), []).append(hex)
    named = {0: _as_text(low), _SHADES - 1: _as_text(high)}
    tints = tuple(
        Tint(named.get(shade, ""), _blend(ramp, shade / (_SHADES - 1)), tuple(hexes), 0.62)
        for shade, hexes in sorted(shades.items())
    )
    return Overlay(title, tints, labels=tuple((hex, _as_text(n)) for hex, n in values.items()))


def _finite(hex: Hex, figure: SupportsFloat) -> float:
    try:
        if isfinite(value := float(figure)):
            return value
    except (TypeError, ValueError, OverflowError):
        pass
    raise UsageError(f"the figure for {hex} must be a finite number, not {figure!r}")


def _as_text(value: float) -> str:
    return f"{value:.0f}" if 100 <= abs(value) < 1e6 else f"{value + 0:.3g}"


def _blend(ramp: tuple[str, ...], part: float) -> str:
    along = part * (len(ramp) - 1)
    leg = min(int(along), len(ramp) - 2)
    start, end = (bytes.fromhex(colour[1:]) for colour in ramp[leg : leg + 2])
    mixed = (round(a + (b - a) * (along - leg)) for a, b in zip(start, end, strict=True))
    return f"#{bytes(mixed).hex()}"
