"""Who holds the places that can change hands, in a game of two sides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic

from hexwar.engine.steps import S
from hexwar.grid import Grid, Hex, HexSet
from hexwar.values import map_cache


class Control(ABC, Generic[S]):
    """A game's rule of control. A place stays with the side that held it last.

    One `side` has control markers: a frozenset of hexes in the state's field `marker`. Every
    other place is its enemy's. With `by_zones`, an undisputed zone of control holds a place too.
    """

    side: ClassVar[str]
    marker: ClassVar[str]
    by_zones: ClassVar[bool] = False

    @abstractmethod
    def places(self, state: S) -> HexSet:
        """The hexes that can change hands."""

    def taken(self, state: S, side: str, hex: Hex) -> S:
        """Whatever follows once a place has passed to a side."""
        return state

    def marked(self, state: S) -> HexSet:
        """The hexes that have a control marker."""
        return _hex_set(state.board.grid, getattr(state, self.marker))

    def mark(self, state: S, side: str, hexes: HexSet) -> S:
        """Store that some places are a side's."""
        old: frozenset[Hex] = getattr(state, self.marker)
        new = old.union(hexes) if side == self.side else old.difference(hexes)
        return state.replace(**{self.marker: new})

    def claimed(self, state: S, side: str) -> HexSet:
        """The hexes that a side's units hold by being where they are now."""
        if not self.by_zones:
            return state.occupied(side)
        enemy = state.enemy(side)
        return state.occupied(side) | (state.zoc(side) - state.zoc(enemy) - state.occupied(enemy))

    def held(self, state: S, side: str) -> HexSet:
        """The places that are a side's, marked yet or not: the answer to `State.controlled`."""
        places = self.places(state)
        kept = self.marked(state) - self.claimed(state, state.enemy(self.side))
        ours = places & (kept | self.claimed(state, self.side))
        return ours if state.game.checked_side(side) == self.side else places - ours

    def take(self, state: S, side: str, hexes: Iterable[str]) -> S:
        """Give a side any of these hexes that is marked as its enemy's place."""
        if not (places := self.places(state) & hexes):
            return state
        gained = places - self.marked(state) if side == self.side else places & self.marked(state)
        if gained:
            state = self.mark(state, side, gained)
        for hex in gained:
            state = self.taken(state, side, hex)
        return state

    def settle(self, state: S) -> S:
        """Give each side the places that it has `claimed`."""
        for side in state.game.sides:
            state = self.take(state, side, self.claimed(state, side))
        return state


@map_cache(64)
def _hex_set(grid: Grid, hexes: frozenset[Hex]) -> HexSet:
    return grid.set(hexes)
