"""A game of Decision at Kasserine in progress."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Self, cast

from attrs import frozen

from hexwar.combat import Odds
from hexwar.engine import Action, verbs
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage, Path, Supply
from hexwar.procedures import Route
from hexwar.series.declared import DeclaredAttack
from hexwar_kasserine.combat import artillery, eligibility, proposal
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.logistics.replacements import ScheduleReturn
from hexwar_kasserine.model.charts import ASSAULT
from hexwar_kasserine.model.places import out_of_bounds
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import AXIS, KasserineUnit, Kind
from hexwar_kasserine.movement import control, routes, zones
from hexwar_kasserine.movement.control import CONTROL
from hexwar_kasserine.special import secrecy, victory

Attackers = KasserineUnit | str | Iterable[KasserineUnit | str]


@frozen(slots=False, kw_only=True, repr=False)
class KasserineState(KasserineFields):
    """One moment of a game of Decision at Kasserine, with its markers as fields."""

    def controlled(self, side: str) -> HexSet:
        """The victory places and supply sources that a side holds (3.1.1)."""
        return CONTROL.held(self, self.game.checked_side(side))

    def score(self) -> Mapping[str, int]:
        """How many victory places the Axis holds."""
        return {AXIS: victory.points(self)}

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return victory.objectives(self, self.game.checked_side(side))

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        return self.by_hex(
            *((side.title(), [hex]) for hex, side in self.control.items()),
            ("building", self.works),
            *self.series_markers(),
            ("artillery", self.fire.values()),
            ("interdiction", [unit.mission for unit in self.units if unit.mission]),
        )

    def occupied(self, side: str) -> HexSet:
        """The hexes that hold a side's combat units."""
        return zones.front(self, self.game.checked_side(side)).held

    def playing_area(self) -> HexSet:
        return ~out_of_bounds(self.board, self.area)

    def zoc(self, side: str) -> HexSet:
        return zones.zone(self, self.game.checked_side(side))

    def supply(self, side: str) -> Supply:
        """Where a side's units could trace supply. French lines are shorter (16.5.4)."""
        return supply.trace(self, self.game.checked_side(side))

    def in_supply(self, unit: KasserineUnit | str) -> bool:
        return supply.in_supply(self, self.unit(unit))

    def passage(self, unit: KasserineUnit) -> Passage:
        return routes.passage(self, unit)

    def allowance(self, unit: KasserineUnit) -> Fraction | int:
        return routes.allowance(self, unit)

    def reach(self, unit: KasserineUnit | str) -> Mapping[str, Fraction]:
        """Where a unit could end a move. A one-hex move or an infiltration costs all it has."""
        return self._route(self.unit(unit)) or {}

    def path(self, unit: KasserineUnit | str, place: str) -> Path | None:
        route, target = self._route(self.unit(unit)), self.board.resolve(place)
        return route.path(target) if route and target in route else None

    def odds(
        self,
        hex: Hex,
        attackers: Attackers,
        *,
        table: str = ASSAULT,
        also: Iterable[Hex] = (),
        support: Iterable[str] = (),
        defense_support: Iterable[str] = (),
    ) -> Odds:
        """Return the odds on a `table`, with no face-down marker, and untried units at 1.

        `also` names further defending hexes. Each side's support names its guns and aircraft, and
        the attacker's also the bonuses `rommel`, `tiger` and `mountain`.
        """
        units = self.party(attackers)
        return proposal.proposed(self, hex, also, units, table, support, defense_support).odds()

    def declared_odds(self, attack: DeclaredAttack) -> Odds:
        hex, *also = attack.hexes
        attackers = self.survivors(attack.attackers)
        return self.odds(hex, attackers, table=attack.table or ASSAULT, also=also)

    def attack_in_hand(self) -> Iterable[str]:
        return (*self.combat.attack.attackers, *self.combat.attack.hexes)

    def attack_script(
        self, hex: Hex, attackers: Attackers, *, table: str = ASSAULT, also: Iterable[Hex] = ()
    ) -> list[Action]:
        """Return the actions that declare an attack. Support is given in the combat phase."""
        battle = proposal.proposed(self, hex, also, self.party(attackers), table)
        attack = battle.combat.attack
        declared = [*map(verbs.ATTACK, attack.hexes), *map(verbs.ADD, attack.attackers)]
        return [*declared, verbs.DONE(), verbs.CHOOSE(table)]

    def relocate(self, units: Sequence[KasserineUnit], path: Path) -> Self:
        state: KasserineFields = self
        for unit in units:
            state = control.enter(state, unit, path)
        return cast(Self, state)

    def remove(self, unit: KasserineUnit | str, box: str) -> Self:
        old = self.unit(unit)
        return KasserineFields.remove(self.lift_fire(old.id).stop_work(old), old, box)

    def eliminate(self, unit: KasserineUnit | str, rule: str, cause: str) -> Self:
        lost = self.unit(unit)
        state = KasserineFields.eliminate(self, lost, rule, cause)
        return state.push(ScheduleReturn(lost.id)) if lost.counter.kind is Kind.HQ else state

    def redacted(self, seat: str) -> Self:
        return cast(Self, secrecy.redacted(self, seat))

    def resampled(self, seat: str, rng: Random) -> Self:
        return cast(Self, secrecy.resampled(self, seat, rng))

    def faults(self) -> Iterable[str]:
        out_of_bounds(self.board, self.area)  # Raises if the area's corners are no hex numbers.
        faults = list(KasserineFields.faults(self)) + unknown_names(
            ("victory plan", filter(None, [self.plan]), self.rules.plans),
            ("table", [attack.table for attack in self.attacks], ("", *eligibility.KINDS)),
        )
        return faults or self._impossibilities()

    def _impossibilities(self) -> Iterable[str]:
        for unit in self.units:
            if unit.deployed and not unit.counter.deploys:
                yield f"{unit.id} has no deployed mode"
            if unit.hex and unit.counter.kind is Kind.AIR:
                yield f"{unit.id} is an air unit, which stays in a box"
        if not all(attack.hexes for attack in self.attacks):
            yield "a declared attack needs a defending hex"
        for id, hex in self.fire.items():
            gun = self.unit(id)
            if artillery.silent(gun, next_turn=True) or not artillery.in_range(self, gun, hex):
                yield f"{id} cannot have its marker on {hex}"
        for hex, id in self.works.items():
            if self.unit(id).hex != hex:
                yield f"{id} is not in {hex}, where it builds"

    def _route(self, unit: KasserineUnit) -> Route | None:
        return None if routes.pinned(self, unit) else routes.route(self, unit, self.allowance(unit))
