"""How Rommel keeps out of harm's way (15.5.3)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Decision, Offer
from hexwar.engine.verbs import PASS, PLACE
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar_kasserine import zones
from hexwar_kasserine.units import AXIS, ESCAPING, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


def flee(state: KasserineState, rommel: KasserineUnit) -> KasserineState:
    """Take Rommel out of a hex that the enemy has entered."""
    return state.put(ESCAPING, rommel).push(Escape(rommel.id, rommel.place))


@frozen
class Escape(Decision["KasserineState"]):
    """Rommel joins the nearest combat unit in supply, or failing that the nearest of any."""

    rule = "15.5.3"
    prompt = "place Rommel with the nearest friendly unit"
    side = AXIS

    rommel: str
    origin: Hex

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        held = state.occupied(AXIS)
        hexes = held & state.supply(AXIS).hexes or held
        distances = {hex: state.board.grid.distance(self.origin, hex) for hex in hexes}
        nearest = [hex for hex in hexes if distances[hex] == min(distances.values())]
        yield PLACE.among(state, nearest, lambda state, hex: _join(state, self.rommel, hex))
        if not nearest:
            yield PASS.alone()


@frozen
class Accompany(Decision["KasserineState"]):
    """Rommel may follow the units that have retreated or advanced out of his hex."""

    rule = "15.5.3"
    prompt = "place Rommel with the units that he stood with, or pass"
    side = AXIS

    companions: tuple[str, ...]

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        if rommel := zones.rommel(state):
            hexes = dict.fromkeys(unit.place for unit in state.survivors(self.companions))
            hexes.pop(rommel.place, None)
            yield PLACE.among(state, hexes, lambda state, hex: _join(state, rommel.id, hex))
        yield PASS.alone()


def escorted(state: KasserineState, units: Iterable[KasserineUnit]) -> KasserineState:
    """Before a retreat or an advance is pushed: let Rommel follow those in his hex afterwards."""
    rommel = zones.rommel(state)
    companions = ids(unit for unit in units if rommel and unit.hex == rommel.hex)
    return state.push(Accompany(companions)) if companions else state


def _join(state: KasserineState, rommel: str, hex: Hex) -> KasserineState:
    return state.put(hex, rommel).log("15.5.3", f"{rommel} goes to {hex}")
