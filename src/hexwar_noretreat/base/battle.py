"""An attack and its odds (R14.3)."""

from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from hexwar.combat import Odds, Stage, Term, modifier_terms
from hexwar_noretreat.base.units import NoRetreatUnit

if TYPE_CHECKING:
    from hexwar_noretreat.base.state import BaseState


@frozen
class Attack:
    """What has been declared. `cards` is the net shift from the cards that both sides played.

    `engaged` holds the commands that had a unit on either side when the declaration was complete.
    """

    command: str
    hex: str
    attackers: tuple[str, ...] = ()
    shock: bool = False
    counterblow: bool = False
    cards: int = 0
    engaged: frozenset[str] = frozenset()


class Battle(NamedTuple):
    """An attack in its situation, as a modifier sees it."""

    state: "BaseState"
    attack: Attack

    @property
    def hex(self) -> str:
        """The hex that is attacked."""
        return self.attack.hex

    @property
    def side(self) -> str:
        """The attacking side."""
        return self.attackers[0].side

    @property
    def attackers(self) -> list[NoRetreatUnit]:
        """The attacking units."""
        return self.state.units.each(self.attack.attackers)

    @property
    def defenders(self) -> tuple[NoRetreatUnit, ...]:
        """The units in the hex."""
        return self.state.units.at(self.attack.hex)

    def odds(self) -> Odds:
        """The odds, with any untried unit at its nominal strength."""
        game = self.state.game
        sides = {Stage.ATTACK: self.attackers, Stage.DEFENSE: self.defenders}
        terms = [Term(s, "R14.3", unit.id, unit.strength) for s in sides for unit in sides[s]]
        return game.tables[0].odds([*terms, *modifier_terms(game.modifiers, self)])[0]
