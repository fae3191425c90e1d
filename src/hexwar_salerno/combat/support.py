"""Air, naval and artillery support (9.4 to 9.6, 17.0, 19.1, 19.4).

Support goes by name: an artillery unit's id, `us-air`, `cw-navy` and the like, or `warspite`.
"""

from collections.abc import Sequence
from enum import Enum, auto

from hexwar.engine import Offer, Step
from hexwar.engine.verbs import RESUPPLY
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_salerno.logistics.supply import in_supply
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.units import ALLIED, OUT_OF_PLAY, Kind, Nation, SalernoUnit

WARSPITE = "warspite"
_WARSPITE_TURN = 8
_WARSPITE_USES = 2


class Fire(Enum):
    """The kinds of support."""

    AIR = auto()
    DIVISION = auto()
    CORPS = auto()
    NAVY = auto()
    BATTLESHIPS = auto()


MARKERS = {
    **{f"{nation}-air": (nation, Fire.AIR) for nation in Nation},
    **{f"{nation}-navy": (nation, Fire.NAVY) for nation in (Nation.US, Nation.CW)},
}
NAMES = {
    "us-air": "US air support",
    "cw-air": "Commonwealth air support",
    "german-air": "German air support",
    "us-navy": "US naval support",
    "cw-navy": "Commonwealth naval support",
    WARSPITE: "the Warspite",
}
"""What a player calls each marker."""


def fire_of(state: SalernoFields, name: str) -> Fire:
    """What kind of support a name stands for."""
    if name in MARKERS:
        return MARKERS[name][1]
    if name == WARSPITE:
        return Fire.BATTLESHIPS
    return Fire.DIVISION if state.units[name].kind is Kind.DIVISION_ASU else Fire.CORPS


def on_call(state: SalernoFields, side: str) -> list[str]:
    """Every name by which a side could have support at some time."""
    markers = [
        n for n, (nation, _) in MARKERS.items() if (nation is Nation.GERMAN) != (side == ALLIED)
    ]
    return [*markers, *state.units.derived(side, _artillery), *[WARSPITE] * (side == ALLIED)]


def _artillery(units: list[SalernoUnit]) -> list[str]:
    return [unit.id for unit in units if unit.counter.asu and unit.box not in OUT_OF_PLAY]


def unavailable(
    state: SalernoFields, name: str, hex: Hex, troops: Sequence[SalernoUnit], given: Sequence[str]
) -> Refusal | None:
    """Why this cannot support some troops' fight for a hex, on top of what is `given` already."""
    fire, fires = fire_of(state, name), [fire_of(state, other) for other in given]
    if fire is Fire.BATTLESHIPS:
        if state.turn < _WARSPITE_TURN or state.warspite_uses >= _WARSPITE_USES:
            return Refusal("19.4", f"the battleships fire twice, from turn {_WARSPITE_TURN} on")
        if fire in fires or Fire.NAVY not in fires:
            return Refusal("19.4", "the battleships add once to naval support")
        return None
    if fire in fires or {fire, *fires} >= {Fire.CORPS, Fire.NAVY}:
        return Refusal("9.2", "one air, one divisional, and one corps or naval support at most")
    if name not in MARKERS:
        return _cannot_fire(state, state.units[name], hex, troops)
    rule = "9.4" if fire is Fire.AIR else "9.6"
    if name not in state.ready:
        return Refusal(rule, f"{name} is used, or kept away by the weather")
    if not any(unit.counter.nation is MARKERS[name][0] for unit in troops):
        return Refusal(rule, f"{name} supports only its own nation")
    if fire is Fire.NAVY and hex not in state.board.in_naval_range:
        return Refusal(rule, f"{hex} is out of the ships' range")
    return None


def _cannot_fire(
    state: SalernoFields, guns: SalernoUnit, hex: Hex, troops: Sequence[SalernoUnit]
) -> Refusal | None:
    counter = guns.counter
    if guns.fired:
        return Refusal("17.5", f"{guns.id} has fired")
    if guns.fought:
        return Refusal("8.1", f"{guns.id} has advanced, or tried to disengage, in this phase")
    if guns.half_effective or not guns.good_order:
        return Refusal("17.6.3", f"{guns.id} is in no state to fire")
    if guns.hex:
        if state.board.grid.distance(guns.hex, hex) > counter.range:
            return Refusal("17.4", f"{hex} is beyond the range of {guns.id}")
    elif guns.marched:
        return Refusal("21.5", f"{guns.id} has only just entered its area")
    elif hex not in state.board.boxes[guns.place].touches:
        return Refusal("21.3.4", f"{guns.id} is off the map, and not beside {hex}")
    if guns.kind is Kind.DIVISION_ASU:
        if not any(unit.counter.formation == counter.formation for unit in troops):
            return Refusal("17.6.3", f"{guns.id} supports only its own division")
    elif not any(unit.counter.nation is counter.nation for unit in troops):
        return Refusal("17.6.3", f"{guns.id} supports only its own nation")
    return None


def spend(state: SalernoFields, name: str) -> SalernoFields:
    """Turn a marker or an artillery unit to its used side."""
    if name == WARSPITE:
        return state.replace(warspite_uses=state.warspite_uses + 1)
    if name in MARKERS:
        return state.replace(ready=state.ready - {name})
    return state.update(name, fired=True)


def cannot_reload(state: SalernoFields, guns: SalernoUnit) -> Refusal | None:
    """Why a fired unit cannot be made ready, supply points aside."""
    if not guns.good_order:
        return Refusal("17.5", f"{guns.id} is not in good order")
    if not (guns.supplied and in_supply(state, guns)):
        return Refusal("17.5", f"{guns.id} is out of supply")
    return None


def fired_artillery(state: SalernoFields) -> list[SalernoUnit]:
    """The phasing side's artillery that has fired."""
    return [u for u in state.units.each(state.units.derived(state.side, _artillery)) if u.fired]


def resupply_offer(state: SalernoFields, then: Step[SalernoFields]) -> Offer:
    """Offer to spend a supply point on an artillery unit, and return to a step."""

    def refusal(state: SalernoFields, guns: SalernoUnit) -> Refusal | None:
        if guns.kind is Kind.NEBELWERFER:
            return Refusal("19.1", "the Nebelwerfers reload for nothing, once a turn")
        if not state.supply_points.get(state.side):
            return Refusal("17.5", "no supply point is left")
        return cannot_reload(state, guns)

    def resupply(state: SalernoFields, guns: SalernoUnit) -> SalernoFields:
        points = state.supply_points.set(state.side, state.supply_points[state.side] - 1)
        state = state.replace(supply_points=points).update(guns, fired=False)
        return state.log("17.5", f"{guns.id} is ready again").push(then)

    return RESUPPLY.units(state, fired_artillery(state), resupply, unless=refusal)
