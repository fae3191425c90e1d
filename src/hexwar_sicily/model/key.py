"""The map's numbering and its key. The top of the map is north-west; north is to the upper right.

Terrain and hexsides:

- `sea` as a terrain is an all-sea hex; as a hexside it parts two land hexes, as at the Strait of
  Messina (5.3.2). A *coastal* hex is a land hex beside a sea hex or a sea hexside.
- A road over a `river` hexside is a bridge (7.3.4).
- `landing` is an invasion hex's arrow (13.2). It joins that sea hex to its one target coastal hex.

Tags:

- `town` and `city` lie on top of the hex's terrain (7.3.1, 9.2.2).
- `coast_defence` is a site for a coast defence unit (14.1.4).
- Each of `OPERATIONS` marks the invasion hexes of that plan (13.1); plans may share a hex.
  `husky_1` is the first plan, against Palermo and Catania, and `husky_2` the landing as it was
  made, from Licata to Siracusa. The other three are in Calabria.
- `calabria` is on every land hex of the mainland; all other land is Sicily (PB2.1.2).
- `north_edge` is on the land hexes by which Calabria joins the rest of Italy (5.3.3, 7.6.6).
- `axis_air_zone` is on the land and sea of the Axis air superiority zone (11.4.1).

`places.csv` has a row for each hex tagged `port` or `objective`, with the figures
`port_capacity` (units supplied, 5.5.3) and `victory_points` (for its capture, PB4.2); 0 means none.
The Gela scenario has objectives of its own (PB5.1.6).
"""

from typing import Annotated

from hexwar.board import Badge, MapKey, Stroke
from hexwar.grid import Numbering
from hexwar.packs.declared import Named

NUMBERING = Numbering(top="flat", first="column", shifted="odd")
ROADS = ("main_road", "minor_road")
OPERATIONS = ("husky_1", "husky_2", "baytown", "buttress", "goblet")
Operation = Annotated[str, Named("operation", among=OPERATIONS)]
KEY = MapKey(
    terrain={
        "clear": "#f1ecd2",
        "hill": "#dcc998",
        "mountain": "#b8996b",
        "alpine": "#9a8b86",
        "sea": "#b5d6e8",
    },
    features={
        "sea": Stroke("#b5d6e8", 9),
        "river": Stroke("#3f87c0", 3),
        "minor_road": Stroke("#5c5348", 1.5, runs="across"),
        "main_road": Stroke("#b5402f", 2.5, runs="across"),
        "landing": Stroke("#1d4f7a", 2.5, runs="across", pattern="dashed"),
    },
    tags={
        **Badge.usual("town", "city", "port", "airfield", "objective"),
        "coast_defence": Badge("flag", "#4a4a4a"),
        "husky_1": Badge("flag", "#d9822b"),
        "husky_2": Badge("flag", "#2e7d32"),
        "baytown": Badge("flag", "#7b3fa0"),
        "buttress": Badge("flag", "#c2185b"),
        "goblet": Badge("flag", "#00838f"),
        "calabria": Badge("none"),
        "north_edge": Badge("area", "#4d4a63"),
        "axis_air_zone": Badge("area", "#c9a400"),
    },
    water=("sea",),
)
