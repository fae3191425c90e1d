"""What entering a hex does to it: control, beachheads, strongpoints (PB2.82, 9.2, 19.43)."""

from collections.abc import Iterable, Sequence

from hexwar.combat import Chart
from hexwar.engine import facts
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar.procedures import Control
from hexwar.values import map_cache
from hexwar_june6.logistics.supply import sources
from hexwar_june6.model.places import CHERBOURG, June6Board
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit
from hexwar_june6.special.scenarios import in_play


@map_cache(64)
def objective_hexes(board: June6Board, chart: Chart) -> dict[str, HexSet]:
    """The hexes of each place on the victory point chart."""
    return {name: board.named(name) for name in chart.rows if board.named(name)}


@map_cache(64)
def _notable(board: June6Board, chart: Chart) -> frozenset[Hex]:
    groups = (*objective_hexes(board, chart).values(), *board.beaches.values())
    return frozenset(hex for hexes in (*groups, board.hexes("strongpoint")) for hex in hexes)


class June6Control(Control[June6Fields]):
    """The Allies mark the objective, beach and strongpoint hexes that they take."""

    side = ALLIED
    marker = "allied_control"

    def places(self, state: June6Fields) -> HexSet:
        return in_play(state) & _notable(state.board, state.game.charts.victory)


CONTROL = June6Control()


def fortified(state: June6Fields, hex: Hex) -> bool:
    """Whether a printed strongpoint still stands in a hex."""
    return hex in state.board.hexes("strongpoint") and hex not in state.razed


def occupy(state: June6Fields, hex: Hex, *units: June6Unit) -> June6Fields:
    """Let some friends take a hex."""
    for unit in units:
        if unit.side == ALLIED and hex in state.delay_points:
            state = remove_delay_point(state, hex, "19.12")
        if hex in _notable(state.board, state.game.charts.victory):
            state = _take(state, unit, hex) if unit.side == ALLIED else _retake(state, hex)
    return state


def traverse(state: June6Fields, units: Sequence[June6Unit], hexes: Iterable[Hex]) -> June6Fields:
    """Let units pass through some hexes. A German takes a hex back only by stopping in it."""
    for hex in hexes if units[0].side == ALLIED else ():
        state = occupy(state, hex, *units)
    return state


def prizes(state: June6Fields, unit: June6Unit, hexes: Iterable[Hex]) -> set[Hex]:
    """Those of some hexes in which a unit would gain something by passing through."""
    if unit.side != ALLIED:
        return set()

    def marks(state: June6Fields) -> tuple[frozenset[str], ...]:
        return state.delay_points, state.allied_control, state.razed, state.beachheads

    marked = _notable(state.board, state.game.charts.victory) | state.delay_points
    return {h for h in marked.intersection(hexes) if marks(occupy(state, h, unit)) != marks(state)}


def enter(state: June6Fields, hex: Hex, *units: June6Unit) -> June6Fields:
    """Put units in a hex, and let them take it."""
    return occupy(state.put(hex, *units), hex, *units)


def halt(state: June6Fields, units: Sequence[June6Unit], path: Path) -> June6Fields:
    """Take units along the path of a retreat or an advance, and let them take its last hex."""
    return occupy(state.relocate(units, path), path[-1], *units)


def remove_delay_point(state: June6Fields, hex: Hex, rule: str) -> June6Fields:
    """Take a delay point off the map for good."""
    state = state.replace(delay_points=state.delay_points - {hex})
    return state.log(rule, f"the delay point in {hex} is removed")


def _take(state: June6Fields, unit: June6Unit, hex: Hex) -> June6Fields:
    state = CONTROL.mark(state, ALLIED, state.board.grid.set([hex]))
    if not unit.counter.support:
        if fortified(state, hex):
            state = state.replace(razed=state.razed | {hex})
            state = state.log("19.43", f"the strongpoint in {hex} is destroyed")
        if hex not in state.razed and hex in sources(state, ALLIED):
            state = state.replace(beachheads=state.beachheads | {hex})
    name = state.board.town(hex)
    if name == CHERBOURG:
        state = state.replace(cherbourg_breached=True)
    place = objective_hexes(state.board, state.game.charts.victory).get(name)
    if place and name not in state.captured and not place - state.allied_control:
        state = state.replace(captured=state.captured.set(name, state.turn))
        state = state.log("PB2.82", f"the Allies take {name}", facts.control(ALLIED, place))
    return state


def _retake(state: June6Fields, hex: Hex) -> June6Fields:
    if hex in state.beachheads:
        state = state.replace(beachheads=state.beachheads - {hex}, razed=state.razed | {hex})
        state = state.log("9.2", f"the beach at {hex} loses its defenders for good")
    if (name := state.board.town(hex)) in state.captured:
        state = state.replace(captured=state.captured.without(name))
        state = state.log("PB2.82", f"the Germans retake {name}", facts.control(GERMAN, [hex]))
    return CONTROL.mark(state, GERMAN, state.board.grid.set([hex]))
