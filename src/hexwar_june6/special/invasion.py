"""The airborne assault and the landing of 6 June (PB1.5, PB1.7, PB1.105)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Step, verbs
from hexwar.grid import Hex, HexSet
from hexwar.pieces import WITHDRAWN, names
from hexwar.procedures import PlaceUnit, Then
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import COMMAND_RANGE, army, members
from hexwar_june6.activation.operations import operate
from hexwar_june6.combat.losses import destroy, lose_step, share_out
from hexwar_june6.logistics.reinforcements import is_due
from hexwar_june6.model.charts import effect
from hexwar_june6.model.formations import Army
from hexwar_june6.model.markers import LANDING, Activation
from hexwar_june6.model.places import BEACHES, SWORD, UTAH, June6Board
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement import control
from hexwar_june6.movement.placement import Placement, hex_offer, room
from hexwar_june6.movement.terrain import ground_modifier
from hexwar_june6.special import chits
from hexwar_june6.special.scenarios import arrival, invading

_DROP_RANGE, _FARTHER_DROP_RANGE = 8, 10


def flies_in(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit in a landing box comes by air this turn, and so not over the beach."""
    return invading(state) and unit.box in BEACHES and unit.kind in (Kind.AIRBORNE, Kind.GLIDER)


def _afloat(state: June6Fields) -> list[June6Unit]:
    return [unit for beach in BEACHES for unit in state.units.at(beach)]


def _with_its_division(state: June6Fields, unit: June6Unit, zones: HexSet) -> HexSet:
    """PB2.84: a division that drops where it likes keeps its units within 4 hexes."""
    for other in members(state, unit.formation):
        if other.hex and other.kind is Kind.AIRBORNE:
            zones &= state.board.grid.within(other.hex, COMMAND_RANGE)
    return zones


def _open_ground(board: June6Board) -> HexSet:
    """PB1.51: where a parachute can come down, and so a glider (PB1.105)."""
    return board.hexes("clear", "bocage") - board.hexes("coastal", "village")


def _drop_zones(state: June6Fields, unit: June6Unit) -> HexSet:
    board = state.board
    zones = _open_ground(board)
    if state.has_shown(*chits.FREE_DROP):
        return _with_its_division(state, unit, zones)
    reach = board.grid.nowhere
    for hex in board.beaches[UTAH if army(state, unit) is Army.US else SWORD]:
        reach |= board.grid.within(hex, _DROP_RANGE)
        if unit.formation in state.game.named.longer_drop:
            reach |= board.grid.within(hex, _FARTHER_DROP_RANGE) & board.hexes("north_of_douve")
    return zones & reach


@frozen
class Drop(Decision[June6Fields]):
    """A parachute unit gets its drop zone. To pass is to take the historical one."""

    rule = "PB1.51"
    prompt = "place the parachute unit, or pass for its historical drop zone"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "place": "Drop on {}",
            "choose": "Drop on a hex of row {}",
            "pass": "Use the historical drop zone",
        }
    )

    unit: str
    row: str = ""

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        zones = room(state, unit, _drop_zones(state, unit))
        yield hex_offer(
            state, zones, self.row, self._drop, lambda s, row: s.push(evolve(self, row=row))
        )
        came = arrival(state, unit)
        historical = room(
            state, unit, state.board.found(came.entry if came and came.by_hex else ())
        )
        if state.has_shown(*chits.FREE_DROP):
            historical = _with_its_division(state, unit, historical)
        for hex in historical:
            yield verbs.PASS.alone(lambda state, hex=hex: self._drop(state, hex))  # type: ignore[misc]
        if not zones and not historical:
            yield verbs.PASS.alone()

    def _drop(self, state: June6Fields, hex: Hex) -> June6Fields:
        state = control.enter(state, hex, state.unit(self.unit)).update(self.unit, re=True)
        return state.log_placed(self.rule, f"{self.unit} drops on {hex}", self.unit)


def _make_contact(state: June6Fields, units: tuple[str, ...]) -> June6Fields:
    """Parachutists on or beside a hidden 12th SS bring it to light. Then each rolls to land."""
    dropped = state.survivors(units)
    hidden = state.board.grid.set(state.plan.values())
    state = state.push(*(Touchdown(unit.id) for unit in dropped))
    touched = any(unit.hex in hidden.within(1) for unit in dropped)
    if not (touched and chits.holds(state, *chits.FORWARD_DEFENSE)):
        return state
    caught = [unit for unit in dropped if unit.hex in hidden]
    text = f"{names(caught)} come down on the enemy, and are lifted"
    state = chits.show(state.put(WITHDRAWN, *caught).log_placed("PB2.84", text, *caught), GERMAN)
    return state.push(*(Displace(unit.id, unit.place) for unit in caught))


@frozen
class Displace(PlaceUnit[June6Fields]):
    """A unit that has dropped onto the enemy loses a step, and goes to a hex beside him."""

    rule = "PB2.84"
    prompt = "move the parachute unit aside"
    labels = FrozenMap({"pass": "Lose {units}, for want of room"})
    cause = "dropped onto the enemy"

    hex: Hex

    def places(self, state: June6Fields, unit: June6Unit) -> HexSet:
        return room(state, unit, state.board.grid.within(self.hex, 1) - [self.hex])

    def send(self, state: June6Fields, unit: June6Unit, place: str) -> June6Fields:
        state = control.enter(state, place, unit)
        return lose_step(state, state.unit(unit), self.rule, self.cause)

    def stranded(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        return destroy(state, unit, self.rule, self.cause)


@frozen
class Touchdown(D10Roll):
    """A parachute or glider unit rolls on the airdrop table."""

    rule = "PB1.53"
    prompt = "roll for the landing from the air"

    unit: str

    def roll_modifier(self, state: June6Fields) -> int:
        if not (hex := state.unit(self.unit).hex):
            return 0
        zone = state.game.charts.modifier("airdrop_in_zone") * (hex in state.zoc(GERMAN))
        return ground_modifier(state, hex, "airdrop") + zone

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        unit, charts = state.unit(self.unit), state.game.charts
        if not unit.hex:
            return state
        roll += self.roll_modifier(state)
        cell = charts.airdrop.rolled(roll, "glider" if unit.kind is Kind.GLIDER else "parachute")
        state = state.update(unit, scattered=effect(cell).scatters)
        state = state.log(self.rule, f"{unit.id} lands with {roll}: {cell}")
        return state.push(*share_out([unit], effect(cell).hits, "in the drop"))


def begin_airdrop(state: June6Fields) -> June6Fields:
    """All the parachute units are placed before any of them rolls."""
    if chits.holds(state, *chits.FREE_DROP):
        state = chits.show(state, ALLIED)
    units = tuple(unit.id for unit in _afloat(state) if unit.kind is Kind.AIRBORNE)
    return state.push(*map(Drop, units), Then(_make_contact, units))


@frozen
class Glide(Placement):
    """A glider unit lands on open ground, on or beside its division's parachutists."""

    rule = "PB1.105"

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        division = members(state, unit.formation)
        dropped = state.board.grid.set(u.hex for u in division if u.kind is Kind.AIRBORNE)
        return dropped.within(1) & _open_ground(state.board)

    def send(self, state: June6Fields, unit: June6Unit, place: str) -> June6Fields:
        return super().send(state, unit, place).update(unit, arrived=True).push(Touchdown(unit.id))


def gliders(state: June6Fields, formation: str) -> list[Step[June6Fields]]:
    """The landings that a division's marker sets off."""
    waiting = members(state, formation)
    return [Glide(u.id) for u in waiting if u.kind is Kind.GLIDER and flies_in(state, u)]


def begin_landing(state: June6Fields) -> June6Fields:
    """PB1.91: everything that comes over the beaches is one activation."""
    units = [u for u in _afloat(state) if is_due(state, u) and not (u.re or flies_in(state, u))]
    return operate(state, ALLIED, Activation(formation=LANDING, units=tuple(u.id for u in units)))
