"""What a side hides: the markers that it has bought, its combat mode, its chit and its plan."""

from random import Random

from hexwar.engine import HIDDEN
from hexwar.values import FrozenMap
from hexwar_june6.combat.battle import Battle
from hexwar_june6.combat.resolution import DefenseMode, mode_refusal
from hexwar_june6.logistics.resources import for_sale
from hexwar_june6.model.charts import ATTACK_MODES
from hexwar_june6.model.formations import MARKERS_EACH
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import GERMAN
from hexwar_june6.special.chits import (
    CHITS,
    FORWARD_DEFENSE,
    FREE_DROP,
    MISPLACED_FORMATION,
    Plan,
    has_surprise,
    with_random_plan,
)
from hexwar_june6.special.scenarios import INVASION_TURN, invading


def redacted(state: June6Fields, seat: str) -> June6Fields:
    """The state without the other side's secrets."""
    enemy = state.enemy(seat)
    if bought := state.bought.get(enemy):
        state = state.replace(bought=state.bought.set(enemy, (HIDDEN,) * len(bought)))
    if state.mode and state.mode[0] == enemy:
        state = state.replace(mode=(enemy, HIDDEN))
    if enemy in state.chits and enemy not in state.shown:
        state = state.replace(chits=state.chits.set(enemy, 0))
    if enemy == GERMAN and state.plan:
        state = state.replace(plan=FrozenMap())
    if enemy == GERMAN and state.lead and invading(state):
        state = state.replace(lead=HIDDEN)
    return state


def _possible_chits(state: June6Fields, side: str) -> list[int]:
    """The chits that a side could still be hiding."""
    phases = [phase.name for phase in state.game.sequence]
    now = (state.turn, phases.index(state.phase))

    def shown_by(chit: int) -> tuple[int, int] | None:
        if (side, chit) in (FORWARD_DEFENSE, MISPLACED_FORMATION):
            return INVASION_TURN, phases.index("landing") + 1
        turn = state.game.charts.chits[side, chit].turn
        phase = "airdrop" if (side, chit) == FREE_DROP else "initiative"
        return None if turn is None else (turn, phases.index(phase))

    return [chit for chit in CHITS if (moment := shown_by(chit)) is None or now < moment]


def resampled(state: June6Fields, seat: str, rng: Random) -> June6Fields:
    """A redacted state with its blanks drawn afresh. A bluff, having no effect, is left out."""
    enemy, sides = state.enemy(seat), state.game.marker_sides
    if bought := state.bought.get(enemy):
        stock = [marker for marker, count in for_sale(state, enemy).items() for _ in range(count)]
        if len(stock) < len(bought):  # Some have lost their headquarters since they were bought.
            stock = [marker for marker in sides if sides[marker] == enemy] * MARKERS_EACH
        drawn = tuple(sorted(rng.sample(stock, len(bought))))
        state = state.replace(bought=state.bought.set(enemy, drawn))
    if state.mode[1:] == (HIDDEN,) and isinstance(step := state.stack[0], DefenseMode):
        modes = [m for m in ATTACK_MODES if not mode_refusal(Battle(state, step.attack), m)]
        state = state.replace(mode=(enemy, str(rng.choice(modes))))
    if state.chits.get(enemy) == 0:
        chit = rng.choice(_possible_chits(state, enemy) or CHITS)
        state = state.replace(chits=state.chits.set(enemy, chit))
        if enemy == GERMAN and has_surprise(state) and Plan not in map(type, state.stack[:1]):
            state = with_random_plan(state, rng)
    if state.lead == HIDDEN:
        german = [marker for marker in state.pool if sides[marker] == GERMAN]
        state = state.replace(lead=rng.choice(german or list(sides)))
    return state
