"""The activation in progress, and the attacks declared in it, as plain data."""

from enum import StrEnum

from attrs import frozen

from hexwar import procedures
from hexwar.values import FrozenMap, Value

LANDING = "landing"
"""What stands for the formation while all the beaches activate together (PB1.91)."""
AIR, NAVAL = "air", "naval"


class Occasion(StrEnum):
    """What gives rise to an attack."""

    REGULAR = "attack"
    BREAKTHROUGH = "breakthrough"
    ROUT = "attack on a routed force"
    COUNTERATTACK = "immediate counterattack"


@frozen(slots=False, kw_only=True)
class Attack(procedures.Attack):
    """One attack. `depth` counts the attacks that led to it.

    Each side's support maps an artillery unit, `air` or `naval` to its points or markers.
    """

    occasion: Occasion = Occasion.REGULAR
    depth: int = 0
    support: FrozenMap[str, int] = FrozenMap()
    defense_support: FrozenMap[str, int] = FrozenMap()
    mode: str = "assault"
    defense_mode: str = "stand"


@frozen(slots=False, kw_only=True)
class Activation(Value):
    """A formation's activation, at maximum efficiency if it is `efficient`.

    `origins` holds where each unit that has moved began, `stayed` those that gave up their move,
    and `finished` those that have recovered or joined an attack. A unit that has broken down or
    bombarded is `committed`: it neither recovers nor moves strategically (7.3).

    Moves end when it is `fighting`, and declarations when it is `resolving`.
    It is `drawn` if the formation's own marker began it.
    `lender` is the corps headquarters whose bridge action it has borrowed.
    """

    formation: str = ""
    efficient: bool = True
    drawn: bool = False
    units: tuple[str, ...] = ()
    origins: FrozenMap[str, str] = FrozenMap()
    stayed: frozenset[str] = frozenset()
    finished: frozenset[str] = frozenset()
    committed: frozenset[str] = frozenset()
    strategic: tuple[str, ...] = ()
    demolitions: int = 0
    lender: str = ""
    fighting: bool = False
    resolving: bool = False
    declared: tuple[Attack, ...] = ()

    def has_used(self, id: str) -> bool:
        """Whether a unit has moved, recovered or joined an attack."""
        return id in self.origins or id in self.finished
