"""An attack, as the state keeps it while it is fought."""

from attrs import frozen

from hexwar import procedures

SHOCK = "shock"


@frozen(slots=False, kw_only=True)
class Attack(procedures.Attack):
    """What has been declared. `cards` is the net shift from the cards that both sides played.

    `engaged` holds the commands that had a unit on either side when the declaration was complete.
    A `counterattack` is fought as a `counterblow` is.
    """

    command: str
    shock: bool = False
    counterblow: bool = False
    counterattack: bool = False
    cards: int = 0
    engaged: frozenset[str] = frozenset()
