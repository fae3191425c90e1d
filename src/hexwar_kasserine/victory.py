"""The secret victory plan, and how a scenario is won (18.0)."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Chance, Result, Roll
from hexwar.grid import Hex
from hexwar_kasserine import control
from hexwar_kasserine.units import ALLIED, AXIS

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState

KASSERINE_PASS = "3119"


def held(state: KasserineState) -> list[str]:
    """The victory places that the Axis holds."""
    return [hex for hex in state.rules.objectives if control.holder(state, hex) == AXIS]


def objectives(state: KasserineState, side: str) -> dict[Hex, int]:
    """The victory places. One that a goal names is worth more, as far as a side knows the goals."""
    plan = state.plan if side == AXIS or state.plan_read else ""
    goals = [goal for goal in state.rules.goals if state.turn <= goal.last]
    live = [g for g in goals if g.plan in ("", plan) and g.entry in ("", state.entry_option)]
    worth = {hex: 2 for goal in live for hex in goal.one_of}
    if side == AXIS and plan:
        worth[KASSERINE_PASS] = 4  # No plan is likely to succeed without it.
    return {hex: worth.get(hex, 1) for hex in state.rules.objectives if hex in state.board.grid}


def plan_and_pry(state: KasserineState) -> KasserineState:
    """Push the draw of the victory plan, and the Allies' attempt to read it, when they are due."""
    rules = state.rules
    if (
        rules.plans
        and state.turn >= max(rules.enigma_turn, rules.plan_turn)
        and not state.plan_read
    ):
        state = state.push(Enigma())
    return with_plan(state)


def with_plan(state: KasserineState) -> KasserineState:
    """Push the draw of the victory plan, if it is due and has not been made."""
    due = state.rules.plans and state.turn >= state.rules.plan_turn
    return state.push(DrawPlan()) if due and not state.plan else state


@frozen
class DrawPlan(Chance["KasserineState"]):
    """The Axis draws its victory plan, and keeps it secret."""

    rule = "18.2.7"
    prompt = "draw the victory plan"

    def outcomes(self, state: KasserineState) -> Mapping[str, Fraction]:
        return self.evenly(state.rules.plans)

    def seen_by(self, state: KasserineState) -> tuple[str, ...]:
        return (AXIS,)

    def resolve(self, state: KasserineState, outcome: str) -> KasserineState:
        text = f"the Axis follows the {outcome} plan"
        return state.replace(plan=outcome).log(self.rule, text, seen_by=(AXIS,))


@frozen
class Enigma(Roll["KasserineState"]):
    """The Allies try to read the victory plan."""

    rule = "18.2.8"
    prompt = "roll to decrypt the victory plan"

    def rolled(self, state: KasserineState, roll: int) -> KasserineState:
        if state.game.charts.enigma.rolled(roll, "result") == "no":
            return state.log(self.rule, "the Allies fail to read the victory plan")
        text = f"the Allies read the {state.plan} plan"
        return state.replace(plan_read=True).log(self.rule, text, reveals=True)


def begin_victory(state: KasserineState) -> KasserineState:
    """The victory determination phase."""
    return with_plan(control.claim(state).push(Judge()))


@frozen
class Judge(Automatic["KasserineState"]):
    """End the game if the Axis has reached a goal, or if time is up."""

    def run(self, state: KasserineState) -> KasserineState:
        places, over = held(state), state.turn >= state.rules.last_turn
        if over and state.plan:
            text = f"the Axis plan was the {state.plan} plan"
            state = state.replace(plan_read=True).log("18.2.7", text, reveals=True)
        for goal in state.rules.goals:
            counts = goal.plan in ("", state.plan) and goal.entry in ("", state.entry_option)
            enough = len(places) >= goal.count and (not goal.one_of or {*places} & {*goal.one_of})
            if counts and enough and goal.first <= state.turn <= goal.last:
                return state.finish(goal.rule, Result(AXIS))
        return state.finish("4.3.2", Result(ALLIED)) if over else state
