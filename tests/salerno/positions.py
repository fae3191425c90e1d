"""Small positions for the tests."""

import hexwar

GAME = hexwar.load("salerno")


def field(phase, units, *, hexes=None, hexsides=None, turn=2, options=None, **markers):
    """A position on a made-up clear map of 12 by 12 hexes, with no supply source on it."""
    sketch = hexwar.Sketch("0101-1212", hexes or {}, hexsides or {})
    return _position(sketch, phase, units, turn, options, markers)


def theatre(phase, units, *, hexes=None, hexsides=None, turn=2, options=None, **markers):
    """A position on clear ground that has the printed ports, cities, beaches and entry areas."""
    sketch = hexwar.Sketch("1600-4627", hexes or {}, hexsides or {})
    return _position(sketch, phase, units, turn, options, markers)


def _position(sketch, phase, units, turn, options, markers):
    return GAME.position(
        scenario="campaign",
        map=sketch,
        turn=turn,
        phase=phase,
        units=units,
        options=options or {},
        markers=markers,
    )


def targets(state, verb):
    """What the actions with one verb are aimed at."""
    return {action.target for action in state.actions() if action.verb == verb}


def pass_until(state, phase):
    """Do as little as the rules allow, until a phase has begun."""
    while state.phase != phase:
        actions = state.actions()
        state = state.apply(next((a for a in actions if a.verb in ("end", "done")), actions[0]))
    return state
