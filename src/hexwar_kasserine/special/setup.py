"""The choices that the players make as they set up (4.1.4, 4.1.5, 18.2.4)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.verbs import CHOOSE, DONE, PLACE
from hexwar.grid import Hex
from hexwar.pieces import DUE, names
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_kasserine.combat import artillery
from hexwar_kasserine.model.groups import ENTRY_OPTIONS
from hexwar_kasserine.model.places import MAIZILA
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS, KasserineUnit
from hexwar_kasserine.movement import control, modes, reserves
from hexwar_kasserine.movement.control import CONTROL
from hexwar_kasserine.special import victory


def setting_up(state: KasserineFields) -> bool:
    """Whether the scenario's set-up is still to be completed."""
    return state.setting_up and state.turn == state.rules.position.turn


def begin_setup(state: KasserineFields) -> KasserineFields:
    """The Allies prepare first."""
    state = state.replace(setting_up=False)
    return state.push(
        Prepare(ALLIED), Then(_finish_allied_setup), Prepare(AXIS), Then(_finish_setup)
    )


@frozen
class Prepare(Decision[KasserineFields]):
    """A side gives its guns the modes that it likes, and names its reserves."""

    rule = "4.1.4"
    prompt = "deploy or limber guns and name reserves, or be done"
    role = Role.OTHER
    labels = FrozenMap({"done": "Finish the set-up"})

    side: str

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        yield from modes.either_way(state, self.side, self._flip, self._flipped)
        units = [unit for unit in state.units.on_map(self.side) if not unit.reserve]
        yield reserves.RESERVE.units(state, units, self._hold, unless=reserves.never_in_reserve)
        yield DONE.alone()

    def _flipped(self, state: KasserineFields, gun: KasserineUnit) -> Refusal | None:
        return Refusal(self.rule, f"{gun.id}'s mode is chosen") if gun.mode_changes else None

    def _flip(self, state: KasserineFields, gun: KasserineUnit) -> KasserineFields:
        return modes.flip(state, gun).push(self)

    def _hold(self, state: KasserineFields, unit: KasserineUnit) -> KasserineFields:
        return reserves.hold_back(state, unit).push(self)


def _finish_allied_setup(state: KasserineFields) -> KasserineFields:
    return artillery.protective_fire(state.push(ChooseEntry()) if _groups(state) else state, ALLIED)


def _groups(state: KasserineFields) -> list[KasserineUnit]:
    return [unit for unit in state.units.at(DUE) if unit.group in state.game.panzer_groups]


@frozen
class ChooseEntry(Decision[KasserineFields]):
    """The Axis chooses where its two panzer groups begin."""

    rule = "18.2.4"
    prompt = "choose an entry option"
    role = Role.OTHER
    side = AXIS

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, ENTRY_OPTIONS, self._choose)

    def label_of(self, state: KasserineFields, action: Action) -> str:
        starts = (
            f"{name} in {group.assembly_area(action.target) or MAIZILA}".replace("_", " ")
            for name, group in state.game.panzer_groups.items()
        )
        return f"Option {action.target.upper()}: {', '.join(starts)}"

    def _choose(self, state: KasserineFields, option: str) -> KasserineFields:
        groups, units = state.game.panzer_groups, _groups(state)
        areas = {name: group.assembly_area(option) for name, group in groups.items()}
        state = state.replace(entry_option=option).log(self.rule, f"the Axis takes option {option}")
        waiting = [unit for unit in units if not areas[unit.group]]
        text = f"{names(waiting)} waits in the {MAIZILA} box"
        state = state.put(MAIZILA, *waiting).log_placed(self.rule, text, *waiting)
        return state.push(*(Assemble(u.id, areas[u.group]) for u in units if areas[u.group]))


@frozen
class Assemble(Decision[KasserineFields]):
    """One unit is set up in an assembly area. If that has no room, it enters by the pass."""

    rule = "18.2.4"
    prompt = "place the next unit of a panzer group in its assembly area"
    role = Role.OTHER
    side = AXIS

    unit: str
    area: str

    def offers(self, state: KasserineFields) -> Iterable[Offer]:
        hexes = state.board.hexes(self.area) - state.occupied(ALLIED)
        offer = PLACE.among(state, hexes, self._place, unless=self._full)
        yield offer if offer.actions else PLACE.among(state, [MAIZILA], self._place)

    def _full(self, state: KasserineFields, hex: Hex) -> Refusal | None:
        return state.no_room(hex, state.unit(self.unit))

    def _place(self, state: KasserineFields, place: str) -> KasserineFields:
        return state.send(self.unit, place, self.rule, f"is set up in {place}")


def _finish_setup(state: KasserineFields) -> KasserineFields:
    return victory.with_plan(CONTROL.settle(control.rouse_reserves(state)))  # 18.3.5
