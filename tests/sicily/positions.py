"""Small positions for the tests.

The neighbours of 0606 are 0605, 0705, 0706, 0607, 0506 and 0505. These counters serve most tests:

    US-7, US-15, US-30   5-6-5, rated 6, 3 stacking points
    US-CCA               armor, 7-5-8, rated 6
    US-17FA              artillery, support 3, range 2, defense 1, rated 6
    GE-104               motorized, 5-7-7, rated 7
    GE-382               3-5-5, rated 6
    IT-5                 2-3-4, rated 3
"""

from collections import Counter
from functools import cache

from attrs import evolve

import hexwar
from hexwar.combat import Chart
from hexwar.rules import RuleList

GAME = hexwar.load("sicily")


def field(phase, units, *, hexes=None, hexsides=None, area="0101-1212", **more):
    """A position on a made-up clear map, with no supply source on it."""
    return theatre(phase, units, map=hexwar.Sketch(area, hexes or {}, hexsides or {}), **more)


def shore(phase, units, *, hexes=None, **more):
    """A field with sea in column 1. Husky II lands on 0205 from 0105, and on 0208 from 0108."""
    sea = {f"01{row:02}": "sea" for row in range(1, 13)}
    sea |= {"0105": "sea husky_2", "0108": "sea husky_2", "0111": "sea baytown"}
    arrows = {"landing": "0105/0205 0108/0208 0111/0211"}
    return field(phase, units, hexes=sea | (hexes or {}), hexsides=arrows, **more)


def theatre(phase, units, *, game=GAME, scenario="campaign", turn=2, map=None, **markers):
    """A position on the game's own map."""
    return game.position(
        scenario=scenario, map=map, turn=turn, phase=phase, units=units, markers=markers
    )


@cache
def rigged(result):
    """The game with one result in every cell of its CRT."""
    table = GAME.tables[0]
    rows = {row: dict.fromkeys(table.chart.columns, result) for row in table.chart.rows}
    return GAME.variant(result, tables=RuleList(evolve(table, chart=Chart.of("crt", rows))))


def declared(**attacks):
    """Attack markers, as in `declared(h0606="US-7 US-15")`."""
    return [{"hexes": [hex[1:]], "attackers": ids.split()} for hex, ids in attacks.items()]


def battle(units, attackers, result="NE", *, side="allied", on=field, hex="0606", **more):
    """A combat phase with one declared attack, whose result is fixed."""
    attacks = declared(**{f"h{hex}": attackers})
    return on(f"{side} combat", units, game=rigged(result), attacks=attacks, **more)


def totals(state):
    """The attack, defense, shift and die modifier of the last combat among a state's events."""
    sums = Counter()
    for term in [event.trace for event in state.events if event.trace][-1]:
        sums[term.stage] += term.value
    return sums["attack"], sums["defense"], sums["shift"], sums["drm"]


def targets(state, verb):
    """What the actions with one verb are aimed at."""
    return {action.target for action in state.actions() if action.verb == verb}


def at(place, **fields):
    """A unit's place, with its markers or other figures."""
    return {"at": place, **fields}


def where(state, *ids):
    """Some units' places."""
    return [state.unit(id).place for id in ids]


def until(state, phase, roll=1):
    """Decline everything until a phase has a choice, with the same roll of every die."""
    while state.phase != phase and not state.result:
        idle = [a for a in state.actions() if str(a) in ("end", "pass", "done", f"roll {roll}")]
        state = state.apply((idle or state.actions())[0])
    return state
