"""Optional decisions, which are not put to a player who could only decline."""

from attrs import frozen

from hexwar.engine import Automatic, Decision
from hexwar.engine.verbs import DONE
from hexwar_kasserine.model.state import KasserineFields


@frozen
class IfAny(Automatic[KasserineFields]):
    """Push a decision if it then offers more than `done`, which a script could mistake."""

    decision: Decision[KasserineFields]

    def run(self, state: KasserineFields) -> KasserineFields:
        actions = (action for offer in self.decision.offers(state) for action in offer.actions)
        return state.push(self.decision) if any(a.verb != DONE for a in actions) else state
