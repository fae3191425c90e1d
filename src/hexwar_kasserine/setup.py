"""The choices that the players make as they set up (4.1.4, 4.1.5, 18.2.4)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Decision, Offer
from hexwar.engine.verbs import CHOOSE, DONE, PLACE
from hexwar.grid import Hex
from hexwar.pieces import DUE
from hexwar.rules import Refusal
from hexwar_kasserine import artillery, control, modes, reserves, victory
from hexwar_kasserine.places import MAIZILA
from hexwar_kasserine.units import ALLIED, AXIS, KasserineUnit

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

ENTRY_OPTIONS = {
    "a": {"10-panzer": "fondouk_assembly", "21-panzer": "faid_assembly"},
    "b": {"10-panzer": "faid_assembly", "21-panzer": ""},
}
"""Where each option sets up each group. One with no assembly area enters by the Maizila Pass."""
PANZER_GROUPS = tuple(ENTRY_OPTIONS["a"])


def setting_up(state: KasserineState) -> bool:
    """Whether the scenario's set-up is still to be completed."""
    return state.setting_up and state.turn == state.rules.position.turn


def begin_setup(state: KasserineState) -> KasserineState:
    """The Allies prepare first."""
    state = state.replace(setting_up=False)
    return state.push(Prepare(ALLIED), _AlliesReady(), Prepare(AXIS), _Done())


@frozen
class Prepare(Decision["KasserineState"]):
    """A side gives its guns the modes that it likes, and names its reserves."""

    rule = "4.1.4"
    prompt = "deploy or limber guns and name reserves, or be done"

    side: str

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield from modes.either_way(state, self.side, self._flip, self._flipped)
        units = [unit for unit in state.units.on_map(self.side) if not unit.reserve]
        yield reserves.RESERVE.units(state, units, self._hold, unless=reserves.never_in_reserve)
        yield DONE.alone()

    def _flipped(self, state: KasserineState, gun: KasserineUnit) -> Refusal | None:
        return Refusal(self.rule, f"{gun.id}'s mode is chosen") if gun.mode_changes else None

    def _flip(self, state: KasserineState, gun: KasserineUnit) -> KasserineState:
        return modes.flip(state, gun).push(self)

    def _hold(self, state: KasserineState, unit: KasserineUnit) -> KasserineState:
        return reserves.hold_back(state, unit).push(self)


@frozen
class _AlliesReady(Automatic["KasserineState"]):
    def run(self, state: KasserineState) -> KasserineState:
        return artillery.protective_fire(
            state.push(ChooseEntry()) if _groups(state) else state, ALLIED
        )


def _groups(state: KasserineState) -> list[KasserineUnit]:
    return [unit for unit in state.units.at(DUE) if unit.group in PANZER_GROUPS]


@frozen
class ChooseEntry(Decision["KasserineState"]):
    """The Axis chooses where its two panzer groups begin."""

    rule = "18.2.4"
    prompt = "choose an entry option"
    side = AXIS

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        yield CHOOSE.among(state, ENTRY_OPTIONS, self._choose)

    def _choose(self, state: KasserineState, option: str) -> KasserineState:
        areas, units = ENTRY_OPTIONS[option], _groups(state)
        state = state.put(MAIZILA, *(unit for unit in units if not areas[unit.group]))
        state = state.replace(entry_option=option).log(self.rule, f"the Axis takes option {option}")
        return state.push(*(Assemble(u.id, areas[u.group]) for u in units if areas[u.group]))


@frozen
class Assemble(Decision["KasserineState"]):
    """One unit is set up in an assembly area. If that has no room, it enters by the pass."""

    rule = "18.2.4"
    prompt = "place the next unit of a panzer group in its assembly area"
    side = AXIS

    unit: str
    area: str

    def offers(self, state: KasserineState) -> Iterable[Offer]:
        hexes = state.board.hexes(self.area) - state.occupied(ALLIED)
        offer = PLACE.among(state, hexes, self._place, unless=self._full)
        yield offer if offer.actions else PLACE.among(state, [MAIZILA], self._place)

    def _full(self, state: KasserineState, hex: Hex) -> Refusal | None:
        return state.no_room(hex, state.unit(self.unit))

    def _place(self, state: KasserineState, place: str) -> KasserineState:
        return state.put(place, self.unit).log(self.rule, f"{self.unit} is set up in {place}")


@frozen
class _Done(Automatic["KasserineState"]):
    def run(self, state: KasserineState) -> KasserineState:
        return victory.with_plan(control.claim(control.rouse_reserves(state)))  # 18.3.5
