"""Carrying out a combat's result (13.0, 14.1)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Step
from hexwar.grid import Hex
from hexwar_june6.advance import Advance, Ambush
from hexwar_june6.battle import Battle
from hexwar_june6.command import cohesion
from hexwar_june6.declaration import Counterattack, FollowUp
from hexwar_june6.losses import share_out
from hexwar_june6.markers import AIR, NAVAL, Attack, Occasion
from hexwar_june6.retreat import Withdrawal
from hexwar_june6.tables import BREAKTHROUGH, FORCED_ADVANCE, Effect, Harm, Mode, effect
from hexwar_june6.units import ALLIED, ENEMY, June6Unit
from hexwar_june6.zones import defended

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

_LONGEST_CHAIN = 3
"""Routs and counterattacks could follow one another for ever; the fourth attack is the last."""


def _effects(cell: str) -> tuple[Effect, Effect]:
    attacker, _, defender = cell.partition("/")
    return effect(attacker.strip()), effect(defender.strip())


def _exposed_guns(battle: Battle) -> list[June6Unit]:
    """13.0: artillery that supports an attack from beside the defender shares its result."""
    state, attack = battle.state, battle.attack
    guns = (name for name in attack.support if name not in (AIR, NAVAL, *attack.attackers))
    beside = state.board.grid.neighbours(attack.hex)
    return [unit for unit in state.units.each(guns) if unit.hex in beside]


def apply_result(state: June6State, attack: Attack, cell: str, roll: int) -> June6State:
    """Push all that follows from a cell of the table and its modified roll."""
    battle = Battle(state, attack)
    on_attacker, on_defender = _effects(cell)
    attackers = [*battle.attackers, *_exposed_guns(battle)]
    losses: list[Step[June6State]] = []
    retreats: list[Step[June6State]] = []
    for force, result, opposed in (
        (battle.defenders, on_defender, battle.attack_cohesion),
        (attackers, on_attacker, battle.defense_cohesion),
    ):
        if len(force) == 1 and cohesion(state, force[0]) > opposed and result.hits:
            state = state.log("13.73", f"{force[0].id} has the best cohesion, and takes no harm")
        else:
            losses += share_out(force, result.hits, "in combat")
        ids = tuple(unit.id for unit in force)
        hexes = dict.fromkeys(unit.place for unit in force) if result.retreat else ()
        retreats += [Withdrawal(hex, ids, result.retreat) for hex in hexes]
    posts = tuple(dict.fromkeys(unit.place for unit in battle.attackers))
    defenders = tuple(unit.id for unit in battle.defenders)
    return state.push(*losses, *retreats, Aftermath(attack, cell, roll, defenders, posts))


@frozen
class Aftermath(Automatic["June6State"]):
    """What the survivors may do. `posts` are the hexes that the attack came from."""

    attack: Attack
    cell: str
    roll: int
    defenders: tuple[str, ...]
    posts: tuple[Hex, ...]

    def run(self, state: June6State) -> June6State:
        attack, advance = self.attack, _effects(self.cell)[0].advance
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
        if attack.defense_mode == Mode.STAND and self.roll <= 0:
            state = state.log("13.61", "the attackers are routed")
            steps += self._rout(state, ENEMY[side])
        return state.push(*steps)

    def _advance(
        self, state: June6State, side: str, steady: list[June6Unit]
    ) -> list[Step[June6State]]:
        attack, (on_attacker, on_defender) = self.attack, _effects(self.cell)
        broken = on_defender.retreat or any(hit.harm is Harm.RED for hit in on_defender.hits)
        if state.units.at(attack.hex) or (attack.hex in state.beachheads and not broken):
            return []
        survivors = [unit for unit in state.units.each(self.defenders) if unit.hex]
        beside = state.board.grid.neighbours(attack.hex)
        one_hex = any(u.hex in beside for u in survivors) if survivors else on_defender.retreat == 1
        riposte = None
        if side == ALLIED and one_hex and attack.depth < _LONGEST_CHAIN:
            riposte = Counterattack(attack.hex, self.defenders, attack.depth + 1)
        hexes = dict.fromkeys(unit.place for unit in steady if not unit.counter.support)
        return [
            Advance(
                side,
                attack.hex,
                tuple(unit.id for unit in steady),
                tuple(unit.id for hex in hexes for unit in state.units.at(hex) if unit.is_hq),
                forced=on_attacker.advance == FORCED_ADVANCE,
                breakthrough=on_attacker.advance == BREAKTHROUGH,
                ferried=True,
                riposte=riposte,
            )
        ]

    def _rout(self, state: June6State, side: str) -> list[Step[June6State]]:
        units = tuple(
            unit.id
            for unit in state.units.each(self.defenders)
            if unit.hex and not (unit.disorder or unit.scattered or unit.pinned)
        )
        vacated = [hex for hex in self.posts if hex not in defended(state, ENEMY[side])]
        return [
            *(Advance(side, hex, units, origin=self.attack.hex) for hex in vacated),
            FollowUp(side, units, Occasion.ROUT, self.attack.depth + 1),
        ]
