"""What a stack changes just by passing through a hex (13.3.2, 16.3.4, 19.2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Path
from hexwar_salerno.control import controlled, release_zones
from hexwar_salerno.units import ALLIED, ENEMY
from hexwar_salerno.zones import beside, front

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


class Wake:
    """Tells a side's paths apart by the enemies that they stir and the `prizes` that they take."""

    def __init__(self, state: SalernoState, side: str) -> None:
        self._grid = grid = state.board.grid
        self.prizes = controlled(state, ENEMY[side])
        fleeing = front(state, ENEMY[side]).fleeing
        self._alarms = {hex: beside(state, grid.set([hex])) for hex in fleeing}
        if side == ALLIED:
            self._alarms |= {unit.place: zone for unit, zone in release_zones(state)}

    def stirred(self, path: Path) -> frozenset[Hex]:
        """The hexes of the enemy stacks that a path sets fleeing, or releases."""
        return frozenset(hex for hex, zone in self._alarms.items() if not zone.isdisjoint(path[1:]))

    def taken(self, path: Path) -> frozenset[Hex]:
        """The enemy's ports, cities and objectives that a path passes through or ends in."""
        return frozenset(place for place in path[1:] if place in self.prizes)

    def effects(self, path: Path) -> tuple[frozenset[Hex], frozenset[Hex]]:
        """A value that is equal for two paths if they stir and take the same."""
        return self.stirred(path), self.taken(path)

    def alarms_short_of(self, end: str) -> HexSet:
        """The hexes that would stir an enemy whom `end` itself leaves alone."""
        return self._grid.set(h for zone in self._alarms.values() if end not in zone for h in zone)
