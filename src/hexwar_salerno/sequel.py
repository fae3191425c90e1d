"""What follows a combat, once the defender has done all that the result asks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from attrs import frozen

from hexwar.engine import Automatic
from hexwar_salerno.battle import Attack
from hexwar_salerno.tables import Effect

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


class Sequel(Protocol):
    """A frozen value that knows how the attackers go on when a hex has been cleared."""

    def follow(self, state: SalernoState, attack: Attack, effect: Effect) -> SalernoState:
        """Begin whatever the attackers may do now."""


@frozen
class Aftermath(Automatic["SalernoState"]):
    """14.1: the attackers go on only if the hex is empty. 12.4: it matters not how it emptied."""

    attack: Attack
    sequel: Sequel
    effect: Effect

    def run(self, state: SalernoState) -> SalernoState:
        if not self.effect.advance or state.units.at(self.attack.hex):
            return state
        return self.sequel.follow(state, self.attack, self.effect)
