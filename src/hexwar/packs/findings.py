"""The faults, warnings and provenances that are found while a game reads its pack."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from attrs import define, field

from hexwar.errors import Fault, PackError
from hexwar.provenance import Provenance


@define(eq=False)
class Findings:
    """The provenance of each part of a user's files, and what is wrong with them.

    Faults are raised, unless the reading is `thorough`: then they are kept, and the reader goes on
    with the bundled figures in their place, so that one mistake neither hides nor causes another.
    The reading of a record's pack is `lenient`: its game has been played, faults and all.
    """

    thorough: bool = False
    lenient: bool = False
    faults: list[Fault] = field(factory=list)
    warnings: list[Fault] = field(factory=list)
    sources: dict[str, dict[Hashable, Provenance]] = field(factory=dict)
    unread: dict[str, set[Fault]] = field(factory=dict)

    def refuse(self, *faults: Fault) -> None:
        """Raise these faults, if there are any, or keep them."""
        if faults and not self.thorough:
            raise PackError(*dict.fromkeys(faults))
        self.faults += faults

    def object(self, *faults: Fault) -> None:
        """Refuse these faults as `refuse` does, unless the pack is a record's.

        They would change a game without stopping it, and a record's game has been played already.
        """
        if not self.lenient:
            self.refuse(*faults)

    def warn(self, *warnings: Fault) -> None:
        """Note what does no harm, but may not be what the user meant."""
        if self.thorough:
            self.warnings += warnings

    def credit(self, name: str, sources: Mapping[Any, Provenance]) -> None:
        """Note where a file's cells or rows come from. Once a part is the user's, it stays so."""
        known = self.sources.setdefault(name, {})
        known.update({p: s for p, s in sources.items() if known.get(p) is not Provenance.USER})

    def pass_over(self, name: str, columns: Iterable[Fault]) -> None:
        """Note the columns that one reader did not use. Keep only those that no reader uses."""
        unread = set(columns)
        self.unread[name] = self.unread.get(name, unread) & unread
