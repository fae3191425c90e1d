"""The rules ledger: which of a rulebook's numbered rules the program enforces."""

from typing import Literal

from attrs import frozen


@frozen
class LedgerEntry:
    """One numbered rule of a rulebook, and whether play obeys it.

    Attributes:
        rule: Its number.
        title: A few words on what it is about.
        status: `enforced` if play obeys it, `open` if not yet, or `descriptive` if it asks nothing
            of a program.
    """

    rule: str
    title: str
    status: Literal["enforced", "descriptive", "open"]
