"""Replacement points and Ersatz units (15.0)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb, facts
from hexwar.engine.verbs import CHOOSE, DONE, PASS, REPLACE, SELECT
from hexwar.pieces import ELIMINATED
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.transfers import Transfer
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, AXIS, CUP, HOME, ITALY, Kind, Nation, SicilyUnit
from hexwar_sicily.special.victory import award

RAISE = Verb("raise", label="Raise an Ersatz unit")
"""Spend an Axis replacement point on an Ersatz unit."""
REPLACEMENT = "replacement"


@frozen
class BuyReplacement(Decision[SicilyFields]):
    """15.1.2: a side may have one more point each turn, for a victory point."""

    rule = "15.1.2"
    prompt = "buy a replacement point, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "choose": "Buy a replacement point for a victory point",
            "pass": "Buy no replacement point",
        }
    )

    side: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, [REPLACEMENT], self._buy)
        yield PASS.alone()

    def _buy(self, state: SicilyFields, _: str) -> SicilyFields:
        state = state.add_replacements(self.side, 1)
        return award(state, "PB4.5.8", f"{self.side} replacement bought")


def begin_replacement(state: SicilyFields) -> SicilyFields:
    """Each side spends its points. After a fascist revival, one Italian unit comes back."""
    volunteers = [Volunteers()] if state.volunteers else []
    return state.replace(volunteers=False).push(
        Replacements(ALLIED), Replacements(AXIS), *volunteers
    )


def _irreplaceable(unit: SicilyUnit) -> bool:
    """15.2.4: whether a unit is of a kind that takes no replacements."""
    if unit.side == ALLIED:
        return unit.elite or unit.shore or unit.counter.irreplaceable
    scarce = unit.artillery or unit.kind in (Kind.ARMOR, Kind.ERSATZ) or unit.counter.irreplaceable
    return scarce or unit.nation is Nation.ITALIAN


def _price(unit: SicilyUnit) -> int:
    """15.2.1: Allied armor, artillery and engineers cost two points a step."""
    return 2 if unit.artillery or unit.kind in (Kind.ARMOR, Kind.ENGINEER) else 1


def _busy(state: SicilyFields, unit: SicilyUnit) -> bool:
    """15.2.2: whether a unit on the map is unsupplied, or has fought or been carried."""
    if unit.out_of_supply or unit.attacked or unit.transported:
        return True
    return unit.side == ALLIED and (unit.defended or unit.hex in state.zoc(AXIS))


def _ersatz_for(state: SicilyFields, unit: SicilyUnit) -> list[SicilyUnit]:
    """15.3.4: the Ersatz units that could give a German unit its step."""
    ersatz = [other for other in state.units if other.kind is Kind.ERSATZ]
    if unit.box != ELIMINATED:
        return [other for other in ersatz if other.place == unit.place]
    return [
        other
        for other in ersatz
        if other.box == ITALY or (other.hex in state.board.cities and not other.out_of_supply)
    ]


def _restore(state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
    if unit.box == ELIMINATED:
        state = state.update(unit, losses=unit.full_steps - 1, moved=True)
        return state.send(unit, place, "15.2.3", f"is rebuilt in {place}")
    state = state.update(unit, losses=0, moved=True)
    return state.log("15.2.2", f"{unit.id} regains a step", facts.note([unit]))


@frozen
class Replacements(Decision[SicilyFields]):
    """The Allies spend points on units. The Axis raises Ersatz units, and merges them."""

    rule = "15.1.3"
    prompt = "take a replacement, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Take no more replacements"})

    side: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        hurt = [unit for unit in state.units.of(self.side) if unit.steps < unit.full_steps]
        yield REPLACE.units(state, hurt, self._replace, unless=self._ineligible)
        if self.side == AXIS:
            able = state.replacements.get(AXIS) and state.units.at(CUP)
            refusal = Refusal("15.3.2", "an Ersatz unit needs a point, and a counter in the cup")
            yield RAISE.alone(self._raise, refusal=None if able else refusal)
        yield DONE.alone()

    def _ineligible(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if _irreplaceable(unit):
            return Refusal("15.2.4", f"{unit.id} cannot take replacements")
        if unit.moved:
            return Refusal("15.2.1", f"{unit.id} has had its step for this turn")
        if unit.box not in (None, ELIMINATED, HOME[unit.side]):
            return Refusal("7.6.2", f"no replacement reaches the {unit.box} box")
        if unit.hex and _busy(state, unit):
            return Refusal("15.2.2", f"{unit.id} is not at rest and in supply")
        if unit.side == AXIS:
            lacking = not _ersatz_for(state, unit)
            return Refusal("15.3.4", f"no Ersatz unit can serve {unit.id}") if lacking else None
        if state.replacements.get(ALLIED, 0) < _price(unit):
            return Refusal(self.rule, f"a step of {unit.id} costs {_price(unit)}")
        return None

    def _replace(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        if unit.side == AXIS:
            return state.push(Merge(unit.id), self)
        state = state.add_replacements(ALLIED, -_price(unit))
        return _restore(state, unit, HOME[ALLIED]).push(self)

    def _raise(self, state: SicilyFields) -> SicilyFields:
        state = state.send(state.units.at(CUP)[0], ITALY, "15.3.1", "is raised in Italy")
        return state.add_replacements(AXIS, -1).push(self)


@frozen
class Merge(Decision[SicilyFields]):
    """15.3.5: one Ersatz unit gives one step, and goes back into the cup."""

    rule = "15.3.4"
    prompt = "select the Ersatz unit that is used up"
    role = Role.OTHER
    labels = FrozenMap({"select": "Merge {} into {units}"})
    side = AXIS

    unit: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield SELECT.units(state, _ersatz_for(state, state.unit(self.unit)), self._merge)

    def _merge(self, state: SicilyFields, ersatz: SicilyUnit) -> SicilyFields:
        state = state.remove(ersatz, CUP).update(ersatz, identity="", proved=())
        state = _restore(state, state.unit(self.unit), ersatz.place)
        return state.log_placed(self.rule, f"{ersatz.id} goes back in the cup", ersatz)


@frozen
class Volunteers(Decision[SicilyFields]):
    """14.3.4: the one exception to the ban on Italian replacements."""

    rule = "14.3.4"
    prompt = "bring back an eliminated Italian unit, or pass"
    role = Role.OTHER
    labels = FrozenMap({"replace": "Bring back {}", "pass": "Bring back no unit"})
    side = AXIS

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield Revive.offer(state)
        yield PASS.alone()


@frozen
class Revive(Transfer):
    """The unit comes back in any Axis city."""

    rule = "14.3.4"
    verb = REPLACE

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        dead = state.units.at(ELIMINATED)
        return [unit for unit in dead if unit.nation is Nation.ITALIAN and unit.values.defense]

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return state.board.cities & state.controlled(AXIS)

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return state.no_room(place, unit)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        return _restore(state, unit, place)
