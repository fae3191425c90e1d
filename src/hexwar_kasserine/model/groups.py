"""The groups of units that have a rule of their own (18.2.3 to 18.2.5)."""

from typing import Literal

from attrs import evolve, frozen

from hexwar.packs import Pack, cells
from hexwar_kasserine.model.key import KEY

ENTRY_OPTIONS = ("a", "b")


@frozen
class Group:
    """One row of `groups.csv`. A scenario gives each unit its `group`.

    A `panzer` group sets up in the assembly area that the entry option names by its tag, or with
    none enters by the Maizila Pass. A `garrison` group is released as one. A `reserve` group
    sends one unit in a turn.
    """

    group: str
    kind: Literal["panzer", "garrison", "reserve"]
    option_a: str = ""
    option_b: str = ""

    def assembly_area(self, option: str) -> str:
        """Return the tag of the hexes in which the group sets up, or "" if it has none."""
        return self.option_a if option == "a" else self.option_b


def read_groups(pack: Pack) -> list[Group]:
    """Return the rows of `groups.csv`, or raise `PackError`."""
    pack.needs.define("entry option", ENTRY_OPTIONS)
    return pack.rows("groups.csv", Group, _checked, key="group")


def _checked(row: Group) -> Group:
    a, b = (tag and cells.one_of("tag", KEY.tags, tag) for tag in (row.option_a, row.option_b))
    return evolve(row, option_a=a, option_b=b)
