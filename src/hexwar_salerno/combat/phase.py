"""The combat phase (8.1)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import CheckStacks, Offer
from hexwar.grid import Hex
from hexwar.procedures import ChooseTarget, IfNeeded, Then
from hexwar.rules import Refusal
from hexwar_salerno.combat.advance import Pursuit, pursue
from hexwar_salerno.combat.advance_paths import Advance
from hexwar_salerno.combat.battle import Attack, defending
from hexwar_salerno.combat.declaration import declare, too_weak
from hexwar_salerno.combat.disengagement import disengagement_offer
from hexwar_salerno.combat.eligibility import adjacent_units, can_complete, cannot_join
from hexwar_salerno.combat.overrun import in_contact
from hexwar_salerno.combat.retreat import eliminate_caught_routs
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import EFFECTS
from hexwar_salerno.model.units import GERMAN


def begin_combat(state: SalernoFields) -> SalernoFields:
    """Begin a side's combat phase. The advances of any automatic DS come last (8.7.2)."""
    late = (
        IfNeeded(Pursuit(o.units, Advance(o.hex, EFFECTS["DS"].advance))) for o in state.overruns
    )
    return eliminate_caught_routs(state).push(CombatPhase(), *late, Then(end_combat))


@frozen
class CombatPhase(ChooseTarget[SalernoFields]):
    """The phasing side picks the next hex to attack, or ends the phase."""

    rule = "8.1"
    prompt = "attack a hex, or end the phase"

    attacked: tuple[Hex, ...] = ()

    def targets(self, state: SalernoFields) -> Iterable[Hex]:
        return in_contact(state)

    def further_offers(self, state: SalernoFields) -> Iterable[Offer]:
        if state.options["disengagement"]:
            yield disengagement_offer(state, self)

    def closed(self, state: SalernoFields, hex: Hex) -> Refusal | None:
        attack = Attack(hex)
        if hex in self.attacked or not defending(state, attack):
            return Refusal("8.1", f"the units in {hex} have been attacked already")
        if can_complete(state, attack):
            return None
        unfit = [cannot_join(state, attack, unit) for unit in adjacent_units(state, hex)]
        return unfit[0] if all(unfit) else too_weak(attack)

    def begin(self, state: SalernoFields, hex: Hex) -> SalernoFields:
        state = state.push(CombatPhase((*self.attacked, hex)))
        return declare(state, Attack(hex, follow_up=pursue))


def end_combat(state: SalernoFields) -> SalernoFields:
    """Clear the phase's markers, then check the stacks."""
    # 21.5: guns that have entered an area stay silent for the rest of the game turn.
    marched = [unit for unit in state.units if unit.marched]
    ready = [u for u in marched if not (state.side == GERMAN and u.counter.asu and u.box)]
    state = state.unmark("fought", "retreated").update(*ready, marched=False)
    return state.reset("overruns").push(CheckStacks("4.4"))
