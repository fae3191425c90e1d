"""Advance, breakthrough movement and the bocage ambush (13.4, 13.5, 13.62)."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Step, facts, verbs
from hexwar.grid import Hex
from hexwar.mechanics import Passage
from hexwar.procedures import AdvanceAfterCombat
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import cohesion
from hexwar_june6.combat.losses import disorder
from hexwar_june6.model.state import D10Roll, June6Fields
from hexwar_june6.model.units import June6Unit
from hexwar_june6.movement import control, terrain


@frozen(kw_only=True)
class Advance(AdvanceAfterCombat[June6Fields]):
    """Units advance into the `vacated` hex, one at a time.

    Among them, `escorts` are headquarters that may come along. The enemy may `counterattack` the
    `first` unit that is in (14.12). With an `origin`, the advance follows a rout, and only those
    that are still in that hex may go (13.62).
    """

    rule = "13.42"
    prompt = "select a unit to advance"

    escorts: tuple[str, ...] = ()
    forced: bool = False
    breakthrough: bool = False
    counterattack: Step[June6Fields] | None = None
    first: str = ""
    origin: Hex = ""

    def passage(self, state: June6Fields, unit: June6Unit) -> Passage:
        """20.34: those that attacked over a major river advance over it."""
        enemy = terrain.enemy_ban(state.occupied(state.enemy(unit.side)))
        ferried = not self.origin and unit.id not in self.escorts
        return terrain.combat_passage(state, unit, enemy, ferried=ferried)

    def cannot_advance(self, state: June6Fields, unit: June6Unit) -> Refusal | None:
        (hex,) = self.vacated
        if self.first and state.unit(self.first).hex != hex:
            return Refusal("14.28", "the counterattack has ended the advance")
        if not (unit.steady or self.origin):  # 13.62 has its own list, without isolation.
            return Refusal("13.41", f"{unit.id} is disordered, pinned, scattered or isolated")
        if hex not in state.board.neighbours(unit.place):
            return Refusal(self.rule, f"{unit.id} is not beside {hex}")
        if self.origin and unit.hex != self.origin:
            return Refusal("13.62", f"{unit.id} has had its advance")
        barred = self.passage(state, unit).refusal(unit.place, hex)
        return barred or terrain.halt_refusal(state, hex, unit)

    def unfinished(self, state: June6Fields, able: Sequence[str]) -> Refusal | None:
        bound = self.forced and any(id not in self.escorts for id in able)
        return Refusal("13.43", "the advance is forced") if bound else None

    def select(self, state: June6Fields, unit: June6Unit) -> June6Fields:
        """Advance the unit. Any counterattack follows, then its second hex, then the others."""
        (hex,) = self.vacated
        path = (unit.place, hex)
        state = control.halt(state, [unit], path)
        state = state.log(self.rule, f"{unit.id} advances", facts.advance([unit], path))
        first = unit.id if self.counterattack else ""
        rest = evolve(self.after(unit), counterattack=None, first=first)
        exploits = self.breakthrough and unit.motorized and unit.id not in self.escorts
        state = state.push(Exploit(unit.id, hex, rest) if exploits else rest)
        return state.push(self.counterattack) if self.counterattack else state


@frozen
class Exploit(Decision[June6Fields]):
    """A motorized unit that has broken through may go a second hex, before the `rest` advance."""

    rule = "13.52"
    prompt = "advance a second hex, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"advance": "Advance on to {}", "pass": "Advance no further"})

    unit: str
    hex: Hex
    rest: Advance

    def player(self, state: June6Fields) -> str:
        return state.owner(self.unit)

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        onward = state.board.grid.neighbours(self.hex) if unit.hex == self.hex else ()
        yield verbs.ADVANCE.among(state, onward, self._go, unless=self._refusal)
        yield verbs.PASS.alone(lambda state: state.push(self.rest))

    def _refusal(self, state: June6Fields, hex: Hex) -> Refusal | None:
        unit = state.unit(self.unit)
        if not unit.steady:
            return Refusal("13.41", f"{unit.id} has been disordered")
        barred = terrain.unaided_passage(state, unit).refusal(self.hex, hex)
        return barred or terrain.halt_refusal(state, hex, unit)

    def _go(self, state: June6Fields, hex: Hex) -> June6Fields:
        units, path = [state.unit(self.unit)], (self.hex, hex)
        state = control.halt(state, units, path)
        state = state.log(self.rule, f"{self.unit} advances to {hex}", facts.advance(units, path))
        return state.push(evolve(self.rest, first=""))


@frozen
class Ambush(D10Roll):
    """A unit that was bound to advance into the bocage may be ambushed."""

    rule = "13.46"
    prompt = "roll for an ambush"

    unit: str

    def rolled(self, state: June6Fields, roll: int) -> June6Fields:
        unit = state.unit(self.unit)
        if unit.hex and roll > cohesion(state, unit):
            return disorder(state, unit, 1, self.rule, "ambushed")
        return state.log(self.rule, f"{unit.id} is not ambushed")
