"""Optional decisions, which are not put to a player who could only decline."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from hexwar.engine import Automatic, Decision
from hexwar.engine.verbs import DONE

if TYPE_CHECKING:
    from hexwar_kasserine.state import KasserineState


@frozen
class IfAny(Automatic["KasserineState"]):
    """Push a decision if it then offers more than `done`, which a script could mistake."""

    decision: Decision[KasserineState]

    def run(self, state: KasserineState) -> KasserineState:
        actions = (action for offer in self.decision.offers(state) for action in offer.actions)
        return state.push(self.decision) if any(a.verb != DONE for a in actions) else state
