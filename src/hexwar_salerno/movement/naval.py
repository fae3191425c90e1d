"""Ports, beachheads and naval transport (18.0)."""

from hexwar.engine import facts
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat.losses import disrupt
from hexwar_salerno.model.state import SalernoFields, Shipping
from hexwar_salerno.model.units import ALLIED, GERMAN, RESERVE, TRANSFER, Kind, Nation, SalernoUnit
from hexwar_salerno.movement.control import beachheads, enter, germans_within
from hexwar_salerno.movement.zones import barred, barriers

_BEACH_CAPACITY = 3
_LANDINGS_A_TURN = 12
_FERRIED_A_TURN = 3
_SHELLING_RANGE = 2
AFLOAT = (RESERVE, TRANSFER)


def open_harbours(state: SalernoFields) -> SalernoFields:
    """18.2.1: note the ports and beaches that the Allies hold as their movement begins."""
    held = state.controlled(ALLIED)
    harbours = [*(held & state.board.ports), *_beaches(state)]
    state = state.replace(shipping=Shipping(FrozenMap(dict.fromkeys(harbours, 0))))
    for unit in state.units.at(TRANSFER):
        if unit.bound_for not in held:
            state = state.put(RESERVE, unit, bound_for="", moved=True)
            state = state.log_placed(
                "18.4.4", f"{unit.id} turns back: {unit.bound_for} has fallen", unit
            )
    return state


def _beaches(state: SalernoFields) -> dict[Hex, Nation]:
    beaches = {unit.place: unit.counter.nation for unit in beachheads(state)}
    if state.turn == 1 and state.board.follow_up_beach:  # 24.4.3
        beaches.setdefault(state.board.follow_up_beach, Nation.CW)
    return beaches


def _capacity(state: SalernoFields, harbour: Hex) -> int:
    return _BEACH_CAPACITY if harbour in _beaches(state) else port_capacity(state, harbour)


def _berth(state: SalernoFields, unit: SalernoUnit, harbour: Hex) -> int:
    """The part of a harbour's capacity that a unit lands on. A transfer fits a port of any size."""
    points = unit.landing_points
    return min(points, _capacity(state, harbour)) if unit.box == TRANSFER else points


def shelled(state: SalernoFields, port: Hex) -> bool:
    """Whether Germans are near enough to a port to hinder its work."""
    return germans_within(state, port, _SHELLING_RANGE)


def port_capacity(state: SalernoFields, hex: Hex) -> int:
    """The landing points that a port can pass in a turn (18.4.4)."""
    port = state.board.ports[hex]
    if port.capacity_under_fire and shelled(state, hex):
        return port.capacity_under_fire
    return port.port_capacity or 1


class Voyages:
    """Where one unit could sail now."""

    def __init__(self, state: SalernoFields, unit: SalernoUnit) -> None:
        self.state, self.unit = state, unit
        self.shipping = state.shipping
        self._beaches = _beaches(state)
        self._bars = barriers(state, ALLIED)[:2]

    def destinations(self, origin: str) -> list[str]:
        """The harbours, and the floating reserve, that a voyage from `origin` can end in."""
        if self._kept_from_sailing(origin):
            return []
        targets = (*self.shipping.harbours, RESERVE)
        return [to for to in targets if to != origin and not self._kept_from_landing(origin, to)]

    def slow_destinations(self, origin: str) -> list[str]:
        """The small ports to which a large unit can begin a two-turn transfer (18.4.4)."""
        if origin == TRANSFER or self.unit.landing_points == 1 or self._kept_from_sailing(origin):
            return []
        return [
            port
            for port in self.shipping.harbours
            if port != origin
            and _capacity(self.state, port) == 1
            and not self._kept_from_landing(origin, port, slow=True)
        ]

    def refusal(self, origin: str, target: str) -> Refusal | None:
        """Why the unit cannot sail from one place to another."""
        return self._kept_from_sailing(origin) or self._kept_from_landing(origin, target)

    def _no_capacity(self, harbour: Hex, points: int, leaving: bool = False) -> Refusal | None:
        if harbour not in self.shipping.harbours:
            return Refusal("18.2.1", f"{harbour} was no open Allied harbour as this phase began")
        used = self.shipping.harbours[harbour]
        if used and leaving != (harbour in self.shipping.outbound):
            return Refusal("18.4.4", f"{harbour} serves arrivals or departures in a turn, not both")
        if (left := _capacity(self.state, harbour) - used) < points:
            return Refusal("18.4.4", f"{harbour} can pass {left} more landing points, not {points}")
        return None

    def _kept_from_sailing(self, origin: str) -> Refusal | None:
        if not self.unit.good_order:
            return Refusal("18.4.2", "only a unit in good order can sail")
        if self.unit.replaced:
            return Refusal("20.4", "a unit that takes a replacement cannot sail")
        if self.unit.half_effective and self.unit.kind is not Kind.COMMANDO:
            return Refusal("5.7", "the unit is half effective already")
        if origin in AFLOAT:
            return None
        return self._kept_for_follow_up(origin) or self._no_capacity(
            origin, self.unit.landing_points, leaving=True
        )

    def _kept_for_follow_up(self, harbour: Hex) -> Refusal | None:
        """24.4.3: a beach with no beachhead is open to nobody who is ashore already."""
        if harbour in self._beaches and all(u.hex != harbour for u in beachheads(self.state)):
            return Refusal("24.4.3", f"{harbour} only lands the follow-up wave")
        return None

    def _kept_from_landing(self, origin: str, target: str, slow: bool = False) -> Refusal | None:
        points = self.unit.landing_points
        if target == RESERVE:
            return None
        if origin == TRANSFER and target != self.unit.bound_for:
            return Refusal("18.4.4", f"{self.unit.id} is bound for {self.unit.bound_for}")
        berth = 1 if slow else _berth(self.state, self.unit, target)
        if refusal := self._no_capacity(target, berth):
            return refusal
        if origin not in AFLOAT and (refusal := self._kept_for_follow_up(target)):
            return refusal
        if origin in AFLOAT and not slow and self.shipping.landed + points > _LANDINGS_A_TURN:
            return Refusal("18.4.3", f"at most {_LANDINGS_A_TURN} landing points land in a turn")
        if origin not in AFLOAT and self.shipping.ferried + points > _FERRIED_A_TURN:
            return Refusal("18.4.5", f"at most {_FERRIED_A_TURN} landing points change harbour")
        return barred(self._bars, target)


def sail(state: SalernoFields, unit: SalernoUnit, target: str) -> SalernoFields:
    """Ship a unit from where it is to a harbour, or to the floating reserve."""
    berth = 0 if target == RESERVE else _berth(state, unit, target)
    state = _charge_harbours(state, unit, target, berth, lands=not unit.hex and target != RESERVE)
    voyage, text = (unit.place, target), f"{unit.id} sails to {target}"
    state = enter(state, [unit], voyage, "18.4.1", text, facts.move([unit], voyage))
    state = state.update(unit, bound_for="")
    disrupted, half_effective = landing(state, unit, target)
    if disrupted:
        return disrupt(state, [unit])
    return state.update(unit, half_effective=True) if half_effective else state


def landing(state: SalernoFields, unit: SalernoUnit, target: str) -> tuple[bool, bool]:
    """18.4.2: whether a voyage to a place disrupts a unit, and whether it leaves it halved."""
    if target == RESERVE:
        return False, False
    if _beaches(state).get(target, unit.counter.nation) != unit.counter.nation:
        return True, False
    # Guns that land clear of the enemy may fire, which is all that the marker would forbid them.
    ready = unit.counter.asu and target not in state.zoc(GERMAN)
    return False, not (ready or unit.kind is Kind.COMMANDO)


def begin_transfer(state: SalernoFields, unit: SalernoUnit, port: str) -> SalernoFields:
    """Begin a two-turn transfer, which takes up the port in both turns."""
    state = _charge_harbours(state, unit, port, berth=1, lands=False)
    state = state.relocate([unit], (unit.place, TRANSFER)).update(unit, bound_for=port, moved=True)
    return state.log_placed("18.4.4", f"{unit.id} begins a two-turn transfer to {port}", unit)


def _charge_harbours(
    state: SalernoFields, unit: SalernoUnit, target: str, berth: int, *, lands: bool
) -> SalernoFields:
    shipping, points = state.shipping, unit.landing_points
    used = {unit.place: points, target: berth}
    harbours = FrozenMap((h, before + used.get(h, 0)) for h, before in shipping.harbours.items())
    landed = shipping.landed + (points if lands else 0)
    ferried = shipping.ferried + (points if unit.hex and target != RESERVE else 0)
    outbound = shipping.outbound | {unit.hex} if unit.hex else shipping.outbound
    return state.replace(shipping=Shipping(harbours, landed, ferried, outbound))
