"""Attacking again in the course of an advance after combat."""

from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.lookahead import Lookahead
from hexwar.engine import Action
from hexwar.engine.verbs import ATTACK, END, STEP

_BRANCHES = 6
_WORTH_FIGHTING = 0.4  # An advance to a better place is given up for it.


def breakthrough(evaluation: Evaluation, advance: Action, seed: int) -> Action | None:
    """The attack, or the step toward one, that gains most over a plain `advance`, if any does."""
    state = evaluation.state
    if advance not in state.actions():  # The sample's secrets differ from the real ones.
        return None
    scripts = [[action] for action in state.actions() if action.verb == ATTACK]
    for step in state.actions():
        if step.verb == STEP:
            then = state.apply(step).actions()
            if END() not in then:
                scripts += [[step, action] for action in then if action.verb == ATTACK]
    if not scripts:
        return None

    def gain(script: list[Action]) -> float:
        return Lookahead(evaluation, seed).follow(script).gain(_BRANCHES)

    gains = [gain(script) for script in scripts]
    if max(gains) < gain([advance]) + _WORTH_FIGHTING:
        return None
    return scripts[gains.index(max(gains))][0]
