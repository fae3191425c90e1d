"""Hints for bots."""

from hexwar.engine import Action, Advice, Might, verbs
from hexwar.grid import HexSet
from hexwar_june6 import verbs as own
from hexwar_june6.activation import Initiative
from hexwar_june6.combat import Allot
from hexwar_june6.command import commands
from hexwar_june6.control import objective_hexes
from hexwar_june6.scenarios import invading
from hexwar_june6.state import June6State
from hexwar_june6.units import ALLIED, ENEMY, June6Unit

_NEVER = (own.BLOW, own.BUILD, own.DISSOLVE, own.FIRE, own.INTERDICT, own.OFFENSIVE, own.SPLIT)
_HABITS: dict[str, float] = {
    own.ATTACH: 1,
    own.RECOVER: 1,
    own.RESOLVE: 0,
    own.SHIFT: -1,
    **dict.fromkeys(_NEVER, -1),
}
_ENGAGED_RANGE = 3


class June6Advice(Advice):
    """Activate the strongest formations at the front, and keep guns and markers for combats."""

    def might(self, state: June6State, unit: June6Unit) -> Might:
        values = unit.values
        if unit.is_hq or values.artillery:
            return Might(0, values.strength, values.artillery)
        strength = values.strength / (1 if unit.steady else 1.5)
        return Might(strength, strength)

    def held(self, state: June6State, side: str) -> HexSet | None:
        if state.rules.chart:
            return None
        places = objective_hexes(state.board, state.game.charts.victory)
        taken = state.board.grid.set(h for name in state.captured for h in places.get(name, ()))
        return taken if side == ALLIED else ~taken

    def merit(self, state: June6State, action: Action) -> float | None:
        verb, target = action
        if verb in (own.BUY, own.ACTIVATE) or isinstance(state.step, Initiative):
            return _engaged_strength(state, target) if target else None
        if verb == verbs.CHOOSE and isinstance(state.step, Allot):
            return int(target)
        if verb == own.BOMBARD and not invading(state):
            return -1
        return _HABITS.get(verb)


def _engaged_strength(state: June6State, name: str) -> float:
    """The strength of a formation, or of those of a marker. What is at the front counts double."""
    side, formations = state.player or "", state.game.formations
    front = state.occupied(ENEMY[side])
    for _ in range(_ENGAGED_RANGE):
        front = front.within(1)
    return 1 + sum(
        unit.values.strength * (2 if unit.hex in front else 1)
        for id, units in commands(state, side).items()
        if name in (id, formations[id].marker)
        for unit in units
        if unit.hex
    )
