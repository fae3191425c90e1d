"""An attack, as the state keeps it while it is fought."""

from typing import Self

from attrs import frozen

from hexwar import procedures
from hexwar_noretreat.base.model.sides import side_of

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

    def shifted(self, command: str, columns: int) -> Self:
        """The attack once a command's card has moved the odds some columns its own way."""
        attacking = side_of(command) == side_of(self.command)
        return self.replace(cards=self.cards + (columns if attacking else -columns))
