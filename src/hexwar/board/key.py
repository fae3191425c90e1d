"""A game's map key: which terrain, features and tags exist, and how each is drawn."""

from collections.abc import Mapping
from typing import Literal

from attrs import field, frozen


@frozen
class Stroke:
    """How a hexside feature is drawn: along the hexside as a river, or across it as a road."""

    colour: str
    width: float
    runs: Literal["along", "across"] = "along"
    pattern: Literal["solid", "dashed", "ridge"] = "solid"


@frozen
class Badge:
    """How a tag is drawn in its hex. The shape `area` outlines all the hexes with the tag."""

    shape: Literal["dot", "blocks", "star", "anchor", "cross", "flag", "trees", "area", "none"]
    colour: str = "#333333"

    @staticmethod
    def usual(*tags: str) -> "dict[str, Badge]":
        """Return the usual badges of any of `town`, `city`, `port`, `objective` and `airfield`."""
        return {tag: _USUAL[tag] for tag in tags}


_USUAL = {
    "town": Badge("dot"),
    "city": Badge("blocks"),
    "port": Badge("anchor", "#1d4f7a"),
    "objective": Badge("star", "#c0392b"),
    "airfield": Badge("cross"),
}


@frozen(eq=False)
class MapKey:
    """The terrain, hexside features and tags that a game's maps can have, and how each is drawn.

    Attributes:
        terrain: The colour of each terrain, the plain ground first. A hex has one terrain.
        features: The `Stroke` of each hexside feature, such as a river.
        tags: The `Badge` of each tag, such as a town. A hex has any number of tags.
        water: The terrains on which no land unit may be set up.
    """

    terrain: Mapping[str, str]
    features: Mapping[str, Stroke] = field(factory=dict)
    tags: Mapping[str, Badge] = field(factory=dict)
    water: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        """The first terrain, which a sketched hex has by default."""
        return next(iter(self.terrain))
