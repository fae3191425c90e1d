"""Two ways to need fewer games: match the dice between variants, and measure each roll's luck."""

from collections import Counter
from collections.abc import Hashable
from random import Random

import attrs

from hexwar.analysis.combat_walk import end_of_phase, halted
from hexwar.analysis.measures import AnyState
from hexwar.engine import Action, Role, Roll
from hexwar.procedures import CombatRoll

_MOST_ACTIONS_AFTER_A_ROLL = 12


class MatchedDice:
    """Fair dice, in which each roll follows from the seed and from what it is rolled for.

    Two games of one seed then meet the same weather, and the same roll against the same hex in the
    same turn, whatever else has differed.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._made: Counter[Hashable] = Counter()

    def roll(self, state: AnyState) -> Action:
        """Return the outcome at a chance node."""
        purpose = _purpose(state)
        self._made[purpose] += 1
        actions, chances = zip(*state.chances(), strict=True)
        rng = Random(f"{self._seed}:{purpose}:{self._made[purpose]}")
        action: Action = rng.choices(actions, [float(chance) for chance in chances])[0]
        return action


def _purpose(state: AnyState) -> tuple[object, ...]:
    step = state.stack[0]
    if isinstance(step, CombatRoll):
        subject = [str(step.battle(state).hex)]
    else:
        fields = attrs.astuple(step, recurse=False) if attrs.has(type(step)) else ()  # type: ignore[arg-type]
        subject = [str(field) for field in fields if isinstance(field, str)]
    # What is drawn for a unit, such as its true strength, is the same in whichever turn it comes.
    when = (state.turn, state.side) if isinstance(step, Roll) or not subject else ()
    return (*when, type(step).__name__, *subject)


def luck_columns(start: AnyState) -> tuple[str, ...]:
    """Return the names of the figures that `luck_of` gives."""
    return tuple(f"luck_{what}_{side}" for side in start.game.sides for what in ("steps", "goals"))


def luck_of(state: AnyState, rolled: Action) -> list[float]:
    """Return how far a roll left each side's steps and objectives above what the odds promised.

    Every outcome is weighed alike, so each figure has a mean of exactly zero, however roughly the
    weighing is done.
    """
    goals = {side: state.objectives(side) for side in state.game.sides}
    weighed: list[tuple[AnyState, list[int]]] = []
    luck = [0.0] * 2 * len(goals)
    for action, chance in state.chances():
        outcome = state.apply(action, until=lambda _: True)
        figures = next((figures for other, figures in weighed if other == outcome), None)
        if figures is None:
            units, figures = _played_out(outcome).units, []
            for side, worths in goals.items():
                held = (
                    w for hex, w in worths.items() if any(u.side == side for u in units.at(hex))
                )
                figures += [sum(unit.steps for unit in units.of(side)), sum(held)]
            weighed.append((outcome, figures))
        surprise = (action == rolled) - float(chance)
        # Counting from the first outcome gives a roll that changes nothing no rounding error.
        for n, (figure, first) in enumerate(zip(figures, weighed[0][1], strict=True)):
            luck[n] += surprise * (figure - first)
    return luck


def _played_out(state: AnyState) -> AnyState:
    """Return the end of the combat in hand, with first choices and middling rolls."""
    state = state.settled(halted)
    for _ in range(_MOST_ACTIONS_AFTER_A_ROLL):
        if end_of_phase(state) or state.stack[0].role is not Role.COMBAT:
            break
        actions = state.actions()
        state = state.apply(actions[len(actions) // 2 if state.chances() else 0], until=halted)
    return state
