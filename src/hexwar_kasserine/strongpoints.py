"""Building and removing strongpoints (14.3, 14.4)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Decision, Offer, Verb
from hexwar.engine.verbs import DONE
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_kasserine.units import KasserineUnit, Nation

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

BUILD = Verb("build", "unit")
"""Set a unit to build a strongpoint in its hex."""
RAZE = Verb("raze", "place")
"""Give up a strongpoint."""


@frozen
class BeginWorks(Decision["KasserineState"]):
    """In the supply status phase, a side sets its infantry to work."""

    rule = "14.3.6"
    prompt = "set a unit to build a strongpoint, or be done"

    side: str

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        builders = [
            unit for unit in state.units.each(state.works.values()) if unit.side == self.side
        ]
        stock = state.rules.strongpoints.get(self.side, 0)
        spare = stock - len(builders) - len(state.fortified(self.side))
        french = any(unit.counter.nation is Nation.FRENCH for unit in builders)

        def unfit(state: KasserineState, unit: KasserineUnit) -> Refusal | None:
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

        yield BUILD.units(state, state.units.on_map(self.side), self._begin, unless=unfit)
        yield DONE.alone()

    def _begin(self, state: KasserineState, unit: KasserineUnit) -> KasserineState:
        state = state.replace(works=state.works.set(unit.place, unit.id)).push(self)
        return state.log(self.rule, f"{unit.id} begins a strongpoint in {unit.hex}")


@frozen
class CompleteWorks(Automatic["KasserineState"]):
    """At the end of its reserve movement phase, a side's strongpoints become active."""

    def run(self, state: KasserineState) -> KasserineState:
        for hex, builder in state.works.items():
            if state.unit(builder).side == state.side:
                state = state.replace(works=state.works.without(hex))
                state = state.fortify(hex, state.side, "14.3.6")
        return state


@frozen
class Abandon(Decision["KasserineState"]):
    """In the recovery phase, a side may take up any of its strongpoints."""

    rule = "14.4.3"
    prompt = "raze a strongpoint, or be done"

    side: str

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield RAZE.among(state, state.fortified(self.side), self._raze)
        yield DONE.alone()

    def _raze(self, state: KasserineState, hex: Hex) -> KasserineState:
        return state.raze(hex, self.rule).push(self)
