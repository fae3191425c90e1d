"""The secret victory plan, and how a scenario is won (18.0)."""

from collections.abc import Mapping
from fractions import Fraction

from attrs import frozen

from hexwar.engine import Chance, Result, Roll
from hexwar.grid import Hex
from hexwar.procedures import Then
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, AXIS
from hexwar_kasserine.movement.control import CONTROL


def held(state: KasserineFields) -> list[str]:
    """The victory places that the Axis holds."""
    marked = CONTROL.marked(state)
    return [hex for hex in state.rules.objectives if hex in marked]


def points(state: KasserineFields) -> int:
    """How many victory places count for the Axis."""
    return len(held(state)) + state.game.net_bonus(AXIS)


def objectives(state: KasserineFields, side: str) -> dict[Hex, int]:
    """The victory places. One that a goal names is worth more, as far as a side knows the goals."""
    plan = state.plan if side == AXIS or state.plan_read else ""
    goals = [goal for goal in state.rules.goals if state.turn <= goal.last]
    live = [g for g in goals if g.plan in ("", plan) and g.entry in ("", state.entry_option)]
    worth = {hex: 2 for goal in live for hex in goal.one_of}
    if side == AXIS and plan:
        worth |= state.game.key_places
    return {hex: worth.get(hex, 1) for hex in state.rules.objectives if hex in state.board.grid}


def draw_and_decrypt(state: KasserineFields) -> KasserineFields:
    """Push the draw of the victory plan, and the Allies' attempt to read it, when they are due."""
    rules = state.rules
    if (
        rules.plans
        and state.turn >= max(rules.enigma_turn, rules.plan_turn)
        and not state.plan_read
    ):
        state = state.push(Enigma())
    return with_plan(state)


def with_plan(state: KasserineFields) -> KasserineFields:
    """Push the draw of the victory plan, if it is due and has not been made."""
    due = state.rules.plans and state.turn >= state.rules.plan_turn
    return state.push(DrawPlan()) if due and not state.plan else state


@frozen
class DrawPlan(Chance[KasserineFields]):
    """The Axis draws its victory plan, and keeps it secret."""

    rule = "18.2.7"
    prompt = "draw the victory plan"

    def outcomes(self, state: KasserineFields) -> Mapping[str, Fraction]:
        return self.evenly(state.rules.plans)

    def seen_by(self, state: KasserineFields) -> tuple[str, ...]:
        return (AXIS,)

    def resolve(self, state: KasserineFields, outcome: str) -> KasserineFields:
        text = f"the Axis follows the {outcome} plan"
        return state.replace(plan=outcome).log(self.rule, text, seen_by=(AXIS,))


@frozen
class Enigma(Roll[KasserineFields]):
    """The Allies try to read the victory plan."""

    rule = "18.2.8"
    prompt = "roll to decrypt the victory plan"

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        if state.game.charts.enigma.rolled(roll, "result") == "no":
            return state.log(self.rule, "the Allies fail to read the victory plan")
        text = f"the Allies read the {state.plan} plan"
        return state.replace(plan_read=True).log(self.rule, text, reveals=True)


def begin_victory(state: KasserineFields) -> KasserineFields:
    """The victory determination phase."""
    return with_plan(CONTROL.settle(state).push(Then(_judge)))


def _judge(state: KasserineFields) -> KasserineFields:
    """End the game if the Axis has reached a goal, or if time is up."""
    places, over = held(state), state.turn >= state.rules.last_turn
    if over and state.plan:
        text = f"the Axis plan was the {state.plan} plan"
        state = state.replace(plan_read=True).log("18.2.7", text, reveals=True)
    for goal in state.rules.goals:
        counts = goal.plan in ("", state.plan) and goal.entry in ("", state.entry_option)
        enough = points(state) >= goal.count and (not goal.one_of or {*places} & {*goal.one_of})
        if counts and enough and goal.first <= state.turn <= goal.last:
            return state.finish(goal.rule, Result(AXIS))
    return state.finish("4.3.2", Result(ALLIED)) if over else state
