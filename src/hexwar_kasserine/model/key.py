"""The map's numbering and its key (2.1, 7.3).

A hex has one terrain, the dearest that it holds (7.3.1). `woods` lies on top of it and stands for
groves too (7.3.6). A `city` is not also tagged `town`.

A road or trail crosses a `wadi` hexside by a `bridge` or a `ford` on that same hexside (7.3.4).
An `escarpment` acts alike in both directions (3.5.1).

The other tags:

- `objective`: the eight victory locations (18.2.6).
- `allied_supply`, `axis_supply`: the supply sources (6.3.1).
- `faid_assembly`, `fondouk_assembly`: the Axis assembly areas (18.2.4).
- `south_entry`: the entry area from 1933 to 2933 (18.2.5).
- `le_kef_entry`, `maktar_entry`, `ousseltia_entry`: the edge hexes that touch each Allied holding
  box (8.3.3). The boxes lie in that order from west to east.
"""

from typing import Annotated

from hexwar.board import Badge, MapKey, Stroke
from hexwar.grid import Numbering
from hexwar.packs.declared import Named

NUMBERING = Numbering(top="flat", first="column", shifted="odd")
PAVED = ("primary_road", "secondary_road")
ROADS = (*PAVED, "trail")
KEY = MapKey(
    terrain={"clear": "#f1e8c8", "rough": "#ddd0a6", "hill": "#cfae78", "mountain": "#9a7650"},
    features={
        "wadi": Stroke("#4f93bd", 2.5),
        "escarpment": Stroke("#4d3623", 5, pattern="ridge"),
        "ford": Stroke("#a9d3ec", 6, runs="across"),
        "bridge": Stroke("#2b2b2b", 5, runs="across"),
        "trail": Stroke("#4a4036", 1.2, runs="across", pattern="dashed"),
        "secondary_road": Stroke("#5f574c", 1.8, runs="across"),
        "primary_road": Stroke("#b5402f", 2.5, runs="across"),
    },
    tags={
        "woods": Badge("trees", "#4c7a3d"),
        **Badge.usual("town", "city", "objective"),
        "allied_supply": Badge("flag", "#2f6b2f"),
        "axis_supply": Badge("flag", "#222222"),
        "faid_assembly": Badge("area", "#555f6b"),
        "fondouk_assembly": Badge("area", "#555f6b"),
        "south_entry": Badge("area", "#999999"),
        "le_kef_entry": Badge("area", "#2f6b2f"),
        "maktar_entry": Badge("area", "#1d4f7a"),
        "ousseltia_entry": Badge("area", "#7a3d8a"),
    },
)
TagName = Annotated[str, Named("tag", among=KEY.tags)]
