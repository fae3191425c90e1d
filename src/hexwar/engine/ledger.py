"""The rules ledger: which of a rulebook's numbered rules the program enforces."""

from typing import Literal

from attrs import frozen


@frozen
class LedgerEntry:
    """One numbered rule. A `descriptive` one leaves nothing for a program to do."""

    rule: str
    title: str
    status: Literal["enforced", "descriptive", "open"]
