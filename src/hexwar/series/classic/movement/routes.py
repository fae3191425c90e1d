"""Where a unit can go: the enemy, its zones, full hexes and the ways off the map."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from hexwar.board import CostGraph
from hexwar.engine import PhaseKind
from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Close, Hindrance, Passage, Path, Stop, Toll
from hexwar.procedures import Route
from hexwar.rules import Refusal
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.settings import Zones, scaled
from hexwar.series.classic.model.terrain import Mover
from hexwar.series.classic.model.units import EXITED, ClassicUnit
from hexwar.series.classic.movement import zones
from hexwar.values import map_cache

if TYPE_CHECKING:
    from hexwar.series.classic.game import ClassicGame

_EXIT_COST = 1


def terrain_costs(state: Fields, unit_class: str) -> CostGraph:
    """Return what each step on the empty map costs a class in this turn's weather."""
    return state.game.costs(state.board, Mover(unit_class, state.conditions.roads))


def allowance(state: Fields, unit: ClassicUnit) -> int:
    """Return a unit's movement points, after the weather, its supply and the phase."""
    settings, points = state.game.settings, unit.movement
    rounding = settings.movement.fractions
    if state.weather:
        points = scaled(points, state.conditions.movement, rounding)
    if not unit.supplied:
        points = scaled(points, settings.supply.movement, rounding)
    if settings.sequence.second_allowance != 1 and state.phase_kind is PhaseKind.MOTORIZED:
        points = scaled(points, settings.sequence.second_allowance, rounding)
    return points


def passage(state: Fields, unit: ClassicUnit) -> Passage:
    """Return a unit's terrain costs, with the enemy, its zones and any friends laid over them."""
    settings, side = state.game.settings, unit.side
    plain = _past_the_enemy(
        state.game,
        terrain_costs(state, unit.counter.unit_class),
        state.occupied(state.enemy(side)),
        zones.hostile_zone(state, side, "movement", unit.id),
    )
    if settings.movement.through_friends and not settings.zones.bonds:
        return plain
    others = zones.bond_hindrances(state, side)
    if not settings.movement.through_friends:
        rule = settings.movement.cite("through_friends")
        friends = zones.friendly_hexes(state, side, unit.id)
        others = (*others, Stop(rule, "no unit passes through a friend", friends))
    return Passage.shared(plain.costs, *plain.hindrances, *others, rule=plain.rule)


@map_cache(16)
def _past_the_enemy(game: "ClassicGame", costs: CostGraph, held: HexSet, zone: HexSet) -> Passage:
    return Passage(costs, *_hindrances(game, held, zone), rule=game.settings.movement.cite())


@map_cache(4)
def _hindrances(game: "ClassicGame", held: HexSet, zone: HexSet) -> tuple[Hindrance, ...]:
    enemy = Bar(game.settings.movement.cite(), "the enemy holds that hex", held)
    return (enemy, *_effects(zone, game.settings.zones))


def _effects(zone: HexSet, rules: Zones) -> Iterator[Hindrance]:
    crossings = zone.grid.crossings
    if rules.kind in ("stop", "lock"):
        yield Stop(rules.cite("kind"), "an enemy zone ends the move", zone)
    if rules.kind == "lock":
        yield Close(rules.cite("kind"), "no unit may leave an enemy zone", crossings.out_of(zone))
    if cost := int(rules.kind == "cost") if rules.enter_cost is None else rules.enter_cost:
        yield Toll(rules.cite("enter_cost"), "entering an enemy zone", cost, entering=zone)
    if cost := rules.leave_cost:
        yield Toll(rules.cite("leave_cost"), "leaving an enemy zone", cost, leaving=zone)
    if not rules.zone_to_zone:
        reason = "no unit may go straight from one enemy zone to another"
        yield Close(rules.cite("zone_to_zone"), reason, crossings.out_of(zone).into(zone))
    elif cost := rules.zone_to_zone_cost:
        reason = "going from one enemy zone to another"
        steps = crossings.out_of(zone).into(zone)
        yield Toll(rules.cite("zone_to_zone_cost"), reason, cost, steps=steps)


class ClassicRoute(Route):
    """A move that may pass through full hexes but not end in one, and may leave by an exit."""

    def __init__(
        self, state: Fields, unit: ClassicUnit, left: Fraction | int, *, begun: bool = False
    ) -> None:
        self.state, self.unit = state, unit
        one_hex = state.game.settings.movement.one_hex and not begun and left > 0
        super().__init__(state.passage(unit), unit.place, left, one_hex=one_hex)

    def places(self) -> Iterable[str]:
        state, places = self.state, self.reach.ends()
        self._next = super().steps()
        for place in self._next:
            places[place] = None
        for place in state.game.stacking.full(state.units, places, self.unit):
            del places[place]
        self._way_out = self._nearest_exit() if state.rules.victory.exits else ()
        return [*places, EXITED] if self._way_out else places

    def is_full(self, place: str) -> bool:
        """Return whether the unit may not end its move in a place."""
        return bool(self.state.units.at(place) and self.state.no_room(place, self.unit))

    def steps(self) -> list[str]:
        steps = [p for p in self._next if p in self._places or self._leads_on(p)]
        return [*steps, EXITED] if self._way_out == (self.origin, EXITED) else steps

    def _leads_on(self, full: str) -> bool:
        """Return whether a unit that steps into a full hex can go on to one that has room."""
        if self.passage.stops(full):
            return False
        onward = self.passage
        if self.state.settings.zones.bonds:  # One may close behind the unit.
            onward = self.state.put(full, self.unit).passage(self.unit)
        elif self._places.keys() & onward.second_steps(self.origin, full, self.allowance):
            return True
        left = self.allowance - self.cost((self.origin, full))
        if not all(map(self.is_full, onward.exits(full, left))):
            return True
        if left >= _EXIT_COST and full in self._exits():
            return True
        reach = onward.reach(full, left)
        return not all(map(self.is_full, reach)) or any(
            hex in reach and reach[hex] + _EXIT_COST <= left and not onward.stops(hex)
            for hex in self._exits()
        )

    def _exits(self) -> list[str]:
        """Return the unit's exit hexes. It cannot leave the map from an enemy zone."""
        state, side = self.state, self.unit.side
        ways = [way.hexes for way in state.rules.victory.exits if way.side == side]
        return [hex for way in ways for hex in state.area(way) - state.zoc(state.enemy(side))]

    def _nearest_exit(self) -> Path:
        if not (exits := self._exits()) or self.allowance < _EXIT_COST:
            return ()
        if self.origin in exits:
            return (self.origin, EXITED)
        near = self.reach.within(self.allowance - _EXIT_COST)
        hex = next((hex for hex in near if hex in exits and not self.passage.stops(hex)), None)
        return (*near.path(hex), EXITED) if hex else ()

    def path(self, place: str) -> Path:
        return self._way_out if place == EXITED else super().path(place)

    def cost(self, path: Path) -> Fraction:
        return super().cost(path[:-1]) + _EXIT_COST if path[-1] == EXITED else super().cost(path)

    def refusal(self, place: str) -> Refusal:
        if place == EXITED:
            reason = "a unit leaves by an exit hex outside enemy zones, for 1 movement point"
            return Refusal(self.state.rules.victory.cite("exits"), reason)
        passed = place in self.reach or place in self._next
        crowded = passed and self.state.no_room(place, self.unit)
        return crowded or super().refusal(place)

    def step_refusal(self, place: str) -> Refusal | None:
        return self.refusal(place) if place == EXITED else super().step_refusal(place)
