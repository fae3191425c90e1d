"""The toy's components on a plain `State`, played by the procedures with their defaults."""

from functools import partial

from attrs import frozen

from hexwar import State, procedures
from hexwar.combat import Stage, Term
from hexwar.engine import Phase, PhaseKind
from hexwar.mechanics import Bar, Passage, Stop
from hexwar.rules import RuleList
from tests.core.toy.game import Toy, victory


@frozen(slots=False, kw_only=True)
class Regiment(procedures.BasicUnit):
    """It has a step for each point of strength."""

    @property
    def full_steps(self):
        return self.counter.strength


class Towns(procedures.Control):
    side, marker = "blue", "blue_control"

    def places(self, state):
        return state.board.hexes("town")

    def taken(self, state, side, hex):
        return state.log("4.1", f"{side} takes {hex}")


@frozen(slots=False, kw_only=True, repr=False)
class Field(State):
    blue_control: frozenset[str] = frozenset()

    def passage(self, unit):
        enemy = self.enemy(unit.side)
        return Passage(
            self.game.costs(self.board, None),
            Bar("2.4", "the enemy holds that hex", self.occupied(enemy)),
            Stop("2.5", "an enemy zone ends the move", self.zoc(enemy)),
            rule="2",
        )

    def allowance(self, unit):
        return unit.counter.movement

    def controlled(self, side):
        return Towns().held(self, side)

    def relocate(self, units, path):
        return Towns().take(self.put(path[-1], *units), units[0].side, path)


class Battle(procedures.Battle):
    def strengths(self):
        yield from (Term(Stage.ATTACK, "3.1", unit.id, unit.steps) for unit in self.attackers)
        yield from (Term(Stage.DEFENSE, "3.1", unit.id, unit.steps) for unit in self.defenders)


@frozen
class Combat(procedures.ChooseTarget):
    rule = "3"

    def begin(self, state, hex):
        return state.push(Muster(procedures.Attack(hex)), self)


@frozen
class Muster(procedures.Muster):
    rule = "3.1"

    def proceed(self, state):
        return CombatRoll(self.attack).if_needed(state)


@frozen
class CombatRoll(procedures.CombatRoll):
    rule = "3.3"

    attack: procedures.Attack

    def battle(self, state):
        return Battle(state, self.attack.hex, state.units.each(self.attack.attackers))

    def apply(self, state, odds, roll):
        hex, attackers = self.attack.hex, self.attack.attackers
        defenders = tuple(unit.id for unit in state.units.at(hex))
        return state.push(procedures.ApplyResult(hex, attackers, defenders, odds.result(roll)))


def push(step, state):
    return state.push(step)


class Skirmish(Toy):
    name = "skirmish"
    state_type, unit_type = Field, Regiment
    options, modifiers = (), RuleList()
    sequence = RuleList(
        Phase("blue movement", "2", partial(push, procedures.SelectMover()), "blue"),
        Phase("blue combat", "3", partial(push, Combat()), "blue", kind=PhaseKind.COMBAT),
        Phase("red movement", "2", partial(push, procedures.SelectMover()), "red"),
        Phase("victory", "4", victory),
    )
