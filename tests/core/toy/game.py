"""The toy's components and sequence of play."""

from fractions import Fraction
from functools import partial

from hexwar.board import Badge, MapKey, Stroke, cost_rule
from hexwar.combat import CombatTable, column_shift, die_modifier
from hexwar.engine import Game, Option, Phase, Result
from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs import cells
from hexwar.rules import RuleList
from tests.core.toy.state import PLANS, ToyCounter, ToyState, ToyUnit
from tests.core.toy.steps import ChoosePlan, Combat, DrawCard, Movement


@cost_rule("2.1", "no unit enters a lake")
def terrain(step, cost):
    return {"clear": 1, "hill": 2}.get(step.ground.terrain)


@cost_rule("2.2", "a river costs one more")
def river(step, cost):
    return cost + ("river" in step.features)


@cost_rule("2.3", "a road costs a half")
def road(step, cost):
    return Fraction(1, 2) if "road" in step.features else cost


@column_shift("3.5", "red has dug in")
def dug_in(battle):
    return -(battle.state.side == "blue" and battle.state.plan == "dig")


@die_modifier("3.6", "blue plays a boost")
def boost(battle):
    return int(battle.state.side == "blue" and battle.state.card == "boost")


def orders(state):
    return state.replace(card="", plan="", shown=False).push(DrawCard(), ChoosePlan())


def has_orders(state):
    return not state.options["open"]


def refreshed(step, state):
    return state.update(*state.units, spent=False).push(step)


def victory(state):
    if state.turn < state.rules.last_turn:
        return state
    holders = [unit.side for hex in state.board.hexes("town") for unit in state.units.at(hex)]
    return state.finish("4", Result(holders[0]) if holders else Result(None, "draw"))


def size(stack):
    return sum(unit.counter.size for unit in stack)


class Toy(Game):
    name = "toy"
    title = "A toy"
    sides = ("blue", "red")
    key = MapKey(
        terrain={"clear": "#eeeecc", "hill": "#ccaa77", "lake": "#99ccee"},
        features={"river": Stroke("#3377cc", 3), "road": Stroke("#884422", 2, "across")},
        tags={"town": Badge("dot")},
        water=("lake",),
    )
    boxes = ("reserve",)
    options = (
        Option("open", "play without orders"),
        Option("weather", "the weather", ("dry", "wet")),
    )
    state_type = ToyState
    unit_type = ToyUnit
    counter_type = ToyCounter

    sequence = RuleList(
        Phase("orders", "1", orders, when=has_orders),
        Phase("blue movement", "2", partial(refreshed, Movement()), "blue", checks_stacking=True),
        Phase("blue combat", "3", partial(refreshed, Combat()), "blue"),
        Phase("red movement", "2", partial(refreshed, Movement()), "red", checks_stacking=True),
        Phase("red combat", "3", partial(refreshed, Combat()), "red"),
        Phase("victory", "4", victory),
        kind="phase",
    )
    modifiers = RuleList(dug_in, boost)
    cost_rules = RuleList(terrain, river, road)
    stacking = Stacking(StackLimit("2.7", "points", 3, size))

    def words(self):
        return PLANS

    def read_tables(self):
        chart = self.pack.chart(
            "crt.csv", partial(cells.one_of, "result", ("AE", "NE", "DR", "DE"))
        )
        return RuleList(CombatTable(name="crt", rule="3.3", chart=chart), kind="table")
