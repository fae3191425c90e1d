"""Putting a unit on the map by fiat."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import frozen

from hexwar.engine import Decision, Offer, verbs
from hexwar.grid import Hex, HexSet
from hexwar_june6 import control
from hexwar_june6.scenario import playing_area
from hexwar_june6.terrain import halt_refusal
from hexwar_june6.units import ENEMY, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

_MOST_HEXES_LISTED = 300


def room(state: June6State, unit: June6Unit, hexes: HexSet) -> HexSet:
    """Those of some hexes in which a unit could be put."""
    free = hexes & state.board.land & playing_area(state, unit).hexes
    free -= defended(state, ENEMY[unit.side])
    doubtful = free if state.board.fortress & free else free & state.occupied(unit.side)
    return free - [hex for hex in doubtful if halt_refusal(state, hex, unit)]


def hex_offer(
    state: June6State,
    hexes: HexSet,
    row: str,
    place: Callable[[June6State, Hex], June6State],
    narrow: Callable[[June6State, str], June6State],
) -> Offer:
    """Offer some hexes. When they are too many to list, their row is chosen first."""
    if row or len(hexes) <= _MOST_HEXES_LISTED:
        return verbs.PLACE.among(state, [hex for hex in hexes if row in ("", hex[1:3])], place)
    return verbs.CHOOSE.among(state, sorted({hex[1:3] for hex in hexes}), narrow)


@frozen
class Placement(Decision["June6State"]):
    """A unit's owner puts it in one of some hexes. If none has room, it stays where it is."""

    prompt: ClassVar[str] = "place the unit"

    unit: str

    @abstractmethod
    def hexes(self, state: June6State) -> HexSet:
        """Where the rule allows the unit."""

    def placed(self, state: June6State) -> June6State:
        """What follows once it is there."""
        return state

    def player(self, state: June6State) -> str:
        return state.unit(self.unit).side

    def offers(self, state: June6State) -> Iterable[Offer]:
        hexes = room(state, state.unit(self.unit), self.hexes(state))
        yield verbs.PLACE.among(state, hexes, self._place)
        if not hexes:
            yield verbs.PASS.alone()

    def _place(self, state: June6State, hex: Hex) -> June6State:
        state = control.enter(state, hex, state.unit(self.unit))
        return self.placed(state.log(self.rule, f"{self.unit} is placed in {hex}"))
