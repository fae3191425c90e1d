"""One attack, and its strengths (8.4, 9.1, 9.8)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.combat import Odds, Stage, Term, modifier_terms
from hexwar.grid import Hex
from hexwar.values import FrozenMap
from hexwar_salerno.units import GERMAN, Kind, Order, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState

ASSUMED_GARRISON = 2
"""What a garrison counts for in an automatic DS (19.3)."""


class Occasion(StrEnum):
    """When an attack is made."""

    REGULAR = "regular"
    BREAKTHROUGH = "breakthrough"
    OVERRUN = "automatic DS"


@frozen
class Attack:
    """An attack as declared so far. `aside` holds the defenders beyond the stacking limit."""

    hex: Hex
    occasion: Occasion = Occasion.REGULAR
    attackers: tuple[str, ...] = ()
    main_force: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    defensive_air: str = ""
    aside: tuple[str, ...] = ()
    garrisons: FrozenMap[str, int] = FrozenMap()


def main_forces(attackers: Sequence[SalernoUnit]) -> dict[str, tuple[str, ...]]:
    """8.4.1: each formation and each single unit that could be named, with its units."""
    formations: dict[str, tuple[str, ...]] = {}
    for unit in attackers:
        name = unit.counter.formation or unit.id
        formations[name] = (*formations.get(name, ()), unit.id)
    singles = {id: (id,) for ids in formations.values() if len(ids) > 1 for id in ids}
    return formations | singles


def attachable(state: SalernoState, attack: Attack) -> list[SalernoUnit]:
    """8.4.3: the attackers of which one may join the main assault force."""
    places = [state.units[id].place for id in attack.main_force]
    return [
        unit
        for unit in state.units.each(attack.attackers)
        if unit.id not in attack.main_force
        and unit.place in places
        and (unit.side == GERMAN or unit.counter.silhouette or unit.counter.stacking <= 1)
    ]


def line_ups(state: SalernoState, attack: Attack) -> Iterator[Attack]:
    """The attack with each main assault force that it could have, the largest first."""
    forces = main_forces(state.units.each(attack.attackers)).values()
    for force in sorted(forces, key=len, reverse=True):
        plain = evolve(attack, main_force=force)
        yield plain
        for unit in attachable(state, plain):
            yield evolve(plain, main_force=(*force, unit.id))


def defending(state: SalernoState, attack: Attack) -> list[SalernoUnit]:
    """The units that a result can touch: not those that have retreated here (12.5, 15.3)."""
    counts_again = attack.occasion is not Occasion.REGULAR
    return [
        unit
        for unit in state.units.at(attack.hex)
        if (counts_again or not unit.retreated) and unit.id not in attack.aside
    ]


def contributing(units: Sequence[SalernoUnit]) -> list[SalernoUnit]:
    """The defenders that lend strength. Artillery does so only alone, and only one unit (8.4.6)."""
    steady = [unit for unit in units if not unit.routed]
    if all(unit.counter.asu for unit in units):
        return sorted(steady, key=lambda unit: not unit.good_order)[:1]
    return [unit for unit in steady if not unit.counter.asu]


class Battle:
    """What a modifier reads: the `attackers`, their `main_force` and the `defenders` of a `hex`."""

    def __init__(self, state: SalernoState, attack: Attack) -> None:
        self.state = state
        self.attack = attack
        self.hex = attack.hex
        self.attackers = state.units.each(attack.attackers)
        self.main_force = state.units.each(attack.main_force)
        self.defenders = contributing(defending(state, attack))

    @property
    def side(self) -> str:
        """The attacking side."""
        return self.attackers[0].side

    def crosses(self, unit: SalernoUnit, feature: str) -> bool:
        """Whether a unit attacks over a hexside with this feature."""
        return feature in self.state.board.features(unit.place, self.hex)

    def odds(self) -> Odds:
        """The odds, with every term."""
        game = self.state.game
        terms = [
            *map(self._attack_term, self.attackers),
            *map(self._defense_term, self.defenders),
            *self._beachhead_cover(),
            *modifier_terms(game.modifiers, self),
        ]
        return game.tables[0].odds(terms)[0]

    def _attack_term(self, unit: SalernoUnit) -> Term:
        strength = unit.values.attack
        if unit.id not in self.attack.main_force:
            rule, cause = "8.4.1", "outside the main assault force"
        elif self.crosses(unit, "mountain"):
            rule, cause = "9.8", "over a mountain"
        elif unit.counter.vehicle and self.crosses(unit, "river"):
            rule, cause = "9.8", "vehicles over a river"
        elif unit.half_effective:
            rule, cause = "5.7", "half effective"
        elif not unit.supplied:
            rule, cause = "16.4", "out of supply"
        else:
            return Term(Stage.ATTACK, "8.3", unit.id, strength)
        return Term(Stage.ATTACK, rule, f"{unit.id}, halved: {cause}", _half(strength))

    def _defense_term(self, unit: SalernoUnit) -> Term:
        rule, strength, cover = "8.3", unit.values.defense, ""
        if unit.kind is Kind.GARRISON:
            unrolled = ASSUMED_GARRISON if self.attack.occasion is Occasion.OVERRUN else 0
            rule, strength = "19.3", self.attack.garrisons.get(unit.id, unrolled)
        elif self.hex in self.state.board.rough and not (
            unit.counter.silhouette or unit.counter.asu
        ):
            cover = "terrain"
        elif all(self.crosses(attacker, "river") for attacker in self.attackers):
            cover = "a river"
        if unit.order is Order.DISRUPTED:
            if cover:
                return Term(Stage.DEFENSE, "9.1", f"{unit.id}, disrupted behind {cover}", strength)
            return Term(Stage.DEFENSE, "13.2.1", f"{unit.id}, halved: disrupted", _half(strength))
        if cover:
            return Term(Stage.DEFENSE, "9.8", f"{unit.id}, doubled by {cover}", 2 * strength)
        return Term(Stage.DEFENSE, rule, unit.id, strength)

    def _beachhead_cover(self) -> Iterator[Term]:
        """18.1.4: units that touch both a beachhead and an attacker lend it half their strength."""
        if not any(unit.kind is Kind.BEACHHEAD for unit in self.defenders):
            return
        board = self.state.board
        flanks = board.grid.set(unit.hex for unit in self.attackers).adjacent()
        for hex in flanks & board.neighbours(self.hex):
            for unit in self.state.units.at(hex):
                friend = unit.side == self.defenders[0].side and unit.kind is not Kind.BEACHHEAD
                if friend and unit.good_order and (half := unit.values.defense // 2):
                    yield Term(Stage.DEFENSE, "18.1.4", f"{unit.id}, beside the beachhead", half)


def _half(strength: int) -> int:
    return (strength + 1) // 2
