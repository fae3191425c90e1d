"""The way by which `move` takes a unit to each place (R13.1)."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import chain

from hexwar.mechanics import Bar, Passage, Path
from hexwar.procedures import Route
from hexwar.rules import Refusal
from hexwar_noretreat.base.model.key import MAINLAND, SHEETS
from hexwar_noretreat.base.model.sides import ALLIED
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit


def eventful_sheets(state: BaseFields, unit: NoRetreatUnit) -> list[str]:
    """The maps on which a unit would alert the enemy (R13.6.9) or bring the armistice (R26.2.1)."""
    if unit.side != ALLIED:
        return []
    decisive = (
        not state.armistice
        and unit.place not in state.board.hexes(*MAINLAND)
        and state.ashore() + 1 >= state.figure("armistice landings")
    )
    return [s for s in SHEETS if s not in state.alerted or (decisive and s in MAINLAND)]


class UnitRoute(Route):
    """The cheapest ways that keep off the eventful maps, and then those that enter one.

    A way on to a new map allows for the defenders who will appear there. Until its move has
    `begun`, a unit that can move at all can go one hex at any cost.
    """

    def __init__(
        self, state: BaseFields, unit: NoRetreatUnit, points: Fraction | int, *, begun: bool = False
    ) -> None:
        here, board, passage = unit.place, state.board, state.passage(unit)
        one_hex = not begun and unit.counter.move > 0
        self._searches = [passage.reach(here, points)]
        self._exits = passage.exits(here) if one_hex else []
        sheets = [sheet for sheet in eventful_sheets(state, unit) if sheet in state.sheets]
        near = board.grid.set([*self._searches[0], *self._exits] if sheets else [])
        if touched := [sheet for sheet in sheets if near & board.hexes(sheet)]:
            eventful = board.hexes(*touched)
            keep_off = Bar("R13.6.9", "the unit keeps off that map", eventful)
            quiet = Passage(passage.costs, *passage.hindrances, keep_off)
            for sheet in touched:
                state = state if sheet in state.alerted else state.alert(sheet)
            defended = state.passage(unit)
            still_open = defended.exits(here)
            self._searches = [quiet.reach(here, points), defended.reach(here, points)]
            self._exits = [hex for hex in self._exits if hex not in eventful or hex in still_open]
        super().__init__(passage, here, points, one_hex=one_hex)

    def places(self) -> Iterable[str]:
        places = self._searches[0].ends()
        return places | dict.fromkeys(chain(*self._searches[1:], self._exits))

    def path(self, place: str) -> Path:
        paths = (search.path(place) for search in self._searches if place in search)
        return next(paths, (self.origin, place))

    def costs(self) -> dict[str, Fraction]:
        """What a move to each place spends. One hex that is too dear takes the allowance."""
        costs = dict.fromkeys(self._exits, Fraction(self.allowance))
        for search in reversed(self._searches):
            costs |= search
        return costs

    def refusal(self, place: str) -> Refusal:
        if place in self.reach or place in self.steps():
            return Refusal("R13.3", f"a new map's defenders will bar the way to {place}")
        return super().refusal(place)
