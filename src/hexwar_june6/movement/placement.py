"""Putting a unit on the map without a move."""

from abc import abstractmethod
from collections.abc import Callable

from attrs import frozen

from hexwar.engine import Offer, verbs
from hexwar.grid import Hex, HexSet
from hexwar.procedures import PlaceUnit
from hexwar.values import FrozenMap
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import June6Unit
from hexwar_june6.movement import control
from hexwar_june6.movement.terrain import halt_refusal
from hexwar_june6.movement.zones import defended
from hexwar_june6.special.scenarios import playing_area

_MOST_HEXES_LISTED = 300


def room(state: June6Fields, unit: June6Unit, hexes: HexSet) -> HexSet:
    """Those of some hexes in which a unit could be put."""
    free = hexes & state.board.land & playing_area(state, unit).hexes
    free -= defended(state, state.enemy(unit.side))
    doubtful = free if state.board.fortress & free else free & state.occupied(unit.side)
    return free - [hex for hex in doubtful if halt_refusal(state, hex, unit)]


def hex_offer(
    state: June6Fields,
    hexes: HexSet,
    row: str,
    place: Callable[[June6Fields, Hex], June6Fields],
    narrow: Callable[[June6Fields, str], June6Fields],
) -> Offer:
    """Offer some hexes. When they are too many to list, their row is chosen first."""
    if row or len(hexes) <= _MOST_HEXES_LISTED:
        return verbs.PLACE.among(state, [hex for hex in hexes if row in ("", hex[1:3])], place)
    return verbs.CHOOSE.among(state, sorted({hex[1:3] for hex in hexes}), narrow)


@frozen
class Placement(PlaceUnit[June6Fields]):
    """A unit's owner puts it in one of some hexes. If none has room, it stays where it is."""

    labels = FrozenMap({"pass": "Leave {units}, for want of room"})

    @abstractmethod
    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        """Where the rule allows the unit."""

    def places(self, state: June6Fields, unit: June6Unit) -> HexSet:
        return room(state, unit, self.hexes(state, unit))

    def send(self, state: June6Fields, unit: June6Unit, place: str) -> June6Fields:
        state = control.enter(state, place, unit)
        return state.log_placed(self.rule, f"{unit.id} is placed in {place}", unit)
