"""The toy's components, under the least rules that the steps of `hexwar.series` ask for."""

from functools import partial

from attrs import frozen

from hexwar import series
from hexwar.engine import Phase, Roll
from hexwar.mechanics import Bar, Passage, Stop
from hexwar.rules import Refusal, RuleList
from tests.core.toy.game import Toy, victory


@frozen(slots=False, kw_only=True)
class Regiment(series.SeriesUnit):
    """It has a step for each point of strength."""

    @property
    def full_steps(self):
        return self.counter.strength


@frozen(slots=False, kw_only=True, repr=False)
class Front(series.SeriesState):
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


@frozen
class Movement(series.SelectMover):
    rule = "2"

    def immobile(self, state, unit):
        return None if unit.hex else Refusal(self.rule, f"{unit.id} is off the map")

    def begin(self, state, unit):
        return state.push(Moving((unit.id,)))


@frozen
class Moving(series.MoveStack):
    rule = "2"

    def cannot_join(self, state, unit):
        return Refusal("2.6", "elite units move alone") if unit.counter.elite else None


@frozen
class Declaration(series.DeclareAttacks):
    rule = "3"

    def cannot_attack(self, state, unit, hex):
        return Refusal("3.1", f"{unit.id} is out of supply") if unit.out_of_supply else None

    def incomplete(self, state, draft):
        strength = sum(unit.steps for unit in state.units.each(draft.attackers))
        return Refusal("3.2", "an attack needs two steps") if strength < 2 else None


@frozen
class Evasion(series.OfferEvasion):
    rule = "3.4"

    def cannot_evade(self, state, hex):
        return Refusal("3.5", "a strongpoint is held") if hex in state.strongpoints else None

    def attempt(self, state, hex):
        return state.log(self.rule, f"{hex} tries in vain")


@frozen
class Resolution(series.ResolveAttacks):
    rule = "3.3"

    def fight(self, state, attack):
        return state.push(Fight(attack))


@frozen
class Fight(Roll):
    rule, prompt = "3.3", "roll for the attack"
    attack: series.DeclaredAttack

    def rolled(self, state, roll):
        return state.log(self.rule, f"{self.attack} is fought")


@frozen
class Support(series.CommitSupport):
    rule = "3.6"

    def sources(self, state):
        return ("air", "guns", "ships")

    def cannot_commit(self, state, source):
        return Refusal("3.7", "two sources at most") if len(self.committed) == 2 else None

    def proceed(self, state):
        return state.log(self.rule, " and ".join(self.committed))


@frozen
class Losses(series.TakeLosses):
    rule = "3.8"


def free_exits(state, unit):
    return [(unit.hex, hex) for hex in state.passage(unit).exits(unit.hex)]


@frozen
class Retreat(series.RetreatStack):
    rule = "3.9"

    def ways(self, state, units):
        barred = series.unheld_zones(state, units[0].side, self.rule).places
        paths = [path for path in free_exits(state, units[0]) if path[-1] not in barred]
        return [path for path in paths if not state.no_room(path[-1], *units)]


@frozen
class Advance(series.AdvanceAfterCombat):
    rule = "3.10"
    hex: str

    def paths(self, state, unit):
        return [path for path in free_exits(state, unit) if path[-1] == self.hex]


@frozen
class Reveal(series.Reveal):
    rule = "3.11"

    def pool(self, state, unit):
        return {"green": (1,), "steady": (3,)}


def push(step, state):
    return state.push(step)


def combat(state):
    return Resolution().if_needed(state).push(Evasion("red"))


class SeriesToy(Toy):
    name = "series-toy"
    state_type, unit_type = Front, Regiment
    options, modifiers = (), RuleList()
    sequence = RuleList(
        Phase("blue movement", "2", partial(push, Movement()), "blue"),
        Phase("blue declaration", "3", partial(push, Declaration()), "blue"),
        Phase("blue combat", "3", combat, "blue"),
        Phase("red movement", "2", partial(push, Movement()), "red"),
        Phase("victory", "4", victory),
    )
