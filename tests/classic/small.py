"""A small classic game for cases that are worked on paper.

The map is 9 by 9 hexes of clear ground, and its odd columns lie half a hex lower. So 0505 touches
0504, 0506, 0405, 0406, 0605 and 0606; and 0404 touches 0403, 0405, 0303, 0304, 0503 and 0504.
Units 1 to 3 of each side are foot, 4-4-4 with two steps. Each roll has one result at any odds.
"""

from textwrap import dedent

from hexwar.board import Sketch
from hexwar.packs import Pack
from hexwar.series.classic import ClassicGame

HEXES = [f"0{column}0{row}" for column in range(1, 10) for row in range(1, 10)]
ROLLS = {1: "AR", 2: "NE", 3: "DR", 4: "DR3", 5: "DE", 6: "X"}

FILES = {
    "hexes.csv": "hex,terrain,name\n"
    + "".join(f"{hex},clear,{'Mill' * (hex == '0909')}\n" for hex in HEXES),
    "hexsides.csv": "hex,neighbour,feature\n",
    "terrain.csv": """\
name,kind,move,move_horse,attack,defense,shift,die,row,blocks_zones,blocks_sight,rule
clear,,,,,,,,,,,
woods,,2,3,,,-1,,,,yes,
hill,,2,,,2,,,,,,T.2
swamp,,3,no,,,,-1,,,,T.3
peak,,5,,,,,,,yes,,
lake,water,,,,,,,,,,T.4
town,tag,1,,,3/2,-2,-2,,,,
river,hexside,2,,,2,,,,yes,,
stream,hexside,1,,1/2,,,,,,,
cliff,hexside,no,,,,,,,,,T.5
road,road,1/2,,,,,,,,,
bridge,bridge,,,,,,,,,,
""",
    "units.csv": "id,side,unit_class,attack,defense,movement,steps,range,stacking\n"
    + "".join(
        f"{s}1,{side},foot,4,4,4,2,,2\n{s}2,{side},foot,4,4,4,2,,2\n{s}3,{side},foot,4,4,4,2,,1\n"
        f"{s}H,{side},horse,3,3,6,1,,1\n{s}G,{side},guns,5,1,3,1,3,1\n"
        for s, side in (("B", "blue"), ("R", "red"))
    ),
    "crt.csv": "roll,1:2,1:1,2:1,3:1\n"
    + "".join(f"{roll}{f',{code}' * 4}\n" for roll, code in ROLLS.items()),
}
RESULTS = """\
code,attacker,defender
AR,retreat 1,
NE,,
DR,,retreat 1
DR3,,retreat 3
DE,,eliminated
"""


def files(settings="", scenario="", x=",", **others):
    """The game's files. `x` holds the two cells of the result that a 6 gives."""
    return {
        **FILES,
        "game.toml": f'classes = ["foot", "horse", "guns"]\n{dedent(settings)}',
        "scenarios/test.toml": f"last_turn = 3\n{dedent(scenario)}",
        "results.csv": f"{RESULTS}X,{x}\n",
        **{f"{name}.csv": dedent(text) for name, text in others.items()},
    }


def game(*arguments, **keywords):
    texts = files(*arguments, **keywords)
    return ClassicGame(Pack("").restored({**texts, "bundled/pack.toml": ""}))


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def at(rules, phase, *, hexes=None, sides=None, turn=1, markers=None, **units):
    """A position. Unless a side has its H placed, that waits in a corner, to keep play going."""
    rules = game(rules) if isinstance(rules, str) else rules
    sketch = Sketch("", hexes or {}, sides or {}) if hexes or sides else None
    units = {"BH": "0109", "RH": "0901", **units}
    return rules.position(phase=phase, turn=turn, units=units, map=sketch, markers=markers or {})


def moving(rules="", **keywords):
    return at(rules, "blue movement", **keywords)


def fighting(rules="", **keywords):
    return at(rules, "blue combat", **keywords)


def offered(state, verb):
    return {action.target for action in state.actions() if action.verb == verb}
