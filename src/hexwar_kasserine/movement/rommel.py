"""How Rommel escapes, and follows the units in his hex (15.5.3)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import PASS, PLACE
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures import PlaceUnit
from hexwar.values import FrozenMap
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, ESCAPING, KasserineUnit
from hexwar_kasserine.movement import zones


def flee(state: KasserineFields, rommel: KasserineUnit) -> KasserineFields:
    """Take Rommel out of a hex that the enemy has entered."""
    return state.send(rommel, ESCAPING, "15.5.3", "escapes").push(Escape(rommel.id, rommel.place))


@frozen
class Escape(PlaceUnit[KasserineFields]):
    """Rommel joins the nearest combat unit in supply, or failing that the nearest of any."""

    rule = "15.5.3"
    prompt = "place Rommel with the nearest friendly unit"
    deed = "goes to {}"
    labels = FrozenMap(
        {"place": "Send Rommel to {}", "pass": "Leave Rommel, who has nobody to join"}
    )

    origin: Hex

    def places(self, state: KasserineFields, unit: KasserineUnit) -> Iterable[str]:
        held = state.occupied(AXIS)
        hexes = held & state.supply(AXIS).hexes or held
        distances = {hex: state.board.grid.distance(self.origin, hex) for hex in hexes}
        return [hex for hex in hexes if distances[hex] == min(distances.values())]


@frozen
class Accompany(Decision[KasserineFields]):
    """Rommel may follow the units that have retreated or advanced out of his hex."""

    rule = "15.5.3"
    prompt = "place Rommel with the units that he stood with, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"place": "Send Rommel to {}", "pass": "Keep Rommel where he is"})
    side = AXIS

    companions: tuple[str, ...]

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        if rommel := zones.rommel(state):
            hexes = dict.fromkeys(unit.place for unit in state.survivors(self.companions))
            hexes.pop(rommel.place, None)
            yield PLACE.among(state, hexes, lambda s, hex: _join(s, rommel, hex))
        yield PASS.alone()

    def in_hand(self, state: KasserineFields) -> Iterable[str]:
        return self.companions


def rommel_follows(state: KasserineFields, units: Iterable[KasserineUnit]) -> list[Accompany]:
    """Return the step that comes after these units' retreat or advance, if Rommel is with any."""
    rommel = zones.rommel(state)
    companions = ids(unit for unit in units if rommel and unit.hex == rommel.hex)
    return [Accompany(companions)] if companions else []


def _join(state: KasserineFields, rommel: KasserineUnit, hex: Hex) -> KasserineFields:
    return state.send(rommel, hex, "15.5.3", f"goes to {hex}")
