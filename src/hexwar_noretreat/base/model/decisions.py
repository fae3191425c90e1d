"""Decisions that belong to a command: to one player, where two may share a side."""

from typing import TypeVar

from attrs import frozen

from hexwar.engine import Action, Decision, Role
from hexwar_noretreat.base.model.card_events import card_text
from hexwar_noretreat.base.model.state import BaseFields

S = TypeVar("S", bound=BaseFields)


class ByCommand(Decision[S]):
    """Gives a step to the seat that plays its `command`. List it before a shared procedure."""

    __slots__ = ()
    command: str

    def player(self, state: S) -> str:
        return state.seat_for(self.command)


@frozen
class Order(ByCommand[S]):
    """A decision of one command."""

    role = Role.OTHER
    command: str

    def label_of(self, state: S, action: Action) -> str:
        """A card is named by its number, and by the half that this command's side could play."""
        label = ByCommand.label_of(self, state, action)
        if action.target not in map(str, state.hand(self.command)):
            return label
        return f"{label}: {card_text(state, self.command, action.target)}"
