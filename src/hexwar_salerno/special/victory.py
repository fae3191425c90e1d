"""Victory points and the victory check (23.0, S1.2, S2.4)."""

from hexwar.engine import Result
from hexwar_salerno.logistics import supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, GERMAN, LOST, Kind, SalernoUnit

_AUTOMATIC_MARGIN = 5
_EXIT_STRENGTH = 6


def victory_points(state: SalernoFields, campaign_end: bool = False) -> int:
    """The Allies' points now, or as they count at the end of the campaign."""
    lines, held = supply.trace(state, ALLIED), state.controlled(ALLIED)
    points = state.game.net_bonus(ALLIED)
    for hex, worth in state.board.objectives.items():
        if hex in lines if hex in held else campaign_end and supply.isolated(state, GERMAN, hex):
            points += worth
    for name, area in state.board.areas.items():  # 23.1.4
        through = [
            unit.values.attack
            for unit in state.units.at(name)
            if unit.side == ALLIED and not unit.counter.eighth_army
        ]
        gates = (lines.hexes - lines.policy.barred) & state.board.boxes[name].touches
        if len(through) > 1 and sum(through) >= _EXIT_STRENGTH and gates:
            points += area.victory_points
    lost = (unit for box in LOST for unit in state.units.at(box))
    return points + sum(_worth(unit, campaign_end) for unit in lost)


def _worth(lost: SalernoUnit, campaign_end: bool) -> int:
    """23.1.2, 23.1.3: what a unit's loss does to the Allies' points."""
    if lost.side == GERMAN:
        return int(lost.counter.asu)
    regiment = lost.kind in (Kind.AIRBORNE, Kind.GLIDER) and lost.counter.steps > 1
    return -(regiment or lost.counter.asu or (lost.kind is Kind.BEACHHEAD and not campaign_end))


def check_victory(state: SalernoFields) -> SalernoFields:
    """End the game on its last turn, or if a side is far from the turn's benchmark."""
    scenario = state.rules
    last = state.turn >= scenario.last_turn
    points = victory_points(state, campaign_end=last and scenario.campaign)
    state = state.log("23.1.1", f"the Allies have {points} victory points")
    if last:
        winner = ALLIED if points >= scenario.points_to_win else GERMAN
        return state.finish("S2.4" if scenario.campaign else "S1.2", Result(winner))
    benchmark = state.game.charts.turn(state.turn).benchmark
    if benchmark is not None and abs(points - benchmark) >= _AUTOMATIC_MARGIN:
        winner = ALLIED if points > benchmark else GERMAN
        return state.finish("23.2", Result(winner, "automatic victory"))
    return state
