"""Small positions for the tests, and made-up counters with round numbers."""

import hexwar
from hexwar.testing import play

GAME = hexwar.load("kasserine")


def field(phase, units, *, hexes=None, hexsides=None, supplied=True, **others):
    """A position on a made-up clear map of 14 by 14 hexes.

    Unless it is not to be `supplied`, both sides have sources along its north and south edges.
    """
    edges = [f"{column:02}{row}" for column in (2, 6, 10, 13) for row in ("01", "14")]
    sources = dict.fromkeys(edges if supplied else (), "allied_supply axis_supply")
    sketch = hexwar.Sketch("0101-1414", sources | (hexes or {}), hexsides or {})
    return theatre(phase, units, sketch=sketch, **others)


def theatre(phase, units, *, sketch=None, scenario="campaign", turn=2, options=None, **markers):
    """A position on the game's own map."""
    return GAME.position(
        scenario=scenario,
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


def like(model, at, **fields):
    """A made-up unit."""
    return {"like": model, "at": at, **fields}


def gi(at, **fields):
    """A US infantry battalion, 4-5-5."""
    return like("US-I-26", at, **fields)


def sherman(at, **fields):
    """A US tank company, 3-2-7."""
    return like("US-G-1A", at, **fields)


def howitzer(at, **fields):
    """A deployed US artillery battalion: barrage 4, FPF 4, range 4."""
    return like("US-33FA", at, **{"deployed": True, **fields})


def grenadier(at, **fields):
    """A German infantry battalion, 4-5-5."""
    return like("GE-I-47", at, **fields)


def rifles(at, **fields):
    """A German motorized battalion, 6-6-8 with a red allowance."""
    return like("GE-II-86", at, **fields)


def panzer(at, **fields):
    """Two German tank companies, 6-4-7."""
    return like("GE-58-7", at, **fields)


def cannon(at, **fields):
    """A deployed German artillery battalion: barrage 4, FPF 3, range 5."""
    return like("GE-III-90", at, **{"deployed": True, **fields})


def declared(*attackers, hexes=("0707",), table="assault"):
    """The marker of a declared attack."""
    return {"hexes": list(hexes), "attackers": list(attackers), "table": table}


def combat(units, *attackers, side="axis", table="assault", **others):
    """A combat phase in which some units attack hex 0707."""
    return field(f"{side} combat", units, attacks=[declared(*attackers, table=table)], **others)


def odds(units, *attackers, hex="0707", table="assault", also=(), support=(), **others):
    """The odds of an attack, as a user would ask for them."""
    state = field("weather", units, **others)
    return state.odds(hex, attackers, table=table, also=also, support=support)


def drms(odds_or_state):
    """The die modifiers of some odds, or of the combat just rolled, by rule."""
    trace = getattr(odds_or_state, "trace", None) or rolled(odds_or_state).trace
    return {term.rule: term.value for term in trace if term.stage == "drm"}


def rolled(state):
    """The event of the last combat roll."""
    return [event for event in state.events if event.trace][-1]


def totals(state):
    """The attack and defense totals of the combat just rolled."""
    trace = rolled(state).trace
    return tuple(sum(t.value for t in trace if t.stage == s) for s in ("attack", "defense"))


def until(state, phase):
    """Play on to a phase, doing as little as may be, and rolling 1 for the weather."""
    start = (state.turn, state.phase)
    while state.phase != phase or (state.turn, state.phase) == start:
        idle = [action for action in state.actions() if action.verb in ("end", "done", "pass")]
        state = play(state, (idle or state.actions())[0])
    return state


def holder(state, hex):
    """The one side that controls a hex."""
    (side,) = (side for side in state.game.sides if hex in state.controlled(side))
    return side
