"""Carrying out a combat's result (13.0, 14.1)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Automatic, Step
from hexwar.grid import Hex
from hexwar.pieces import ids
from hexwar.procedures import ApplyResult, Force, IfNeeded
from hexwar_june6.activation.command import cohesion
from hexwar_june6.combat.advance import Advance, Ambush
from hexwar_june6.combat.battle import Battle
from hexwar_june6.combat.declaration import Counterattack, FollowUp
from hexwar_june6.combat.losses import share_out
from hexwar_june6.combat.retreat import Retreat
from hexwar_june6.model.charts import BREAKTHROUGH, FORCED_ADVANCE, Effect, Harm, Mode, both_effects
from hexwar_june6.model.markers import AIR, NAVAL, Attack, Occasion
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, June6Unit
from hexwar_june6.movement.zones import defended

_LONGEST_CHAIN = 3
"""Routs and counterattacks could follow one another for ever; the fourth attack is the last."""


def _exposed_guns(battle: Battle) -> list[June6Unit]:
    """13.0: artillery that supports an attack from beside the defender shares its result."""
    state, attack = battle.state, battle.attack
    guns = (name for name in attack.support if name not in (AIR, NAVAL, *attack.attackers))
    beside = state.board.grid.neighbours(attack.hex)
    return [unit for unit in state.units.each(guns) if unit.hex in beside]


def apply_result(state: June6Fields, attack: Attack, cell: str, roll: int) -> June6Fields:
    """Push all that follows from a cell of the table and its modified roll."""
    battle = Battle(state, attack)
    attackers = [*battle.attackers, *_exposed_guns(battle)]
    on_attacker, on_defender = both_effects(cell)
    unharmed: list[June6Unit] = []
    for force, result, opposed in (
        (battle.defenders, on_defender, battle.attack_cohesion),
        (attackers, on_attacker, battle.defense_cohesion),
    ):
        if len(force) == 1 and cohesion(state, force[0]) > opposed and result.hits:
            state = state.log("13.73", f"{force[0].id} has the best cohesion, and takes no harm")
            unharmed += force
    forces = ids(attackers), ids(battle.defenders)
    return state.push(CombatResult(attack.hex, *forces, cell, attack, roll, ids(unharmed)))


@frozen
class CombatResult(ApplyResult[June6Fields]):
    """A cell of the table. The `attackers` include the guns that share their result."""

    attack: Attack
    roll: int
    unharmed: tuple[str, ...]

    def effects(self, state: June6Fields) -> tuple[Effect, Effect]:
        return both_effects(self.result)

    def losses(self, state: June6Fields, force: Force) -> Iterable[Step[June6Fields]]:
        harmed = [unit for unit in force.units if unit.id not in self.unharmed]
        return share_out(harmed, force.effect.hits, "in combat")

    def retreats(self, state: June6Fields, force: Force) -> Iterable[Step[June6Fields]]:
        length = force.effect.retreat
        hexes = dict.fromkeys(unit.place for unit in force.units) if length else ()
        return [IfNeeded(Retreat(ids(force.units), hex, length=length)) for hex in hexes]

    def aftermath(self, state: June6Fields, attacker: Force) -> Iterable[Step[June6Fields]]:
        posts = dict.fromkeys(unit.place for unit in state.units.each(self.attack.attackers))
        return [Aftermath(self, tuple(posts))]


@frozen
class Aftermath(Automatic[June6Fields]):
    """What the survivors of a `combat` may do. `posts` are the hexes that the attack came from."""

    combat: CombatResult
    posts: tuple[Hex, ...]

    def run(self, state: June6Fields) -> June6Fields:
        attack, advance = self.combat.attack, self.combat.effects(state)[0].advance
        everyone = state.units.each(attack.attackers)
        side, depth = everyone[0].side, attack.depth + 1
        attackers = [unit for unit in everyone if unit.hex in self.posts]
        steady = [unit for unit in attackers if unit.steady]
        steps = self._advance(state, side, steady) if advance and steady else []
        ambush = (side, attack.mode, attack.defense_mode) == (ALLIED, Mode.ASSAULT, Mode.STAND)
        if ambush and advance == FORCED_ADVANCE and state.board[attack.hex].terrain == "bocage":
            steps += [Ambush(unit.id) for unit in steady]
        if depth > _LONGEST_CHAIN:
            return state.push(*steps)
        if advance == BREAKTHROUGH and attack.occasion is not Occasion.BREAKTHROUGH:
            riding = tuple(unit.id for unit in attackers if unit.motorized)
            steps.append(FollowUp(side, riding, Occasion.BREAKTHROUGH, depth))
        if attack.defense_mode == Mode.STAND and self.combat.roll <= 0:
            state = state.log("13.61", "the attackers are routed")
            steps += self._rout(state, state.enemy(side))
        return state.push(*steps)

    def _advance(
        self, state: June6Fields, side: str, steady: list[June6Unit]
    ) -> list[Step[June6Fields]]:
        attack, (on_attacker, on_defender) = self.combat.attack, self.combat.effects(state)
        broken = on_defender.retreat or any(hit.harm is Harm.RED for hit in on_defender.hits)
        if state.units.at(attack.hex) or (attack.hex in state.beachheads and not broken):
            return []
        survivors = state.survivors(self.combat.defenders)
        beside = state.board.grid.neighbours(attack.hex)
        one_hex = any(u.hex in beside for u in survivors) if survivors else on_defender.retreat == 1
        counterattack = None
        if side == ALLIED and one_hex and attack.depth < _LONGEST_CHAIN:
            counterattack = Counterattack(attack.hex, self.combat.defenders, attack.depth + 1)
        hexes = dict.fromkeys(unit.place for unit in steady if not unit.counter.support)
        escorts = ids(
            u for hex in hexes for u in state.units.at(hex) if u.is_hq and u not in steady
        )
        advance = Advance(
            units=(*ids(steady), *escorts),
            vacated=(attack.hex,),
            escorts=escorts,
            forced=on_attacker.advance == FORCED_ADVANCE,
            breakthrough=on_attacker.advance == BREAKTHROUGH,
            counterattack=counterattack,
        )
        return [advance]

    def _rout(self, state: June6Fields, side: str) -> list[Step[June6Fields]]:
        attack, survivors = self.combat.attack, state.survivors(self.combat.defenders)
        units = ids(u for u in survivors if not (u.disorder or u.scattered or u.pinned))
        vacated = [hex for hex in self.posts if hex not in defended(state, state.enemy(side))]
        return [
            *(Advance(units=units, vacated=(hex,), origin=attack.hex) for hex in vacated),
            FollowUp(side, units, Occasion.ROUT, attack.depth + 1),
        ]
