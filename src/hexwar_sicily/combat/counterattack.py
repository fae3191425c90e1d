"""The counterattack (9.8)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import ATTACK, PASS
from hexwar.pieces import ids
from hexwar.procedures import Attack, Muster
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.combat.eligibility import cannot_attack
from hexwar_sicily.model.markers import Combat
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit


def _unable(state: SicilyFields, unit: SicilyUnit, hex: str, from_hex: str) -> Refusal | None:
    if unit.countered:
        return Refusal("9.8.5", f"{unit.id} has counterattacked in this phase")
    return cannot_attack(state, unit, hex, from_hex)


@frozen
class Counterattack(Decision[SicilyFields]):
    """Defenders that all fell back to one adjacent hex may `attack` those that followed them."""

    rule = "9.8.1"
    prompt = "counterattack, or pass"
    role = Role.COMBAT
    labels = FrozenMap({"attack": "Counterattack {}"})

    side: str
    hex: str
    defenders: tuple[str, ...]

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        hexes = {unit.place for unit in state.survivors(self.defenders)}
        together = len(hexes) == 1 and hexes <= set(state.board.grid.neighbours(self.hex))
        if together and state.units.at(self.hex) and self._able(state):
            yield ATTACK.among(state, [self.hex], self._declare)
        yield PASS.alone()

    def in_hand(self, state: SicilyFields) -> Iterable[str]:
        return (*self.defenders, self.hex)

    def _able(self, state: SicilyFields) -> list[SicilyUnit]:
        stack = state.survivors(self.defenders)
        return [unit for unit in stack if not _unable(state, unit, self.hex, unit.place)]

    def _declare(self, state: SicilyFields, hex: str) -> SicilyFields:
        stack = self._able(state)
        combat = Combat(side=stack[0].side, hex=hex, attackers=ids(stack), from_hex=stack[0].place)
        state = state.replace(combat=combat).push(JoinIn(Attack(hex, ids(stack)), combat.side))
        return state.log(self.rule, f"a counterattack on {hex} is declared")


@frozen
class JoinIn(Muster[SicilyFields, Attack]):
    """9.8.2: other neighbours may join, unless they are about to be attacked themselves."""

    rule = "9.8.2"
    prompt = "add a unit to the counterattack, or be done"

    side: str

    def cannot_join(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if state.attack_on(unit.place):
            return Refusal(self.rule, f"an attack on {unit.id} is declared")
        return _unable(state, unit, state.fight.hex, state.fight.from_hex)

    def proceed(self, state: SicilyFields) -> SicilyFields:
        attackers = self.attack.attackers
        return state.update(*attackers, countered=True).amend(attackers=attackers)
