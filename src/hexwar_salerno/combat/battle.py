"""One attack, and its strengths (8.4, 9.1, 9.8)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Self

from attrs import evolve, frozen

from hexwar import procedures
from hexwar.combat import Odds, Stage, Term
from hexwar.values import FrozenMap
from hexwar_salerno.combat.support import fire_of
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import Effect
from hexwar_salerno.model.units import GERMAN, Kind, Order, SalernoUnit

ASSUMED_GARRISON = 2
"""What a garrison counts for in an automatic DS (19.3)."""


class Occasion(StrEnum):
    """When an attack is made."""

    REGULAR = "regular"
    BREAKTHROUGH = "breakthrough"
    OVERRUN = "automatic DS"


@frozen(slots=False, kw_only=True)
class Attack(procedures.Attack):
    """An attack as declared so far. `aside` holds the defenders beyond the stacking limit.

    `follow_up` begins whatever the attackers may do once they have cleared the hex.
    """

    occasion: Occasion = Occasion.REGULAR
    main_force: tuple[str, ...] = ()
    support: tuple[str, ...] = ()
    defensive_air: str = ""
    aside: tuple[str, ...] = ()
    garrisons: FrozenMap[str, int] = FrozenMap()
    follow_up: Callable[[SalernoFields, "Attack", Effect], SalernoFields] | None = None

    def attached(self, unit: SalernoUnit) -> Self:
        """Return the attack with one more unit in its main assault force (8.4.3)."""
        return self.replace(main_force=(*self.main_force, unit.id))

    def supported(self, name: str) -> Self:
        """Return the attack with one more marker or artillery unit in support (9.2)."""
        return self.replace(support=(*self.support, name))


def aftermath(state: SalernoFields, attack: Attack, effect: Effect) -> SalernoFields:
    """14.1: the attackers go on only if the hex is empty. 12.4: it matters not how it emptied."""
    if attack.follow_up and effect.advance and not state.units.at(attack.hex):
        return attack.follow_up(state, attack, effect)
    return state


def formations(attackers: Sequence[SalernoUnit]) -> dict[str, tuple[str, ...]]:
    """The units of each formation. None of them leads an attack better than all of them do."""
    found: dict[str, tuple[str, ...]] = {}
    for unit in attackers:
        name = unit.counter.formation or unit.id
        found[name] = (*found.get(name, ()), unit.id)
    return found


def main_forces(attackers: Sequence[SalernoUnit]) -> dict[str, tuple[str, ...]]:
    """8.4.1: each formation and each single unit that could be named, with its units."""
    whole = formations(attackers)
    return whole | {id: (id,) for ids in whole.values() if len(ids) > 1 for id in ids}


def attachable(state: SalernoFields, attack: Attack) -> list[SalernoUnit]:
    """8.4.3: the attackers of which one may join the main assault force."""
    places = [state.units[id].place for id in attack.main_force]
    return [
        unit
        for unit in state.units.each(attack.attackers)
        if unit.id not in attack.main_force
        and unit.place in places
        and (unit.side == GERMAN or unit.counter.silhouette or unit.counter.stacking <= 1)
    ]


def line_ups(state: SalernoFields, attack: Attack) -> Iterator[tuple[str, Attack]]:
    """The attack as it is, and then with each unit that could attach, after that unit's id."""
    yield "", attack
    for unit in attachable(state, attack):
        yield unit.id, attack.attached(unit)


def defending(state: SalernoFields, attack: Attack) -> list[SalernoUnit]:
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


class Battle(procedures.Battle[SalernoFields, SalernoUnit]):
    """One combat: the `attackers`, their `main_force`, and the `defenders` of a `hex`.

    `fires` holds the kinds of the attack's support. A `rough` hex is no tank country (9.3.3).
    """

    def __init__(self, state: SalernoFields, attack: Attack) -> None:
        attackers = state.units.each(attack.attackers)
        super().__init__(state, attack.hex, attackers, contributing(defending(state, attack)))
        self.attack = attack
        self.main_force = [unit for unit in attackers if unit.id in attack.main_force]
        self.fires = [fire_of(state, name) for name in attack.support]
        self.rough = attack.hex in state.board.rough

    def strengths(self) -> Iterable[Term]:
        yield from map(self._attack_term, self.attackers)
        yield from map(self._defense_term, self.defenders)
        yield from self._beachhead_cover()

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
        return Term(Stage.ATTACK, rule, f"{unit.id}, halved: {cause}", half(strength))

    def _defense_term(self, unit: SalernoUnit) -> Term:
        rule, strength, cover = "8.3", unit.values.defense, ""
        if unit.kind is Kind.GARRISON:
            unrolled = ASSUMED_GARRISON if self.attack.occasion is Occasion.OVERRUN else 0
            rule, strength = "19.3", self.attack.garrisons.get(unit.id, unrolled)
        elif self.rough and not (unit.counter.silhouette or unit.counter.asu):
            cover = "terrain"
        elif all(self.crosses(attacker, "river") for attacker in self.attackers):
            cover = "a river"
        if unit.order is Order.DISRUPTED:
            if cover:
                return Term(Stage.DEFENSE, "9.1", f"{unit.id}, disrupted behind {cover}", strength)
            return Term(Stage.DEFENSE, "13.2.1", f"{unit.id}, halved: disrupted", half(strength))
        if cover:
            return Term(Stage.DEFENSE, "9.8", f"{unit.id}, doubled by {cover}", 2 * strength)
        return Term(Stage.DEFENSE, rule, unit.id, strength)

    def _beachhead_cover(self) -> Iterator[Term]:
        """18.1.4: units that touch both a beachhead and an attacker lend it half their strength."""
        if not any(unit.counter.beachhead for unit in self.defenders):
            return
        board = self.state.board
        flanks = board.grid.set(unit.hex for unit in self.attackers).adjacent()
        for hex in flanks & board.neighbours(self.hex):
            for unit in self.state.units.at(hex):
                friend = unit.side == self.defenders[0].side and unit.kind is not Kind.BEACHHEAD
                if friend and unit.good_order and (lent := unit.values.defense // 2):
                    yield Term(Stage.DEFENSE, "18.1.4", f"{unit.id}, beside the beachhead", lent)


def half(strength: int) -> int:
    """Return half a strength, rounded up."""
    return (strength + 1) // 2


def expected_odds(state: SalernoFields, attack: Attack) -> Odds:
    """The odds with any garrison at its strongest, which is no reason to refuse the attack."""
    odds = Battle(state, attack).odds()
    if garrisons := [unit.id for unit in state.units.at(attack.hex) if unit.kind is Kind.GARRISON]:
        assumed = FrozenMap(dict.fromkeys(garrisons, ASSUMED_GARRISON))
        return evolve(Battle(state, attack.replace(garrisons=assumed)).odds(), refusal=odds.refusal)
    return odds
