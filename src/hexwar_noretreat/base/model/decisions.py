"""Decisions that belong to a command: to one player, where two may share a side."""

from typing import TypeVar

from attrs import frozen

from hexwar.engine import Decision, Role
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
