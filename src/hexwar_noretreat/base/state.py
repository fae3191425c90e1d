"""The base system's state: the questions that it answers."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Self

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, PhaseKind, State, verbs
from hexwar.errors import IllegalAction
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage, Path, Supply
from hexwar.packs import cells
from hexwar.pieces import ids
from hexwar.values import several
from hexwar_noretreat.base.combat.battle import Battle
from hexwar_noretreat.base.combat.eligibility import cannot_attack
from hexwar_noretreat.base.logistics import supply
from hexwar_noretreat.base.model.attack import SHOCK, Attack
from hexwar_noretreat.base.model.card_events import card_text
from hexwar_noretreat.base.model.sides import GERMAN, US
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit
from hexwar_noretreat.base.movement import zones
from hexwar_noretreat.base.movement.control import CONTROL, enter
from hexwar_noretreat.base.movement.passages import move_passage
from hexwar_noretreat.base.movement.routes import UnitRoute
from hexwar_noretreat.base.special import secrecy

Attackers = NoRetreatUnit | str | Iterable[NoRetreatUnit | str]


@frozen(slots=False, kw_only=True, repr=False)
class BaseState(BaseFields):
    """A game under the base system alone."""

    def score(self) -> Mapping[str, int]:
        return {self.advantage: self.total}

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        markers: list[tuple[str, Iterable[str]]] = [("Allied", self.allied_control)]
        markers.append(("counterblow", self.counterblows))
        for depot in self.depots:
            markers.append(
                (f"{'US' if depot.nation == US else 'British'} {depot.kind}", [depot.at])
            )
        if attack := self.attack:
            markers.append(("counterblow" if attack.counterblow else "target", [attack.hex]))
            markers.append(("Shock!", [attack.hex] if attack.shock else []))
        return self.by_hex(*markers)

    def zoc(self, side: str) -> HexSet:
        return self.units.derived(self.game.checked_side(side), zones.zone, self.board)

    def supply(self, side: str) -> Supply:
        sources = self.bases(self.game.checked_side(side))
        if side == GERMAN:  # R12.1: they also live off the towns that they control.
            sources |= self.towns(GERMAN)
        return supply.trace(self, side, sources)

    def in_supply(self, unit: NoRetreatUnit | str) -> bool:
        return self.unit(unit).local or State.in_supply(self, unit)

    def controlled(self, side: str) -> HexSet:
        """The towns, ports, airfields and objectives that a side was the last to enter (R2.11)."""
        return CONTROL.held(self, side)

    def relocate(self, units: Sequence[NoRetreatUnit], path: Path) -> Self:
        state = self
        for unit in units:
            state = enter(state, unit, path[1:])
        return state

    def passage(self, unit: NoRetreatUnit) -> Passage:
        return move_passage(self, unit)

    def allowance(self, unit: NoRetreatUnit) -> Fraction:
        halvings = unit.out_of_supply + (self.phase_kind is PhaseKind.RESERVE)
        return _halved(unit.counter.move, halvings)

    def reach(self, unit: NoRetreatUnit | str) -> Mapping[str, Fraction]:
        """Where a unit could end a move. One hex that is too dear costs it all it has (R13.1)."""
        mover = self.unit(unit)
        return UnitRoute(self, mover, self.allowance(mover)).costs()

    def path(self, unit: NoRetreatUnit | str, place: str) -> Path | None:
        mover, place = self.unit(unit), self.board.resolve(place)
        route = UnitRoute(self, mover, self.allowance(mover))
        return route.path(place) if place in route else None

    def odds(self, hex: Hex, attackers: Attackers, *, support: Iterable[str] = ()) -> Odds:
        """Return the odds before any card is played, with untried units at nominal strength.

        The only `support` is `shock`, a Shock! marker.
        """
        hex, units = self.board.resolve(hex), self.party(attackers)
        if not units:
            raise IllegalAction("R14.1", "an attack needs a unit")
        for unit in units:
            if refusal := cannot_attack(self, unit, hex):
                raise refusal.error()
        attack = Attack(hex, ids(units), command=self.command_of(units[0]), shock=_shock(support))
        return Battle(self, attack).odds()

    def cards_held(self, seat: str) -> Mapping[str, str]:
        own = [command for command in self.hands if self.seat_for(command) == seat]
        return {str(card): card_text(self, by, card) for by in own for card in self.hand(by)}

    def attack_in_hand(self) -> Iterable[str]:
        return (*self.attack.attackers, self.attack.hex) if self.attack else ()

    def attack_script(
        self, hex: Hex, attackers: Attackers, *, support: Iterable[str] = ()
    ) -> list[Action]:
        """Return the actions that declare an attack, with or without a Shock! marker."""
        attack, *rest = State.attack_script(self, hex, attackers)
        return [attack, *([verbs.SUPPORT(SHOCK)] if _shock(support) else []), *rest]

    def redacted(self, seat: str) -> Self:
        return secrecy.redacted(self, seat)

    def resampled(self, seat: str, rng: Random) -> Self:
        return secrecy.resampled(self, seat, rng)


def _shock(support: Iterable[str]) -> bool:
    return bool([cells.one_of("support", [SHOCK], word) for word in several(support)])


@lru_cache(maxsize=64)
def _halved(points: int, times: int) -> Fraction:
    return Fraction(points, 2**times)
