"""Who holds the places that can change hands, in a game of two sides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic

from hexwar.engine.steps import S
from hexwar.grid import Grid, Hex, HexSet
from hexwar.values import map_cache


class Control(ABC, Generic[S]):
    """A game's rule for who controls a place, such as a town: the side that held it last.

    Attributes:
        side: The one side whose control is marked. Every unmarked place is its enemy's.
        marker: The name of the state's field that holds that side's hexes, as a frozenset.
        by_zones: Whether an undisputed zone of control takes a place, as a unit does.
    """

    side: ClassVar[str]
    marker: ClassVar[str]
    by_zones: ClassVar[bool] = False

    @abstractmethod
    def places(self, state: S) -> HexSet:
        """Return the hexes that can change hands."""

    def taken(self, state: S, side: str, hex: Hex) -> S:
        """Do whatever follows when a side takes a place; by default, nothing."""
        return state

    def marked(self, state: S) -> HexSet:
        """Return the hexes that have a control marker."""
        return _hex_set(state.board.grid, getattr(state, self.marker))

    def mark(self, state: S, side: str, hexes: HexSet) -> S:
        """Mark some places as a side's."""
        old: frozenset[Hex] = getattr(state, self.marker)
        new = old.union(hexes) if side == self.side else old.difference(hexes)
        return state.replace(**{self.marker: new})

    def claimed(self, state: S, side: str) -> HexSet:
        """Return the hexes that a side's units control from where they stand now."""
        if not self.by_zones:
            return state.occupied(side)
        own, enemy = state.occupied(side), state.enemy(side)
        disputed = state.zoc(enemy).mask | state.occupied(enemy).mask
        return HexSet(own.grid, own.mask | state.zoc(side).mask & ~disputed)

    def held(self, state: S, side: str) -> HexSet:
        """Return the places that a side controls, marked yet or not, for `State.controlled`."""
        places = self.places(state)
        kept = self.marked(state).mask & ~self.claimed(state, state.enemy(self.side)).mask
        ours = kept | self.claimed(state, self.side).mask
        own = state.game.checked_side(side) == self.side
        return HexSet(places.grid, places.mask & (ours if own else ~ours))

    def take(self, state: S, side: str, hexes: Iterable[str]) -> S:
        """Give a side those of these hexes that are places and are marked as its enemy's."""
        if not (places := self.places(state) & hexes):
            return state
        gained = places - self.marked(state) if side == self.side else places & self.marked(state)
        if gained:
            state = self.mark(state, side, gained)
        for hex in gained:
            state = self.taken(state, side, hex)
        return state

    def settle(self, state: S) -> S:
        """Give each side the places that its units control from where they stand now."""
        for side in state.game.sides:
            state = self.take(state, side, self.claimed(state, side))
        return state


@map_cache(64)
def _hex_set(grid: Grid, hexes: frozenset[Hex]) -> HexSet:
    return grid.set(hexes)
