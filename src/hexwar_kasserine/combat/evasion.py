"""Combat evasion (9.2)."""

from attrs import evolve, frozen

from hexwar.engine import Roll
from hexwar.grid import Hex
from hexwar.pieces import ids, names
from hexwar.rules import Refusal
from hexwar.series.declared import OfferEvasion
from hexwar_kasserine.combat.advance import FollowEvaders
from hexwar_kasserine.combat.retreat import Evading
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.movement import zones
from hexwar_kasserine.movement.rommel import rommel_follows


@frozen
class Evasion(OfferEvasion[KasserineFields]):
    """The defender picks the stacks that try to slip away."""

    rule = "9.2.1"

    def cannot_evade(self, state: KasserineFields, hex: Hex) -> Refusal | None:
        units = zones.troops(state, hex, self.side)
        if not all(unit.counter.evasion for unit in units):
            return Refusal("9.2.2", f"not every unit in {hex} has an evasion rating")
        retreat = Evading.of(units)
        if not any(retreat.ways(state, [unit]) for unit in units):
            return Refusal("9.2.5", f"no unit in {hex} could get three hexes away alive")
        return None

    def attempt(self, state: KasserineFields, hex: Hex) -> KasserineFields:
        return state.push(EvasionRoll(hex, self.side))


@frozen
class EvasionRoll(Roll[KasserineFields]):
    """One stack rolls against its best evasion rating."""

    rule = "9.2.3"
    prompt = "roll to evade"

    hex: Hex
    side: str

    def roll_modifier(self, state: KasserineFields) -> int:
        attack, stack = state.attack_on(self.hex), zones.troops(state, self.hex, self.side)
        rating = max(unit.counter.evasion for unit in stack)
        attackers = state.survivors(attack.attackers if attack else ())
        return int(any(unit.counter.evasion > rating for unit in attackers))

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        units, attack = zones.troops(state, self.hex, self.side), state.attack_on(self.hex)
        assert attack
        attackers = state.survivors(attack.attackers)
        if roll + self.roll_modifier(state) > max(unit.counter.evasion for unit in units):
            return state.log("9.2.4", f"{names(units)} fails to evade")
        state = state.log("9.2.4", f"{names(units)} evades").without_attack(attack)
        if others := tuple(hex for hex in attack.hexes if hex != self.hex):
            state = state.replace(attacks=(*state.attacks, evolve(attack, hexes=others)))
        follow = FollowEvaders(ids(attackers), vacated=(self.hex,))
        state = state.push(follow, *rommel_follows(state, attackers))
        return Evading.of(units).start(state.push(*rommel_follows(state, units)))
