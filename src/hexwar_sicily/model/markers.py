"""The state's compound markers."""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from hexwar.packs.declared import Named
from hexwar.values import FrozenMap, Value
from hexwar_sicily.model.key import OPERATIONS

DUMMY = "no-invasion"
"""The operation that is only a bluff (13.1)."""


@frozen
class Plan:
    """An invasion marker on the turn track. It was `placed`, or last put back, in some turn."""

    operation: Annotated[str, Named("operation", among=(*OPERATIONS, DUMMY))]
    turn: int
    placed: int = 1


class Mission(StrEnum):
    """The ways in which a unit is carried or served."""

    LANDING = "landing"
    FOLLOW_UP = "follow-up"
    SEA = "naval transport"
    EVACUATION = "evacuation"
    AIR = "air transport"
    ASSAULT = "airborne assault"
    SUPPLY = "air supply"


@frozen
class Voyage:
    """A mission of this phase, which counts against some capacity."""

    mission: Mission
    unit: str
    origin: str
    destination: str


@frozen
class Interdiction:
    """This turn's Allied points against Axis shipping, and the Axis air `cover` (11.2, 12.2)."""

    air: int = 0
    naval: int = 0
    cover: int = 0


@frozen
class Fire:
    """One side's support in a combat (10.0)."""

    guns: tuple[str, ...] = ()
    air: int = 0
    naval: int = 0


@frozen(slots=False, kw_only=True)
class Combat(Value):
    """The combat that is being fought, as far as it has got.

    `stack_leads` lead the other attacking hexes, of which the `uncoordinated` have failed their
    checks; a lead unit that is named after the result joins them (9.6.7). `batteries` are the
    attacker's guns that share the result (10.1.5). A counterattack is made `from_hex`. `steps`
    holds each unit's before the result. There is no advance after a `last_stand` (9.7.5), or by
    attackers that are `repulsed`.
    """

    side: str
    hex: str
    attackers: tuple[str, ...]
    from_hex: str = ""
    lead: str = ""
    stack_leads: tuple[str, ...] = ()
    uncoordinated: tuple[str, ...] = ()
    batteries: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    defense_lead: str = ""
    fire: FrozenMap[str, Fire] = FrozenMap()
    steps: FrozenMap[str, int] = FrozenMap()
    repulsed: bool = False
    last_stand: bool = False
