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
            deed = f"turns back: {unit.bound_for} has fallen"
            state = state.send(unit, RESERVE, "18.4.4", deed, bound_for="", moved=True)
    return state


def _beaches(state: SalernoFields) -> dict[Hex, Nation]:
    beaches = {unit.place: unit.counter.nation for unit in beachheads(state)}
    if state.turn == 1 and state.board.follow_up_beach:  # 24.4.3
        beaches.setdefault(state.board.follow_up_beach, Nation.CW)
    return beaches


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
    """Where one unit could sail now, and what a voyage does."""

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
        small = (to for to in self.shipping.harbours if to != origin and self._capacity(to) == 1)
        return [port for port in small if not self._kept_from_landing(origin, port, slow=True)]

    def refusal(self, origin: str, target: str) -> Refusal | None:
        """Why the unit cannot sail from one place to another."""
        return self._kept_from_sailing(origin) or self._kept_from_landing(origin, target)

    def landing(self, target: str) -> tuple[bool, bool]:
        """18.4.2: whether a voyage to a place disrupts the unit, and whether it halves it."""
        counter = self.unit.counter
        if target == RESERVE:
            return False, False
        if self._beaches.get(target, counter.nation) != counter.nation:
            return True, False
        # Guns that land clear of the enemy may fire, which is all that the marker would forbid.
        ready = counter.asu and target not in self.state.zoc(GERMAN)
        return False, not (ready or counter.kind is Kind.COMMANDO)

    def sail(self, state: SalernoFields, target: str) -> SalernoFields:
        """Ship the unit from where it is to a harbour, or to the floating reserve."""
        unit, (disrupted, half_effective) = self.unit, self.landing(target)
        state = state.replace(shipping=self._charged(target))
        voyage, text = (unit.place, target), f"{unit.id} sails to {target}"
        state = enter(state, [unit], voyage, "18.4.1", text, facts.move([unit], voyage))
        state = state.update(
            unit, bound_for="", half_effective=unit.half_effective or half_effective
        )
        return disrupt(state, [unit]) if disrupted else state

    def begin_transfer(self, state: SalernoFields, port: str) -> SalernoFields:
        """Begin a two-turn transfer, which takes up the port in both turns."""
        unit, state = self.unit, state.replace(shipping=self._charged(port, slow=True))
        state = state.relocate([unit], (unit.place, TRANSFER))
        state = state.update(unit, bound_for=port, moved=True)
        return state.log_placed("18.4.4", f"{unit.id} begins a two-turn transfer to {port}", unit)

    def _charged(self, target: str, slow: bool = False) -> Shipping:
        """The phase's shipping, once the unit has sailed."""
        unit, old, points = self.unit, self.shipping, self.unit.landing_points
        used = {unit.place: points, target: self._berth(target, slow)}
        ashore = 0 if target == RESERVE else points
        harbours = FrozenMap(
            (hex, before + used.get(hex, 0)) for hex, before in old.harbours.items()
        )
        if unit.hex:
            return Shipping(harbours, old.landed, old.ferried + ashore, old.outbound | {unit.hex})
        return Shipping(harbours, old.landed + (0 if slow else ashore), old.ferried, old.outbound)

    def _capacity(self, harbour: Hex) -> int:
        return _BEACH_CAPACITY if harbour in self._beaches else port_capacity(self.state, harbour)

    def _berth(self, harbour: Hex, slow: bool) -> int:
        """The part of a harbour's capacity that the unit takes. A transfer fits any port."""
        points = 1 if slow else self.unit.landing_points
        arriving = self.unit.box == TRANSFER and harbour != RESERVE
        return min(points, self._capacity(harbour)) if arriving else points

    def _no_capacity(self, harbour: Hex, points: int, leaving: bool = False) -> Refusal | None:
        if harbour not in self.shipping.harbours:
            return Refusal("18.2.1", f"{harbour} was no open Allied harbour as this phase began")
        used = self.shipping.harbours[harbour]
        if used and leaving != (harbour in self.shipping.outbound):
            return Refusal("18.4.4", f"{harbour} serves arrivals or departures in a turn, not both")
        if (left := self._capacity(harbour) - used) < points:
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
        if refusal := self._no_capacity(target, self._berth(target, slow)):
            return refusal
        if origin not in AFLOAT and (refusal := self._kept_for_follow_up(target)):
            return refusal
        if origin in AFLOAT and not slow and self.shipping.landed + points > _LANDINGS_A_TURN:
            return Refusal("18.4.3", f"at most {_LANDINGS_A_TURN} landing points land in a turn")
        if origin not in AFLOAT and self.shipping.ferried + points > _FERRIED_A_TURN:
            return Refusal("18.4.5", f"at most {_FERRIED_A_TURN} landing points change harbour")
        return barred(self._bars, target)
