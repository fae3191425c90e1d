"""The combat phase (8.1)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, CheckStacks, Decision, Offer
from hexwar.engine.verbs import ATTACK, END
from hexwar.grid import Hex
from hexwar.rules import Refusal
from hexwar_salerno.advance import Pursue, Pursuit
from hexwar_salerno.advance_paths import Advance
from hexwar_salerno.battle import Attack, defending
from hexwar_salerno.declaration import declare, too_weak
from hexwar_salerno.disengagement import disengagement_offer
from hexwar_salerno.eligibility import bystanders, can_complete, cannot_join
from hexwar_salerno.overrun import in_contact
from hexwar_salerno.retreat import round_up_stragglers
from hexwar_salerno.tables import EFFECTS
from hexwar_salerno.units import GERMAN

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


def begin_combat(state: SalernoState) -> SalernoState:
    """Begin a side's combat phase. The advances of any automatic DS come last (8.7.2)."""
    late = (Pursuit(Advance(o.units, o.hex, EFFECTS["DS"].advance)) for o in state.overruns)
    return round_up_stragglers(state).push(CombatPhase(), *late, EndCombat(), CheckStacks("4.4"))


@frozen
class CombatPhase(Decision["SalernoState"]):
    """The phasing side picks the next hex to attack, or ends the phase."""

    rule = "8.1"
    prompt = "attack a hex, or end the phase"

    attacked: tuple[Hex, ...] = ()

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield ATTACK.among(state, in_contact(state), self._attack, unless=self._immune)
        if state.options["disengagement"]:
            yield disengagement_offer(state, self)
        yield END.alone()

    def _immune(self, state: SalernoState, hex: Hex) -> Refusal | None:
        attack = Attack(hex)
        if hex in self.attacked or not defending(state, attack):
            return Refusal("8.1", f"the units in {hex} have been attacked already")
        if can_complete(state, attack):
            return None
        unfit = [cannot_join(state, attack, unit) for unit in bystanders(state, hex)]
        return unfit[0] if all(unfit) else too_weak(attack)

    def _attack(self, state: SalernoState, hex: Hex) -> SalernoState:
        return declare(state.push(CombatPhase((*self.attacked, hex))), Attack(hex), Pursue())


@frozen
class EndCombat(Automatic["SalernoState"]):
    """Clear the phase's markers."""

    def run(self, state: SalernoState) -> SalernoState:
        marked = [unit for unit in state.units if unit.fought or unit.marched or unit.retreated]
        state = state.update(*marked, fought=False, retreated=False)
        # 21.5: guns that have entered an area stay silent for the rest of the game turn.
        ready = [u for u in marked if not (state.side == GERMAN and u.counter.asu and u.box)]
        state = state.update(*ready, marched=False)
        return state.replace(overruns=())
