"""The groups of units that have a rule of their own (18.2.3 to 18.2.5)."""

from typing import Annotated, Literal

from attrs import frozen

from hexwar.packs.declared import Named
from hexwar_kasserine.model.key import TagName

ENTRY_OPTIONS = ("a", "b")
EntryOption = Annotated[str, Named("entry option", among=ENTRY_OPTIONS)]


@frozen
class Group:
    """One row of `groups.csv`. A scenario gives each unit its `group`.

    A `panzer` group sets up in the assembly area that the entry option names by its tag, or with
    none enters by the Maizila Pass. A `garrison` group is released as one. A `reserve` group
    sends one unit in a turn.
    """

    group: str
    kind: Literal["panzer", "garrison", "reserve"]
    option_a: TagName = ""
    option_b: TagName = ""

    def assembly_area(self, option: str) -> str:
        """Return the tag of the hexes in which the group sets up, or "" if it has none."""
        return self.option_a if option == "a" else self.option_b
