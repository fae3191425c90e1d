"""Hints for the planner: a second invasion for the Allies, and a way out for the Axis."""

from hexwar.engine import Action
from hexwar.engine.verbs import CHOOSE, PLACE
from hexwar.grid import Hex
from hexwar_sicily.logistics.naval import SAIL
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, ALLIED, AXIS, INVASION, Nation, SicilyUnit
from hexwar_sicily.special.evacuation import EVACUATE, EVACUATING
from hexwar_sicily.special.follow_up import STAGE, Staging
from hexwar_sicily.special.invasion import LAND
from hexwar_sicily.special.plans import LEAD_TIME, PLAN, SCHEDULE, ahead
from hexwar_sicily.special.victory import goals

_TURNS_ASHORE = 2
_FIRST = 20
_MESSINA, _SHORE = 6, 0.6
_REDOUBT, _OUTLYING = 13, 0.15
_DOOMED_ODDS = 4


def stakes(state: SicilyFields, side: str) -> dict[Hex, float]:
    """Messina counts with its bonus. Where the Axis can spare the rest, it falls back on Etna."""
    worth: dict[Hex, float] = dict(goals(state, AXIS))
    messina, grid = state.board.messina, state.board.grid
    if state.rules.calabria and messina in worth:
        worth[messina] += _MESSINA
        if side == AXIS:
            far = [hex for hex in worth if grid.distance(hex, messina) > _REDOUBT]
            worth |= {hex: worth[hex] * _OUTLYING for hex in far}
    for unit in state.units.on_map(side):
        if unit.shore and not unit.target:  # If it is beaten, it is mostly evacuated (PB4.4.3).
            worth[unit.place] = worth.get(unit.place, 0) + _SHORE
    return worth


def invasion_merit(state: SicilyFields, action: Action) -> float | None:
    """Late in the game, land the British reinforcements on Calabria's farthest beaches."""
    verb, target = action
    if not state.rules.secondary:
        return None
    operation, turn = state.rules.secondary[-1], state.rules.last_turn - _TURNS_ASHORE
    if action == SCHEDULE(str(turn)) and state.turn == turn - LEAD_TIME and not ahead(state):
        return _FIRST
    if action == PLAN(operation) and state.turn > 1:
        return _FIRST
    if action == PLACE(INVASION) and isinstance(state.step, Staging):
        return _FIRST
    if verb in (LAND, SAIL, STAGE) and (unit := state.unit(target)) in _expedition(state):
        if verb == STAGE:
            return 1 if unit.box == AFRICA else -1
        if operation in state.operations:
            return _FIRST if verb == LAND else -1
        return None if operation in state.launched else -1
    return None


def _expedition(state: SicilyFields) -> list[SicilyUnit]:
    """One nation's troops, and a beach unit that the first invasion spares (13.1.3, 13.2.2)."""
    british = [unit for unit in state.units.of(ALLIED) if unit.command is Nation.BRITISH]
    beaches = [unit for unit in british if unit.shore and unit.counter.capacity]
    return beaches[-1:] + [unit for unit in british if unit.id in state.rules.arrivals]


def evacuation_merit(state: SicilyFields, action: Action) -> float | None:
    """Once Messina cannot be held, save the Germans: a step that is cut off scores (PB4.4.5)."""
    if state.player != state.seat_of(AXIS):
        return None
    if action == CHOOSE(EVACUATING):
        return 1 if _doomed(state, state.board.messina) else -1
    if action.verb == EVACUATE:
        unit = state.unit(action.target)
        needed = unit.place in state.board.objectives and not _doomed(state, unit.place)
        return 1 + unit.steps if unit.nation is Nation.GERMAN and not needed else -1
    return None


def _doomed(state: SicilyFields, hex: Hex) -> bool:
    """Whether the Allies hold a hex, or stand beside it in overwhelming strength."""
    near = state.board.grid.within(hex, 1)
    attack = sum(unit.values.attack for unit in state.units.on_map(ALLIED) if unit.hex in near)
    defense = sum(unit.values.defense for unit in state.units.at(hex))
    return hex in state.controlled(ALLIED) or attack > _DOOMED_ODDS * defense
