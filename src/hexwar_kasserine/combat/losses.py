"""Step losses (13.2)."""

from attrs import frozen

from hexwar.procedures import TakeLosses
from hexwar_kasserine.model.state import KasserineFields


@frozen
class Losses(TakeLosses[KasserineFields]):
    """The owner takes a combat's losses from the whole group."""

    rule = "13.2.1"
