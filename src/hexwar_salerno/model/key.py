"""The map's numbering and its key (2.2)."""

from hexwar.board import Badge, MapKey, Stroke
from hexwar.grid import Numbering

NUMBERING = Numbering(top="flat", first="column", shifted="odd")
ROADS = ("major_road", "minor_road")
KEY = MapKey(
    terrain={"clear": "#f1ecd2", "hill": "#d3bf8d", "marsh": "#b7d1b4", "sea": "#b5d6e8"},
    features={
        "sea": Stroke("#b5d6e8", 5),
        "river": Stroke("#3f87c0", 3),
        "mountain": Stroke("#76583a", 6, pattern="ridge"),
        "pass": Stroke("#3b2f24", 1.5, runs="across", pattern="dashed"),
        "minor_road": Stroke("#6d6458", 1.5, runs="across"),
        "major_road": Stroke("#b5402f", 2.5, runs="across"),
    },
    tags={
        **Badge.usual("town", "city", "port", "objective", "airfield"),
        "landing": Badge("flag", "#1d4f7a"),
        "eighth_army_sector": Badge("area", "#c9a400"),
    },
    water=("sea",),
)
