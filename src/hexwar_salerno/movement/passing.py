"""What a stack changes just by passing through a hex (13.3.2, 16.3.4, 19.2)."""

from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED
from hexwar_salerno.movement.control import release_zones
from hexwar_salerno.movement.zones import beside, front


class Passing:
    """Tells a side's paths apart by the enemies that they alarm and the `prizes` that they take."""

    def __init__(self, state: SalernoFields, side: str) -> None:
        self._grid = grid = state.board.grid
        self.prizes = state.controlled(state.enemy(side))
        fleeing = front(state, state.enemy(side)).fleeing
        self._alarms = {hex: beside(state, grid.set([hex])) for hex in fleeing}
        if side == ALLIED:
            self._alarms |= {unit.place: zone for unit, zone in release_zones(state)}

    def alarmed(self, path: Path) -> frozenset[Hex]:
        """The hexes of the enemy stacks that a path sets fleeing, or releases."""
        return frozenset(hex for hex, zone in self._alarms.items() if not zone.isdisjoint(path[1:]))

    def taken(self, path: Path) -> frozenset[Hex]:
        """The enemy's ports, cities and objectives that a path passes through or ends in."""
        return frozenset(place for place in path[1:] if place in self.prizes)

    def effects(self, path: Path) -> tuple[frozenset[Hex], frozenset[Hex]]:
        """A value that is equal for two paths if they alarm and take the same."""
        return self.alarmed(path), self.taken(path)

    def alarms_short_of(self, end: str) -> HexSet:
        """The hexes that would alarm an enemy whom `end` itself leaves alone."""
        alarms = self._grid.nowhere
        for zone in self._alarms.values():
            if end not in zone:
                alarms |= zone
        return alarms
