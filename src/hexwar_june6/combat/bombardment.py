"""Bombardment, and the Allied air and naval missions (16.4, 17.2, 18.2)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb, verbs
from hexwar.grid import Hex, HexSet
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import army
from hexwar_june6.combat.losses import share_out
from hexwar_june6.combat.support import MOST_MARKERS, cannot_fire, fire_range, spend_markers
from hexwar_june6.model.charts import effect
from hexwar_june6.model.formations import Army
from hexwar_june6.model.markers import AIR, NAVAL
from hexwar_june6.model.places import BY_SEA, INTERDICTION, SUPPLY
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import GERMAN, June6Unit, Kind
from hexwar_june6.movement.control import fortified
from hexwar_june6.movement.terrain import ground_modifier
from hexwar_june6.special.scenarios import all_awake, dormant, invading

BOMBARD = Verb("bombard", "place")
"""Aim a bombardment at this hex."""

FIRE = Verb("fire", "unit", label="Bombard with {}")
"""Have this unit bombard (16.41)."""

INTERDICT = Verb("interdict", "word", label="Interdict the roads from {}")
"""Put a marker in this interdiction box (17.23, 18.23)."""

MISSIONS = {f"{kind}-{count}": (kind, count) for kind in (AIR, NAVAL) for count in (1, 2)}


@frozen
class Bombardment(D10Roll):
    """A roll on the bombardment table."""

    rule = "16.43"
    prompt = "roll for the bombardment"

    hex: Hex
    drm: int

    def roll_modifier(self, state: June6Fields) -> int:
        sheltered = self.hex in state.occupied(GERMAN) and fortified(state, self.hex)  # 19.41
        return self.drm + ground_modifier(state, self.hex, "bombardment") - sheltered

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        targets = state.units.at(self.hex)
        roll += self.roll_modifier(state)
        cell = state.game.charts.bombardment.rolled(roll, "result")
        state = state.log(self.rule, f"the bombardment of {self.hex} comes to {roll}: {cell}")
        if effect(cell).pins:
            state = state.update(*targets, pinned=True)
        return state.push(*share_out(targets, effect(cell).hits, "bombarded"))


def _exposed(state: June6Fields, side: str) -> HexSet:
    if all_awake(state):
        return state.occupied(side)
    return state.board.grid.set(u.hex for u in state.units.on_map(side) if not dormant(state, u))


def _targets(state: June6Fields, unit: June6Unit) -> HexSet:
    in_range = state.board.grid.within(unit.place, fire_range(unit))
    return in_range & _exposed(state, state.enemy(unit.side))


def can_bombard(state: June6Fields, unit: June6Unit) -> bool:
    """16.41: only American corps and German rockets bombard."""
    kind = unit.kind
    able = kind is Kind.ROCKET or (kind is Kind.CORPS_HQ and army(state, unit) is Army.US)
    return able and bool(unit.hex)


def fire_refusal(state: June6Fields, unit: June6Unit) -> Refusal | None:
    """Why a unit that can bombard may not do so now."""
    if refusal := cannot_fire(unit):
        return refusal
    if unit.id in state.activation.finished or unit.id in state.activation.strategic:
        return Refusal("7.3", f"{unit.id} has recovered or moved strategically")
    if unit.spent:
        return Refusal("16.42", f"{unit.id} has given its points in support")
    return None if _targets(state, unit) else Refusal("16.12", f"{unit.id} has no target in range")


@frozen
class Aim(Decision[June6Fields]):
    """A unit picks the hex that it bombards. A `free` mission is a corps activation's (7.56)."""

    rule = "16.41"
    prompt = "choose a hex to bombard"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Hold fire"})

    unit: str
    free: bool = False

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield BOMBARD.among(state, _targets(state, state.unit(self.unit)), self._fire)
        if self.free:
            yield verbs.PASS.alone()

    def _fire(self, state: June6Fields, hex: Hex) -> June6Fields:
        name = "nebelwerfer" if state.unit(self.unit).kind is Kind.ROCKET else "time_on_target"
        if not self.free:
            state = state.update(self.unit, fired=True, acted=True)
            state = state.note(committed=state.activation.committed | {self.unit})
        return state.push(Bombardment(hex, state.game.charts.modifier(name)))


@frozen
class Missions(Decision[June6Fields]):
    """The Allies give out air and naval missions. `struck` says which arm has hit which hex."""

    rule = "3.32"
    prompt = "give an air or naval mission"
    role = Role.PHASE
    labels = FrozenMap(
        {
            "interdict supply": "Interdict German supply",
            "interdict A-naval": "Interdict entry area A from the sea",
            "end": "Give no more missions",
        }
    )

    struck: FrozenMap[str, str] = FrozenMap()

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield BOMBARD.among(
            state,
            _exposed(state, GERMAN) if state.air or state.naval else (),
            lambda state, hex: state.push(Strike(hex, self.struck)),
            unless=self._unreachable,
        )
        yield INTERDICT.among(state, INTERDICTION, self._interdict, unless=_interdiction_refusal)
        yield verbs.END.alone()

    def _unreachable(self, state: June6Fields, hex: Hex) -> Refusal | None:
        strike = Strike(hex, self.struck)
        by_air = strike.refusal(state, "air-1")
        return by_air and strike.refusal(state, "naval-1") and by_air

    def _interdict(self, state: June6Fields, box: str) -> June6Fields:
        state = spend_markers(state, NAVAL if box == BY_SEA else AIR, 1)
        markers = state.interdiction.set(box, state.interdiction.get(box, 0) + 1)
        state = state.replace(interdiction=markers)
        return state.log(self.rule, f"{box} is interdicted").push(self)


def _interdiction_refusal(state: June6Fields, box: str) -> Refusal | None:
    rule = {SUPPLY: "17.23", BY_SEA: "18.23"}.get(box, "17.24")
    if invading(state):
        return Refusal("PB1.63", "there is no interdiction on 6 June")
    if not (state.naval if box == BY_SEA else state.air):
        return Refusal(rule, "no marker is available")
    if state.interdiction.get(box, 0) >= MOST_MARKERS:
        return Refusal(rule, "an interdiction box holds two markers")
    return None


@frozen
class Strike(Decision[June6Fields]):
    """One or two markers of one arm bombard a hex."""

    rule = "17.22"
    prompt = "choose the markers that bombard"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "choose air-1": "Bombard with one air marker",
            "choose air-2": "Bombard with two air markers",
            "choose naval-1": "Bombard with one naval marker",
            "choose naval-2": "Bombard with two naval markers",
        }
    )

    hex: Hex
    struck: FrozenMap[str, str]

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, MISSIONS, self._strike, unless=self.refusal)

    def refusal(self, state: June6Fields, mission: str) -> Refusal | None:
        """Why a mission cannot be flown or fired."""
        kind, count = MISSIONS[mission]
        rule = "17.22" if kind == AIR else "18.22"
        if count > (state.air if kind == AIR else state.naval):
            return Refusal(rule, f"too few {kind} markers are available")
        if self.struck.get(self.hex, kind) != kind:
            return Refusal(rule, "aircraft and ships never bombard the same hex")
        if kind == NAVAL and self.hex not in state.board.naval_range:
            return Refusal("18.13", f"{self.hex} is beyond the ships' range")
        return None

    def _strike(self, state: June6Fields, mission: str) -> June6Fields:
        kind, count = MISSIONS[mission]
        drm = state.game.charts.modifier("second_marker") * (count - 1)
        more = Missions(self.struck.set(self.hex, kind))
        return spend_markers(state, kind, count).push(Bombardment(self.hex, drm), more)


def begin_bombardment(state: June6Fields) -> June6Fields:
    """The air and naval bombardment phase."""
    return state.push(Missions())
