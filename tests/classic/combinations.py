"""A hypothesis strategy for the files of whole classic games: every setting is drawn at once.

The choices come from the settings' own annotations, so a new setting is drawn without a word here,
or else asks for an entry in `VALUES`.
"""

from itertools import pairwise
from random import Random
from typing import Literal, get_args, get_origin

import tomli_w
from attrs import fields
from hypothesis import strategies as st

from hexwar.grid import Grid, Numbering
from hexwar.series.classic.model.settings import PhaseName, Section, Settings
from tests.classic import small

SIDES = ("blue", "red")
CLASSES = ("foot", "horse", "guns")
CODES = ("A", "B", "C", "D", "E")
SIZE = 7

HEADINGS = [
    "roll,1:2,1:1,2:1,3:1\n",
    "roll,2-1,3-1,4-1,5-1+\n",
    "roll,-2,0,+2..+3,+4+\n",
    "roll,<50%,50-99%,100-199%,200%+\n",
    "hill/town/river,0,+2,+4,\nclear,-2,0,+2,+4\n",
]
ROLLS = ("2 or less", "3", "4-5", "6+")


def one_of(*values):
    return st.sampled_from(values)


def some_of(*values):
    return st.lists(st.sampled_from(values), unique=True)


def by(keys, values):
    return st.fixed_dictionaries({}, optional=dict.fromkeys(keys, values))


FACTORS = one_of(1, "1/2", "1/3", 2, 0)
COSTS = st.integers(0, 3)
PHASES = st.lists(one_of(*get_args(PhaseName)), max_size=4).flatmap(
    lambda others: st.permutations(["movement", "combat", *others])
)
CONDITIONS = st.fixed_dictionaries(
    {"movement": FACTORS, "roads": st.booleans(), "second_movement": st.booleans()},
    optional={"shift": st.integers(-2, 2), "die": st.integers(-2, 2), "supply_length": COSTS},
)
EDGES = {"blue": ["west"], "red": ["east"]}

VALUES = {
    "sequence.phases": PHASES,
    "sequence.phases_of": by(SIDES, PHASES),
    "sequence.second_movers": st.none() | some_of(*CLASSES),
    "sequence.second_allowance": FACTORS,
    "sequence.sets_up_first": one_of(None, *SIDES),
    "weather.kinds": st.fixed_dictionaries({"dry": st.just({}), "wet": CONDITIONS}),
    "weather.by_turn": st.lists(one_of("dry", "wet", "roll"), max_size=2),
    "weather.by_die": st.lists(one_of("dry", "wet"), min_size=6, max_size=6),
    "stacking.limit": st.integers(1, 4),
    "zones.enter_cost": st.none() | COSTS,
    "zones.leave_cost": COSTS,
    "zones.zone_to_zone_cost": COSTS,
    "zones.none_for": some_of(*CLASSES),
    "zones.friends_negate": some_of("movement", "retreat", "supply"),
    "combat.table": st.just("crt.csv"),
    "combat.table_of": by(SIDES, st.just("other.csv")),
    "combat.below_table": one_of("first column", "forbidden", "A"),
    "combat.above_table": one_of("last column", "E"),
    "advance.further": by(CLASSES, st.integers(0, 2)),
    "supply.sources": some_of(*SIDES).map(lambda sides: {side: EDGES[side] for side in sides}),
    "supply.length": st.none() | st.integers(0, 5),
    "supply.roads": some_of("road"),
    "supply.traced_as": one_of(None, *CLASSES),
    "supply.attack": FACTORS,
    "supply.defense": FACTORS,
    "supply.movement": FACTORS,
    "replacements.steps": by(SIDES, COSTS),
    "reinforcements.home": st.just(EDGES),
    "reinforcements.return_after": by(["routed"], st.integers(0, 1)),
}


def _values(heading, setting):
    if setting.type is bool:
        return st.booleans()
    if get_origin(setting.type) is Literal:
        return one_of(*get_args(setting.type))
    return VALUES[f"{heading}.{setting.name}"]


def _section(heading):
    own = (each for each in fields(heading.type) if each not in fields(Section))
    drawn = st.fixed_dictionaries({each.name: _values(heading.name, each) for each in own})
    return drawn.map(lambda table: {key: v for key, v in table.items() if v is not None})


@st.composite
def game_settings(draw):
    """The tables of `game.toml`, with none of the conflicts that the series refuses."""
    headings = (each for each in fields(Settings) if isinstance(each.default, Section))
    drawn = {heading.name: draw(_section(heading)) for heading in headings}
    if draw(st.booleans()):
        del drawn["weather"]
    if drawn["combat"]["compulsory"] and drawn["combat"]["below_table"] == "forbidden":
        drawn["combat"]["below_table"] = "first column"
    drawn["zones"]["bonds"] &= drawn["zones"]["kind"] != "none"
    needed = {
        "supply": drawn["supply"]["sources"],
        "replacements": drawn["replacements"]["steps"],
        "reinforcements": True,
    }
    for phases in (drawn["sequence"]["phases"], *drawn["sequence"]["phases_of"].values()):
        for phase in (name for name, used in needed.items() if used and name not in phases):
            phases.insert(draw(st.integers(0, len(phases))), phase)
    return {"classes": CLASSES, "boxes": ["routed"], **drawn}


NUMBERINGS = st.fixed_dictionaries(
    {
        "style": one_of("0101", "A1", "12.34", "12-34"),
        "top": one_of("flat", "pointy"),
        "axes": one_of("offset", "rising", "falling"),
    }
)
EFFECTS = st.tuples(
    one_of("", "", "lose 1", "lose 2", "each loses 1", "eliminated", "exchange"),
    one_of("", "retreat 1", "retreat 2", "retreat 3", "retreat 2 or lose 1", "go to routed"),
    one_of("", "", "", "counterattack"),
).map(lambda effects: "; ".join(filter(None, effects)))
WINS = st.fixed_dictionaries(
    {"side": one_of(*SIDES), "holds": st.just(["town"]), "sudden": st.booleans()},
    optional={"at_least": st.integers(1, 2), "enemy_losses": COSTS, "points": COSTS},
)
PLACES = st.fixed_dictionaries(
    {"hexes": st.just(["town"]), "every_turn": st.booleans()}, optional={"side": one_of(*SIDES)}
)
VICTORY = st.fixed_dictionaries(
    {
        "held": by(["red"], st.just(["town"])),
        "places": st.lists(PLACES, max_size=2),
        "losses": by(SIDES, COSTS),
        "count": one_of("units", "steps", "strength"),
        "exits": one_of([], [{"side": "blue", "hexes": ["east"]}]),
        "start": by(SIDES, COSTS),
        "wins": st.lists(WINS, max_size=1),
        "levels": one_of({"victory": 1}, {"narrow": 2, "great": 5}),
    },
    optional={"otherwise": one_of(*SIDES)},
)


@st.composite
def results(draw):
    exchange = draw(one_of("exchange steps", "exchange strength"))
    rows = (f"{code},{draw(EFFECTS)},{draw(EFFECTS)}\n" for code in (*CODES, "C against town"))
    return "code,attacker,defender\n" + "".join(rows).replace("exchange", exchange)


def _table(headings, rng):
    return headings + "".join(f"{roll},{','.join(rng.choices(CODES, k=4))}\n" for roll in ROLLS)


def _map_files(grid, at, rng):
    """Open ground where the units begin, and any terrain elsewhere. A road joins the two edges."""
    tags = {at(3, 1): "town", at(5, 4): "town"}
    tags |= {at(x, y): tag for x, tag in ((1, "west"), (SIZE, "east")) for y in (3, 4, 5)}
    kinds = ("clear", "clear", "clear", "woods", "hill", "swamp", "peak", "lake")
    clear = {*tags, *(at(x, y) for x in (2, 3, 5, 6) for y in (3, 4, 5)), at(4, 4)}
    ground = {hex: "clear" if hex in clear else rng.choice(kinds) for hex in grid.hexes}
    road = [at(x, 4) for x in range(1, SIZE + 1)]
    sides = [(*side, "road") for side in pairwise(road)]
    for side in rng.sample(grid.hexsides(), 16):
        sides.append((*side, rng.choice(("river", "stream", "cliff", "bridge"))))
    return {
        "hexes.csv": "hex,terrain,tags\n"
        + "".join(f"{hex},{kind},{tags.get(hex, '')}\n" for hex, kind in ground.items()),
        "hexsides.csv": "hex,neighbour,feature\n" + "".join(f"{','.join(s)}\n" for s in sides),
        "terrain.csv": small.FILES["terrain.csv"] + "west,tag\neast,tag\n",
    }


def _forces(at, free_set_up):
    """Each side has three units in line, one in the rear, and one that comes on turn 2."""
    units, setup, arrivals = {}, [], []
    for side, front, rear in (("blue", 3, 2), ("red", 5, 6)):
        s = side[0].upper()
        units |= {f"{s}1": at(front, 3), f"{s}3": at(front, 4), f"{s}H": at(front, 5)}
        if free_set_up:
            setup.append({"units": [f"{s}G"], "hexes": [f"{at(rear, 3)} to {at(rear, 5)}"]})
        else:
            units[f"{s}G"] = at(rear, 4)
        arrivals.append({"turn": 2, "units": [f"{s}2"], "hexes": EDGES[side]})
    return {"position": {"units": units}, "setup": setup, "arrivals": arrivals}


@st.composite
def game_files(draw):
    """The text of each file of a game that lasts three turns."""
    settings = {**draw(game_settings()), "numbering": draw(NUMBERINGS)}
    numbering, rng = Numbering(**settings["numbering"]), Random(draw(st.integers(0, 999)))

    def at(column, row):
        return numbering.format(numbering.axial(column, row))

    scenario = {"last_turn": 3, **_forces(at, draw(st.booleans())), "victory": draw(VICTORY)}
    units = small.FILES["units.csv"]
    if settings["stacking"]["limit"] == 1:  # No unit may be too large for a hex of its own.
        units = units.replace(",2\n", ",1\n")
    return {
        **_map_files(Grid.rectangle(numbering, at(1, 1), at(SIZE, SIZE)), at, rng),
        "game.toml": tomli_w.dumps(settings),
        "scenarios/test.toml": tomli_w.dumps(scenario),
        "units.csv": units,
        "crt.csv": _table(draw(one_of(*HEADINGS)), rng),
        "other.csv": _table(draw(one_of(*HEADINGS)), rng),
        "results.csv": draw(results()),
    }
