"""The steps that a unit may take in a move, a retreat or an advance (R13, R14.9, R14.10)."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from hexwar.board import Board, CostGraph
from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Close, Hindrance, Passage, Stop
from hexwar_noretreat.base.model.charts import MUD
from hexwar_noretreat.base.model.components import Components
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement.terrain import Mover


def move_passage(state: BaseFields, unit: NoRetreatUnit) -> Passage:
    """R13: a move ends in an enemy zone of control, and never steps from one to another."""
    zone = state.zoc(state.enemy(unit.side))
    stop, no_slip = _zone_hindrances(state.board, zone)
    return judge(state, unit, "R13.1", stop, enemy_places(state, unit), no_slip)


def judge(state: BaseFields, unit: NoRetreatUnit, rule: str, *further: Hindrance) -> Passage:
    """The terrain costs and the bans that hold for every step, with some further ones."""
    game, road_hexes = state.game, 1 if state.weather == MUD else state.figure("road hexes")
    return Passage.shared(
        _costs(game, game.cost_rules, state.board, road_hexes if state.uses_roads(unit) else 0),
        Bar("R13.1", "the enemy holds that hex", state.occupied(state.enemy(unit.side))),
        Bar("R7.3", "that map is not in play", state.off_limits),
        *further,
        rule=rule,
    )


def enemy_places(state: BaseFields, unit: NoRetreatUnit) -> Stop:
    """R2.11: the places that a unit may enter, but not pass through."""
    held = state.possessions(state.enemy(unit.side))
    return Stop("R2.11", "an enemy town, port or marker ends the move", held)


@lru_cache(maxsize=16)
def _zone_hindrances(board: Board, zone: HexSet) -> tuple[Stop, Close]:
    slips = board.grid.crossings.out_of(zone).into(zone)
    return (
        Stop("R13.3", "an enemy zone of control ends the move", zone),
        Close("R13.3", "no unit steps from one enemy zone hex to another", slips),
    )


@lru_cache(maxsize=16)
def _costs(game: Components[Any], cost_rules: object, board: Board, road_hexes: int) -> CostGraph:
    """A point buys `road_hexes` of road; with 0, roads are no help.

    The `cost_rules` are part of the key only: two variants of one name may differ in them.
    """
    road = Fraction(1, road_hexes) if road_hexes else None
    return game.costs(board, Mover(tuple(game.charts.costs.items()), road))
