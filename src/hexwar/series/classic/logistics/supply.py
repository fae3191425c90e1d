"""Lines of supply, and the phase that marks the units that have none."""

from hexwar.engine import facts
from hexwar.grid import Crossings
from hexwar.mechanics import Supply, SupplyPolicy
from hexwar.procedures import lose_step
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.movement.routes import terrain_costs
from hexwar.series.classic.movement.zones import hostile_zone


def trace(state: Fields, side: str) -> Supply:
    """Return where a side can trace supply. One that has no sources has it everywhere."""
    rules, board, enemy = state.settings.supply, state.board, state.enemy(side)
    sources = state.rules.sources.get(side) or rules.sources.get(side)
    if not sources:
        nowhere, no_roads = board.grid.nowhere, Crossings(board.grid)
        return SupplyPolicy(
            sources=board.land, overland=(), length=0, roads=no_roads, barred=nowhere
        ).shared()
    bonds = state.bonds(enemy)
    barred = state.occupied(enemy) | bonds.hexes
    if rules.zones_block:
        barred |= hostile_zone(state, side, "supply")
    ground = terrain_costs(state, rules.traced_as or state.settings.classes[0]).crossings
    length = state.conditions.supply_length
    return SupplyPolicy(
        sources=state.area(sources),
        overland=((ground - bonds.crossings, 1),),
        length=rules.length if length is None else length,
        roads=board.crossings(*rules.roads) - bonds.crossings,
        barred=barred,
    ).shared()


def check_supply(state: Fields) -> Fields:
    """Mark each of the phasing side's units as in supply or not, and take the losses of those out.

    All are judged before any is lost.
    """
    rules, lines = state.settings.supply, state.supply(state.side)
    for unit in state.units.on_map(state.side):
        supplied = unit.hex in lines
        if supplied != unit.supplied:
            text = f"{unit.id} is {'back in' if supplied else 'out of'} supply"
            state = state.update(unit, supplied=supplied)
            state = state.log(rules.cite(), text, facts.note([unit]))
        starves = rules.attrition == "at once" or (
            rules.attrition == "second time" and not unit.supplied
        )
        if starves and not supplied:
            state = lose_step(state, unit, rules.cite("attrition"))
    return state
