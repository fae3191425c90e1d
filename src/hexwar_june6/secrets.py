"""What a side hides: the markers that it has bought, its combat mode, its chit and its plan."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from hexwar.values import FrozenMap
from hexwar_june6.chits import CHITS
from hexwar_june6.forces import MARKERS_EACH
from hexwar_june6.logistics import for_sale
from hexwar_june6.scenarios import invading
from hexwar_june6.tables import ATTACK_MODES
from hexwar_june6.units import ENEMY, GERMAN

if TYPE_CHECKING:
    from hexwar_june6.state import June6State

HIDDEN = "?"


def redacted(state: June6State, seat: str) -> June6State:
    """The state without the other side's secrets."""
    enemy = ENEMY[seat]
    if bought := state.bought.get(enemy):
        state = state.replace(bought=state.bought.set(enemy, (HIDDEN,) * len(bought)))
    if state.mode and state.mode[0] == enemy:
        state = state.replace(mode=(enemy, HIDDEN))
    if enemy in state.chits and enemy not in state.shown:
        state = state.replace(chits=state.chits.set(enemy, 0))
    if enemy == GERMAN and (state.plan or state.lead) and invading(state):
        state = state.replace(plan=FrozenMap(), lead=state.lead and HIDDEN)
    return state


def resampled(state: June6State, seat: str, rng: Random) -> June6State:
    """A redacted state with its blanks drawn afresh. A hidden plan comes back as none."""
    enemy, sides = ENEMY[seat], state.game.marker_sides
    if bought := state.bought.get(enemy):
        stock = [marker for marker, count in for_sale(state, enemy).items() for _ in range(count)]
        if len(stock) < len(bought):  # Some have lost their headquarters since they were bought.
            stock = [marker for marker in sides if sides[marker] == enemy] * MARKERS_EACH
        drawn = tuple(sorted(rng.sample(stock, len(bought))))
        state = state.replace(bought=state.bought.set(enemy, drawn))
    if state.mode[1:] == (HIDDEN,):
        state = state.replace(mode=(enemy, str(rng.choice(ATTACK_MODES))))
    if state.chits.get(enemy) == 0:
        past = 0 if state.phase == state.game.sequence[0].name else state.turn
        turns = {chit: state.game.charts.chits[enemy, chit].turn for chit in CHITS}
        possible = [chit for chit, turn in turns.items() if turn is None or turn > past]
        state = state.replace(chits=state.chits.set(enemy, rng.choice(possible or CHITS)))
    if state.lead == HIDDEN:
        german = [marker for marker in state.pool if sides[marker] == GERMAN]
        state = state.replace(lead=rng.choice(german or list(sides)))
    return state
