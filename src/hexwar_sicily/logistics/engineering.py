"""The engineering phase: port units, demolition, repair and strongpoints (5.5, 6.3, 16.0)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import FORTIFY, PASS
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.series.declared import SeriesState
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.naval import join_port, port_joined
from hexwar_sicily.logistics.ports import friendly_ports, runs_ports, undamaged_capacity
from hexwar_sicily.logistics.transfers import Transfer, Transfers
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, Nation, SicilyUnit

RELOCATE = Verb("relocate", "unit")
"""Move a port unit to another port, or make one of a beach unit."""
DEMOLISH = Verb("demolish", "place", label="Demolish the port of {}")
"""Put a demolition marker on a port."""
REPAIR = Verb("repair", "place", label="Repair the port of {}")
"""Take a demolition marker off a port."""

_DEMOLITION = 2
_LEAST_CAPACITY = -1


def begin_engineering(state: SicilyFields) -> SicilyFields:
    """Begin the phase. As it ends, each strongpoint in which Allies stand is destroyed."""
    raze = Then(SeriesState.raze_captured, "16.2.6")
    return state.push(Relocations(), Fortify(), Demolish(), Repair(), raze)


@frozen
class Relocate(Transfer):
    """A shore unit goes to any Allied port as a port unit. A beach unit in a port may stay."""

    rule = "6.3.3.1"
    verb = RELOCATE

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [u for u in state.units.on_map(ALLIED) if u.shore and not (u.moved or u.target)]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if state.storm:
            return Refusal("6.3.4.1" if unit.beach else "6.3.3.5", "no shore unit moves in a storm")
        return None if unit.counter.port_bonus else Refusal("6.1.3", f"{unit.id} has no port side")

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return [port for port in friendly_ports(state, ALLIED) if unit.beach or port != unit.hex]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return port_joined(state, place)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = join_port(state, unit, place).update(unit, moved=True)
        return state.log_placed(self.rule, f"{unit.id} takes over the port in {place}", unit)


@frozen
class Relocations(Transfers):
    """6.3.3, 6.3.4: any number of shore units move, for no shipping."""

    rule = "6.3.3.1"
    prompt = "relocate a beach or port unit, or be done"
    side = ALLIED
    kind = Relocate
    labels = FrozenMap({"done": "Relocate no more units"})


@frozen
class Fortify(Decision[SicilyFields]):
    """16.1: one strongpoint a turn, in any Axis hex that has a supply route."""

    rule = "16.1.3"
    prompt = "build a strongpoint, or pass"
    role = Role.OTHER
    labels = FrozenMap({"fortify": "Build a strongpoint in {}", "pass": "Build no strongpoint"})
    side = AXIS

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        sites = (state.controlled(AXIS) & state.supply(AXIS).hexes) - state.strongpoints
        yield FORTIFY.among(
            state, sites, lambda s, hex: s.fortify(hex, AXIS, "16.1.6"), why_not=self._why_not
        )
        yield PASS.alone()

    def _why_not(self, state: SicilyFields, hex: str) -> Refusal | None:
        return Refusal("16.1.5", f"{hex} has a strongpoint") if hex in state.strongpoints else None


@frozen
class Demolish(Decision[SicilyFields]):
    """5.5.7: one marker a turn, on a port that Germans hold."""

    rule = "5.5.7"
    prompt = "demolish a port, or pass"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Demolish no port"})
    side = AXIS

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        ports = [
            port
            for port in state.board.ports
            if any(unit.nation is Nation.GERMAN for unit in state.units.at(port))
            and undamaged_capacity(state, port) - _DEMOLITION >= _LEAST_CAPACITY
        ]
        yield DEMOLISH.among(state, ports, lambda s, port: _damage(s, port, _DEMOLITION, self.rule))
        yield PASS.alone()


@frozen
class Repair(Decision[SicilyFields]):
    """5.5.3: one marker a turn, from a port that holds a port unit or an engineer."""

    rule = "5.5.3"
    prompt = "repair a port, or pass"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Repair no port"})
    side = ALLIED

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        ports = [port for port in state.demolitions if any(map(runs_ports, state.units.at(port)))]
        yield REPAIR.among(state, ports, lambda s, port: _damage(s, port, -_DEMOLITION, self.rule))
        yield PASS.alone()


def _damage(state: SicilyFields, port: str, change: int, rule: str) -> SicilyFields:
    damage = max(state.demolitions.get(port, 0) + change, 0)
    marks = state.demolitions.set(port, damage) if damage else state.demolitions.without(port)
    return state.replace(demolitions=marks).log(rule, f"the damage to {port} is now {damage}")
