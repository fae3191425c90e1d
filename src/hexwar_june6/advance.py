"""Advance, breakthrough movement and the bocage ambush (13.4, 13.5, 13.62)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from attrs import evolve, frozen

from hexwar.combat import D10_FROM_ZERO
from hexwar.engine import Decision, Offer, Roll, Step, verbs
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_june6 import control, terrain
from hexwar_june6.command import cohesion
from hexwar_june6.losses import disorder
from hexwar_june6.units import ENEMY, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State


@frozen
class Advance(Decision["June6State"]):
    """Units advance into an empty hex, one at a time.

    `escorts` are the headquarters that may come along. `riposte` is what the enemy may do once
    the first unit is in (14.12). With `ferried`, a major river is no obstacle (20.34).
    With an `origin`, only those that are still in that hex may go (13.62).
    """

    rule: ClassVar[str] = "13.42"
    prompt: ClassVar[str] = "select a unit to advance"

    side: str
    hex: Hex
    units: tuple[str, ...]
    escorts: tuple[str, ...] = ()
    forced: bool = False
    breakthrough: bool = False
    ferried: bool = False
    riposte: Step[June6State] | None = None
    first: str = ""
    origin: Hex = ""

    def offers(self, state: June6State) -> Iterable[Offer]:
        ousted = self.hex in state.occupied(ENEMY[self.side])
        if self.first and state.unit(self.first).hex != self.hex:  # 14.28
            ousted = True
        waiting = [] if ousted else state.units.each((*self.units, *self.escorts))
        offer = verbs.SELECT.units(state, waiting, self._advance, unless=self._refusal)
        yield offer
        bound = self.forced and any(action.target in self.units for action in offer.actions)
        yield verbs.DONE.alone(refusal=Refusal("13.43", "the advance is forced") if bound else None)

    def _refusal(self, state: June6State, unit: June6Unit) -> Refusal | None:
        if not (unit.steady or self.origin):  # 13.62 has its own list, without isolation.
            return Refusal("13.41", f"{unit.id} is disordered, pinned, scattered or isolated")
        if not unit.hex or self.hex not in state.board.neighbours(unit.hex):
            return Refusal(self.rule, f"{unit.id} is not beside {self.hex}")
        if self.origin and unit.hex != self.origin:
            return Refusal("13.62", f"{unit.id} has had its advance")
        ferried = self.ferried and unit.id in self.units
        barrier = terrain.barrier(state, unit, unit.hex, self.hex, ferried=ferried)
        return barrier or terrain.halt_refusal(state, self.hex, unit)

    def _advance(self, state: June6State, unit: June6Unit) -> June6State:
        state = control.enter(state, self.hex, unit).log(self.rule, f"{unit.id} advances")
        rest = evolve(
            self,
            units=tuple(id for id in self.units if id != unit.id),
            escorts=tuple(id for id in self.escorts if id != unit.id),
            riposte=None,
            first=unit.id if self.riposte else "",
        )
        steps: list[Step[June6State]] = [self.riposte] if self.riposte else []
        if self.breakthrough and unit.motorized and unit.id in self.units:
            return state.push(*steps, Exploit(unit.id, self.hex, rest))
        return state.push(*steps, rest)


@frozen
class Exploit(Decision["June6State"]):
    """A motorized unit that has broken through may go a second hex, before the `rest` advance."""

    rule: ClassVar[str] = "13.52"
    prompt: ClassVar[str] = "advance a second hex, or pass"

    unit: str
    hex: Hex
    rest: Advance

    def player(self, state: June6State) -> str:
        return self.rest.side

    def offers(self, state: June6State) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        onward = state.board.grid.neighbours(self.hex) if unit.hex == self.hex else ()
        yield verbs.ADVANCE.among(state, onward, self._go, unless=self._refusal)
        yield verbs.PASS.alone(lambda state: state.push(self.rest))

    def _refusal(self, state: June6State, hex: Hex) -> Refusal | None:
        unit = state.unit(self.unit)
        if not unit.steady:
            return Refusal("13.41", f"{unit.id} has been disordered")
        if hex in defended(state, ENEMY[unit.side]):
            return Refusal("8.14", "the enemy holds that hex")
        return terrain.barrier(state, unit, self.hex, hex) or terrain.halt_refusal(state, hex, unit)

    def _go(self, state: June6State, hex: Hex) -> June6State:
        state = control.enter(state, hex, state.unit(self.unit))
        state = state.log(self.rule, f"{self.unit} advances to {hex}")
        return state.push(evolve(self.rest, first=""))


@frozen
class Ambush(Roll["June6State"]):
    """A unit that was bound to advance into the bocage may be ambushed."""

    rule: ClassVar[str] = "13.46"
    prompt: ClassVar[str] = "roll for an ambush"
    die = D10_FROM_ZERO

    unit: str

    def rolled(self, state: June6State, roll: int) -> June6State:
        unit = state.unit(self.unit)
        if unit.hex and roll > cohesion(state, unit):
            return disorder(state, unit, 1, self.rule, "ambushed")
        return state.log(self.rule, f"{unit.id} is not ambushed")
