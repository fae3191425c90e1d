"""Small positions for the tests."""

import hexwar
from hexwar_noretreat import NoRetreat

GAME = hexwar.load("noretreat")
HISTORICAL = {"allied": "alexander", "german": "kesselring"}
ROME = ["2540", "2541", "2641"]
SICILY = ["0662", "1164", "1370", "1576", "1673", "2271"]
SOUTH = ["2852", "3055", "3853", "4163", "4259"]
CENTRAL = ["2444", "2926", "2947", "3835", *ROME]


class ThreeSeats(NoRetreat):
    """The game with the three-player option always on, since the kit starts scenarios with none."""

    def checked_options(self, options):
        return super().checked_options({**options, "three-player": True})


def field(phase, units, *, hexes=None, hexsides=None, **rest):
    """A position on a made-up clear map of 12 by 12 hexes."""
    return italy(phase, units, map=hexwar.Sketch("0101-1212", hexes or {}, hexsides or {}), **rest)


def italy(phase, units, *, scenario="standard", turn=2, options=(), map=None, **markers):
    """A position on the game's own map."""
    return GAME.position(
        scenario=scenario,
        map=map,
        turn=turn,
        phase=phase,
        units=units,
        options=dict.fromkeys(options, True),
        markers=markers,
    )


def targets(state, verb):
    """What the actions with one verb are aimed at."""
    return {action.target for action in state.actions() if action.verb == verb}


def until(state, phase, turn=None):
    """Play on to a phase, declining all that can be declined and otherwise taking the first."""
    while not state.result and (state.phase != phase or turn not in (None, state.turn)):
        state = state.apply(_idle(state))
    return state


def phases(state, last):
    """The phases in which somebody has a choice, if all is declined, until the last one."""
    seen = [state.phase]
    while state.phase != last:
        state = state.apply(_idle(state))
        seen.append(state.phase)
    return list(dict.fromkeys(seen))


def _idle(state):
    actions = state.actions()
    return next((a for a in actions if a.verb in ("end", "pass", "done")), actions[0])


def shifts(odds):
    """The column shifts of an attack, by rule."""
    return [(term.rule, term.value) for term in odds.trace if term.stage == "shift"]
