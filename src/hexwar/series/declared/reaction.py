"""The defender's answers to declared attacks: slipping away, and moving up."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from attrs import evolve, field, frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import PASS
from hexwar.grid import Hex
from hexwar.mechanics import Bar
from hexwar.rules import Refusal
from hexwar.series.declared.state import S, SeriesState
from hexwar.values import FrozenMap

EVADE = Verb("evade", "place", label="Try to evade the attack on {}")
"""Try to withdraw the stack in this hex before it is attacked."""


@frozen
class OfferEvasion(Decision[S]):
    """The defender's decision to withdraw stacks before their combats, with `evade HEX`.

    The defending `side` may try once for each attacked hex. `pass` ends the decision.
    """

    prompt: ClassVar[str] = "choose a stack to evade its attack, or pass"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Let the other stacks stand and fight"})

    side: str
    tried: tuple[Hex, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def cannot_evade(self, state: S, hex: Hex) -> Refusal | None:
        """Return why the stack in an attacked hex may not try to evade, or None if it may."""

    @abstractmethod
    def attempt(self, state: S, hex: Hex) -> S:
        """Push the roll for an evasion, and whatever follows it."""

    def offers(self, state: S) -> Iterable[Offer]:
        held = state.occupied(self.side)
        hexes = [h for a in state.attacks for h in a.hexes if h in held and h not in self.tried]
        yield EVADE.among(state, hexes, self._try, unless=self.cannot_evade)
        yield PASS.alone()

    def _try(self, state: S, hex: Hex) -> S:
        return self.attempt(state.push(evolve(self, tried=(*self.tried, hex))), hex)


def unheld_zones(state: SeriesState[Any, Any], side: str, rule: str) -> Bar:
    """Return a `Bar` on the enemy's zones, except in hexes where a friendly unit stands."""
    unheld = state.zoc(state.enemy(side)) - state.occupied(side)
    return Bar(rule, "an enemy zone may be entered only where a friend stands", unheld)
