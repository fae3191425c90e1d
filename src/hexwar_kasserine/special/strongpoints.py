"""Building and removing strongpoints (14.3, 14.4)."""

from collections.abc import Callable, Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import DONE, FORTIFY, SELECT
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit, Nation
from hexwar_kasserine.movement import zones

RAZE = Verb("raze", "place", label="Give up the strongpoint in {}")
"""Give up a strongpoint."""


@frozen
class BeginWorks(Decision[KasserineFields]):
    """In the supply status phase, a side sets its infantry to work."""

    rule = "14.3.6"
    prompt = "begin a strongpoint, or be done"
    role = Role.OTHER
    labels = FrozenMap(
        {"fortify": "Begin a strongpoint in {}", "done": "Begin no more strongpoints"}
    )

    side: str

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        unfit = _builders_test(state, self.side)

        def idle(state: KasserineFields, hex: str) -> Refusal | None:
            units = zones.troops(state, hex, self.side)
            ablest = max(units, key=lambda unit: unit.counter.infantry, default=None)
            return unfit(state, ablest) if ablest else None

        sites = [unit.place for unit in state.units.on_map(self.side) if not unfit(state, unit)]
        yield FORTIFY.among(state, dict.fromkeys(sites), self._begin, why_not=idle)
        yield DONE.alone()

    def _begin(self, state: KasserineFields, hex: Hex) -> KasserineFields:
        return state.push(ChooseBuilder(self.side, hex), self)


@frozen
class ChooseBuilder(Decision[KasserineFields]):
    """One unit in the hex does the work."""

    rule = "14.3.4"
    prompt = "select the unit that builds the strongpoint"
    role = Role.OTHER
    labels = FrozenMap({"select": "Have {} build it"})

    side: str
    hex: Hex

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        units = zones.troops(state, self.hex, self.side)
        yield SELECT.units(state, units, self._begin, unless=_builders_test(state, self.side))

    def _begin(self, state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
        state = state.replace(works=state.works.set(self.hex, unit.id))
        return state.log("14.3.6", f"{unit.id} begins a strongpoint in {self.hex}")


def _builders_test(
    state: KasserineFields, side: str
) -> Callable[[KasserineFields, KasserineUnit], Refusal | None]:
    """What says why one of a side's units may not begin a strongpoint now."""
    builders = [unit for unit in state.units.each(state.works.values()) if unit.side == side]
    stock = state.rules.strongpoints.get(side, 0)
    spare = stock - len(builders) - len(state.fortified(side))
    french = any(unit.counter.nation is Nation.FRENCH for unit in builders)

    def unfit(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
        if not stock:
            return Refusal("18.1.4", "no strongpoint is built in this scenario")
        if spare <= 0:
            return Refusal("14.3.1", "every strongpoint marker is in play")
        if not unit.counter.infantry:
            return Refusal("14.3.4", "only infantry builds strongpoints")
        if unit.out_of_supply or unit.hex in state.strongpoints or unit.hex in state.works:
            return Refusal("14.3.3", "a strongpoint needs a supplied hex that has none")
        if french and unit.counter.nation is Nation.FRENCH:
            return Refusal("16.5.3", "only one French unit begins a strongpoint in a turn")
        return None

    return unfit


def complete_works(state: KasserineFields) -> KasserineFields:
    """At the end of its reserve movement phase, a side's strongpoints become active."""
    for hex, builder in state.works.items():
        if state.unit(builder).side == state.side:
            state = state.replace(works=state.works.without(hex))
            state = state.fortify(hex, state.side, "14.3.6")
    return state


@frozen
class Abandon(Decision[KasserineFields]):
    """In the recovery phase, a side may take up any of its strongpoints."""

    rule = "14.4.3"
    prompt = "raze a strongpoint, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Keep the other strongpoints"})

    side: str

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        yield RAZE.among(state, state.fortified(self.side), self._raze)
        yield DONE.alone()

    def _raze(self, state: KasserineFields, hex: Hex) -> KasserineFields:
        return state.raze(hex, self.rule).push(self)
