"""Small positions for the tests. E2005 touches E2004, E2006, E2104, E2105, E1904 and E1905."""

import hexwar
from hexwar.testing import play

GAME = hexwar.load("june6")
ME, RE = "maximum efficiency", "reduced efficiency"


def field(
    units, active="", *, phase=ME, turn=5, hexes=None, hexsides=None, options=None, **markers
):
    """A clear map with Omaha at its top and entry area E at its foot, and a marker played.

    Units count as newly arrived, so that they act at maximum efficiency without a supply line.
    """
    given = {id: {"arrived": True, **at(place)} for id, place in units.items()}
    if active:
        markers = {"pool": [active, "allied-ops"], "lead": active, **markers}
    sketch = hexwar.Sketch("E1001-E3120", hexes or {}, hexsides or {})
    return GAME.position(
        map=sketch, turn=turn, phase=phase, units=given, options=options or {}, markers=markers
    )


def at(place, **fields):
    return {**(place if isinstance(place, dict) else {"at": place}), **fields}


def targets(state, verb):
    return {action.target for action in state.actions() if action.verb == verb}


def terms(odds, rule):
    """What one rule adds to the roll."""
    return sum(term.value for term in odds.trace if term.rule == rule and term.stage == "drm")


def fight(state, hex, attackers, total, modes=("assault", "stand"), support=()):
    """Attack, and roll so that the modified die comes to `total`."""
    drm = state.odds(hex, attackers, table="-".join(modes), support=support).drm
    state = play(state, *state.attack_script(hex, attackers, support=support))
    return play(state, f"choose {modes[0]}, choose {modes[1]}, roll {total - drm}")
