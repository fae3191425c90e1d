"""The combat phase, up to each combat's roll (9.1, 9.3, 9.4)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import LEAD
from hexwar.pieces import ids
from hexwar.procedures import IfNeeded, Then
from hexwar.rules import Refusal
from hexwar.series.declared import DeclaredAttack, ResolveAttacks
from hexwar.values import FrozenMap
from hexwar_sicily.combat.advance import aftermath
from hexwar_sicily.combat.battle import Battle, total
from hexwar_sicily.combat.eligibility import cannot_attack, cannot_lead
from hexwar_sicily.combat.results import RollCombat
from hexwar_sicily.combat.support import Support
from hexwar_sicily.model.markers import Combat
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit
from hexwar_sicily.special.evacuation import evacuate
from hexwar_sicily.special.invasion import afloat
from hexwar_sicily.special.untried import reveal


def begin_combat(state: SicilyFields) -> SicilyFields:
    """Fight the declared attacks."""
    return CombatPhase().if_needed(state.push(Then(_turn_back)))


def _turn_back(state: SicilyFields) -> SicilyFields:
    """13.2.5: invaders that had no strength to attack with are evacuated too."""
    return evacuate(state, afloat(state))


@frozen
class CombatPhase(ResolveAttacks[SicilyFields]):
    """The attacker chooses the order."""

    rule = "9.1.3"

    def fight(self, state: SicilyFields, attack: DeclaredAttack) -> SicilyFields:
        combat = Combat(side=state.side, hex=attack.hexes[0], attackers=attack.attackers)
        return _join_battle(state.push(Then(_counterattack)), combat)


def _join_battle(state: SicilyFields, combat: Combat) -> SicilyFields:
    state = state.replace(combat=combat).push(Then(_engage), Then(aftermath))
    hexes = dict.fromkeys(unit.place for unit in state.survivors(combat.attackers))
    return reveal(state, [unit for hex in hexes for unit in state.units.at(hex)])  # 9.4


def _counterattack(state: SicilyFields) -> SicilyFields:
    """9.8.3: a counterattack that has been declared is fought before any other combat."""
    return _join_battle(state, state.combat) if state.combat else state


def _engage(state: SicilyFields) -> SicilyFields:
    """The attackers are known now. Those that have proved to have no strength drop out."""
    combat = state.fight
    beside = state.board.grid.neighbours(combat.hex)
    able = [
        unit
        for unit in state.survivors(combat.attackers)
        if unit.hex in beside and not cannot_attack(state, unit, combat.hex, combat.from_hex)
    ]
    state = state.amend(attackers=ids(able))
    if not able:
        return state.log("8.1.3", f"nobody has the strength to attack {combat.hex}")
    return state.push(LeadAttack(combat.side), Support(combat.side), Then(_reveal_defenders))


@frozen
class LeadAttack(Decision[SicilyFields]):
    """9.3.1, 9.3.2: the lead unit, whose hex is the lead hex."""

    rule = "9.3.1"
    prompt = "choose the unit that leads the attack"
    role = Role.COMBAT
    labels = FrozenMap({"lead": "Lead the attack with {}"})

    side: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield LEAD.units(
            state,
            state.units.each(state.fight.attackers),
            self._lead,
            unless=lambda state, unit: cannot_lead(state, state.fight, unit),
            why_not=lambda _, u: Refusal("9.3.5", "artillery never leads") if u.artillery else None,
        )

    def _lead(self, state: SicilyFields, lead: SicilyUnit) -> SicilyFields:
        hexes = dict.fromkeys(unit.place for unit in state.units.each(state.fight.attackers))
        others = (LeadStack(self.side, hex) for hex in hexes if hex != lead.hex)
        return state.amend(lead=lead.id).push(*others)


@frozen
class LeadStack(Decision[SicilyFields]):
    """9.3.3: each other hex has a lead unit for its coordination check."""

    rule = "9.3.3"
    prompt = "choose the unit that checks for this hex's coordination"
    role = Role.COMBAT
    labels = FrozenMap({"lead": "Lead the stack in {hexes} with {}"})

    side: str
    hex: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        stack = [unit for unit in state.units.each(state.fight.attackers) if unit.hex == self.hex]

        def unless(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
            spared = unit.elite and not all(other.elite for other in stack)
            return Refusal("9.3.4", f"{unit.id} does not lead ordinary troops") if spared else None

        yield LEAD.units(state, stack, self._lead, unless=unless)

    def _lead(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        return state.amend(stack_leads=(*state.fight.stack_leads, unit.id))


def _reveal_defenders(state: SicilyFields) -> SicilyFields:
    """Stacks that have been halved to nothing drop out (9.3.3), and the defenders are revealed."""
    battle = Battle(state, state.fight)
    strong = [unit for unit in battle.attackers if total(battle.stack_terms(unit.place))]
    state = state.amend(attackers=ids(strong)).update(*strong, attacked=True).push(Then(_defend))
    return reveal(state, state.units.at(battle.hex))


def _defend(state: SicilyFields) -> SicilyFields:
    """Push the defender's choices and the roll, unless no defender is left (13.2.7)."""
    combat = state.fight
    if not (stack := state.units.at(combat.hex)):
        return state
    state = state.amend(defenders=ids(stack)).update(*stack, defended=True)
    state = state.push(Support(state.enemy(combat.side)), IfNeeded(RollCombat()))
    leaderless = all(unit.retreated for unit in stack)
    return state if leaderless else state.push(LeadDefense(stack[0].side))


@frozen
class LeadDefense(Decision[SicilyFields]):
    """9.3.6: any defender may lead, but for one that retreated into the hex (9.6.4)."""

    rule = "9.3.6"
    prompt = "choose the unit that leads the defense"
    role = Role.COMBAT
    labels = FrozenMap({"lead": "Lead the defense with {}"})

    side: str

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        def unless(state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
            return Refusal("9.6.4", f"{unit.id} has just retreated") if unit.retreated else None

        stack = state.units.at(state.fight.hex)
        yield LEAD.units(state, stack, lambda s, unit: s.amend(defense_lead=unit.id), unless=unless)
