"""The way by which `move` takes a unit to each place (R13.1)."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from hexwar.mechanics import Bar, Passage, Path, Reach
from hexwar_noretreat.base.units import ALLIED, NoRetreatUnit
from hexwar_noretreat.key import MAINLAND, SHEETS

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


def eventful_sheets(state: "BaseState", unit: NoRetreatUnit) -> list[str]:
    """The maps on which a unit would alert the enemy (R13.6.9) or bring the armistice (R26.2.1)."""
    if unit.side != ALLIED:
        return []
    decisive = (
        not state.armistice
        and unit.place not in state.board.hexes(*MAINLAND)
        and state.ashore() + 1 >= state.figure("armistice landings")
    )
    return [s for s in SHEETS if s not in state.alerted or (decisive and s in MAINLAND)]


class Routes(NamedTuple):
    """Some searches from `origin`, the preferred one first, and the hexes one step away."""

    origin: str
    searches: tuple[Reach, ...]
    exits: list[str]

    def places(self, *, begun: bool) -> list[str]:
        """Where the move can end. Until it has `begun`, it can go one hex at any cost."""
        found = [place for search in self.searches for place in search]
        return list(dict.fromkeys(found if begun else [*found, *self.exits]))

    def costs(self, allowance: Fraction) -> dict[str, Fraction]:
        """What a whole move to each place spends. One hex that is too dear takes the allowance."""
        costs = dict.fromkeys(self.exits, allowance)
        for search in reversed(self.searches):
            costs |= search
        return costs

    def path(self, place: str) -> Path | None:
        """The way to a place, or None if there is none."""
        for search in self.searches:
            if place in search:
                return search.path(place)
        return (self.origin, place) if place in self.exits else None


def routes(state: "BaseState", unit: NoRetreatUnit, points: Fraction) -> Routes:
    """The cheapest ways that keep off the eventful maps, and then those that enter one.

    A way on to a new map allows for the defenders who will appear there.
    """
    here, board, passage = unit.place, state.board, state.passage(unit)
    reach, exits = passage.reach(here, points), passage.exits(here) if unit.counter.move else []
    sheets = eventful_sheets(state, unit)
    near = board.grid.set([*reach, *exits] if sheets else [])
    touched = [sheet for sheet in sheets if near & board.hexes(sheet)]
    if not touched:
        return Routes(here, (reach,), exits)
    eventful = board.hexes(*touched)
    keep_off = Bar("R13.6.9", "the unit keeps off that map", eventful)
    quiet = Passage(passage.costs, *passage.hindrances, keep_off)
    for sheet in touched:
        state = state if sheet in state.alerted else state.alert(sheet)
    defended = state.passage(unit)
    still_open = defended.exits(here)
    return Routes(
        here,
        (quiet.reach(here, points), defended.reach(here, points)),
        [hex for hex in exits if hex not in eventful or hex in still_open],
    )
