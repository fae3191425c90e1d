"""The map key.

`apennine` hexes are the highest massifs, and a `ridge` is an Apennine hexside. Each land hex has
the tag of one of the four `SHEETS`; the Sicily sheet holds the `island` and the toe of Calabria.
`malta_air` is the area south of the line that bounds air support from Malta. A landing needs a
`beach`. places.csv gives each objective's worth under `german` and under `allied` advantage.
"""

from hexwar.board import Badge, MapKey, Stroke
from hexwar.grid import Numbering

SICILY, SOUTH, CENTRAL, NORTH = SHEETS = ("sicily", "south", "central", "north")
MAINLAND = (SOUTH, CENTRAL, NORTH)

NUMBERING = Numbering(top="flat", first="column", shifted="odd")
KEY = MapKey(
    terrain={
        "clear": "#f1ecd2",
        "hill": "#dccb9b",
        "mountain": "#bb9c6b",
        "apennine": "#8f7757",
        "marsh": "#b7d1b4",
        "lake": "#9cc7e0",
        "sea": "#b5d6e8",
    },
    features={
        "strait": Stroke("#7fb4d4", 7),
        "river": Stroke("#3f87c0", 3),
        "ridge": Stroke("#5d4328", 6, pattern="ridge"),
        "road": Stroke("#b5402f", 2, runs="across"),
    },
    tags={
        **Badge.usual("town", "city", "port", "objective", "airfield"),
        "malta_air": Badge("area", "#1d4f7a"),
        **dict.fromkeys(SHEETS, Badge("area", "#8a8a8a")),
        **dict.fromkeys(
            ("rome", "island", "coastal", "beach", "north_edge", "south_edge"), Badge("none")
        ),
    },
    water=("sea", "lake"),
)


PLACES = frozenset({"town", "city", "port", "objective", "airfield", "rome"})
"""The tags of the hexes that a side can control."""
