"""The map's numbering and key (2.1, 8.4).

The two sheets share their rows, which count northward, and E column 1 is W column 23. A hex in
the overlap answers to either number.

Terrain: a `city` is a terrain, whereas a `village` is a tag on other ground. The four hexes that
PB1.14 gives delay points are cities.

Hexsides:

- `major_river` is crossed only by a bridge or with engineers (8.43); `minor_river` by anyone.
- `bridge` stands wherever a road crosses either kind of river, and nowhere else.
- `marsh` and `woods` are thin strips of that terrain along a hexside (8.41).
- `bluff` is for foot units only, and `cliff` for commandos and rangers only (8.43). A cliff also
  lines the seaward sides of a coastal hex that has no shore to land on.
- `sea` is open water between two land hexes, which nothing crosses.

Tags:

- `coastal`: land that touches the sea (18.13). `beach`: one of the five landing beaches (8.47).
- `strongpoint`: a printed fortification (19.4), not the counter of 19.2.
- `entry`: a German entry hex (8.48).
- `german_supply`: a primary road leaves the south or east edge here (5.21).
- `north_of_douve`: the Cotentin beyond that river (PB1.51).
- `east_of_orne`: all land on the right bank, which in Caen is the south one (PB1.12, PB6.112).
- `south_of_odon`: a hex on that river's right bank, touching it (PB6.111).

Every hex of a place bears its name, in plain ASCII: `Caen`, `Cherbourg`, `St-Lo`, `Carentan`,
`Isigny`, `Bayeux`, `Caumont`, `Villers-Bocage`, `Coutances`, `Valognes`, `Ste-Mere-Eglise`.

`places.csv` has the columns `hex`, `beach` and `entry_area`. A beach is `utah`, `omaha`, `gold`,
`juno` or `sword`, or one of the west coast's two (PB2.85), which have no `beach` tag:
`flamanville` (W3901 to W4201) and `vauville` (W4901 to W5201). An entry area is `A` to `F`.
"""

from hexwar.board import Badge, MapKey, Stroke
from hexwar.grid import Numbering, Sheet

NUMBERING = Numbering(
    top="pointy",
    first="row",
    shifted="odd",
    rows_run="up",
    sheets=(Sheet("W"), Sheet("E", columns=22)),
)
KEY = MapKey(
    terrain={
        "clear": "#f1ecd2",
        "bocage": "#d3dca6",
        "woods": "#8db07a",
        "marsh": "#b3d3c6",
        "city": "#c4b8ac",
        "sea": "#b5d6e8",
    },
    features={
        "sea": Stroke("#b5d6e8", 5),
        "marsh": Stroke("#86b8a6", 6),
        "woods": Stroke("#5f8a50", 6),
        "minor_river": Stroke("#5b9fd0", 2),
        "major_river": Stroke("#2f74b0", 4.5),
        "bluff": Stroke("#b08a50", 5, pattern="ridge"),
        "cliff": Stroke("#5a4630", 5, pattern="ridge"),
        "bridge": Stroke("#2b2b2b", 5),
        "secondary_road": Stroke("#6d6458", 1.2, runs="across"),
        "primary_road": Stroke("#b5402f", 2.5, runs="across"),
    },
    tags={
        "village": Badge("dot"),
        **Badge.usual("airfield"),
        "strongpoint": Badge("star", "#444444"),
        "beach": Badge("flag", "#1d4f7a"),
        "entry": Badge("flag", "#c9a400"),
        "coastal": Badge("none"),
        "german_supply": Badge("none"),
        "north_of_douve": Badge("none"),
        "east_of_orne": Badge("none"),
        "south_of_odon": Badge("none"),
    },
    water=("sea",),
)
