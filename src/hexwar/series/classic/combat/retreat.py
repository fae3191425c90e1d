"""Retreats: through zones or not, and over the friends that stand in the way."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from attrs import field, frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import SELECT
from hexwar.mechanics import Bar, Passage, Path
from hexwar.procedures import IfNeeded, RetreatStack, lose_step
from hexwar.rules import Refusal
from hexwar.series.classic.combat.losses import step_losses
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.series.classic.movement import zones
from hexwar.series.classic.movement.routes import terrain_costs
from hexwar.values import FrozenMap


@frozen
class Retreat(RetreatStack[Fields]):
    """A retreat of `length` hexes straight away, or the step aside of a `displaced` unit."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    displaced: bool = field(default=False, kw_only=True)

    def passage(self, state: Fields, unit: ClassicUnit) -> Passage:
        rules, side = state.settings.retreat, unit.side
        bars = [Bar(self.rule, "the enemy holds that hex", state.occupied(state.enemy(side)))]
        if rules.zones == "barred" or self.displaced:
            zone = zones.hostile_zone(state, side, "retreat")
            bars.append(Bar(rules.cite("zones"), "no retreat enters an enemy zone", zone))
        costs = terrain_costs(state, unit.counter.unit_class)
        return Passage.shared(costs, *bars, *zones.bond_hindrances(state, side), rule=self.rule)

    def ways(self, state: Fields, units: Sequence[ClassicUnit]) -> Sequence[Path]:
        first, *others = [self._best(state, unit) for unit in units]
        if not others:
            return first
        shared = [path for path in first if all(path in theirs for theirs in others)]
        return [path for path in shared if not state.no_room(path[-1], *units)]

    def _best(self, state: Fields, unit: ClassicUnit) -> list[Path]:
        """Return a unit's paths that end clear of zones if any do, and then enter the fewest.

        It displaces a friend only if it has no other way.
        """
        grid, passage, origin = state.board.grid, self.passage(state, unit), unit.place
        paths: list[Path] = [(origin,)]
        for distance in range(1, self.length + 1):
            paths = [
                (*path, hex)
                for path in paths
                for hex in passage.exits(path[-1])
                if grid.distance(origin, hex) == distance
            ]
        free = [path for path in paths if not state.no_room(path[-1], unit)]
        if not free and state.settings.retreat.displace and not self.displaced:
            free = [path for path in paths if _can_make_room(state, unit, path[-1])]
        if len(free) < 2:
            return free
        exposed = state.zoc(state.enemy(unit.side)) - state.occupied(unit.side)
        ranks = [(path[-1] in exposed, self._toll(state, unit, path)) for path in free]
        best = min(ranks)
        return [path for path, rank in zip(free, ranks, strict=True) if rank == best]

    def _toll(self, state: Fields, unit: ClassicUnit, path: Path) -> int:
        """Return the steps that a unit loses to the zones on a path."""
        if state.settings.retreat.zones != "lose a step":
            return 0
        return len(zones.hostile_zone(state, unit.side, "retreat") & path[1:])

    def why_not(self, state: Fields, place: str) -> Refusal | None:
        units = state.units.each(self.units)
        if (
            place not in state.board.grid
            or state.board.grid.distance(units[0].place, place) != self.length
        ):
            return Refusal(self.rule, f"the retreat must end at a distance of {self.length}")
        refusals = (self.passage(state, unit).refusal(unit.place, place) for unit in units)
        barred = next(filter(None, refusals), None) if self.length == 1 else None
        return barred or state.no_room(place, *units)

    def trapped(self, state: Fields, units: Sequence[ClassicUnit]) -> Fields:
        rules = state.settings.retreat
        for unit in units:
            if rules.trapped == "lose a step":
                state = lose_step(state, unit, rules.cite("trapped"))
            else:
                state = state.eliminate(unit, rules.cite("trapped"), "it cannot retreat")
        return state

    def follow(self, state: Fields, path: Path) -> Fields:
        rules, units = state.settings.retreat, state.units.each(self.units)
        toll = self._toll(state, units[0], path)
        if state.no_room(path[-1], *units):
            state = state.push(IfNeeded(Displace(units[0].id, rule=rules.cite("displace"))))
        if state.settings.advance.along_retreat and not self.displaced:
            state = state.replace(retreats=(*state.retreats, path))
        losses = [step_losses((id,), toll, rules.cite("zones")) for id in self.units if toll]
        return super().follow(state, path).push(*losses)

    def player(self, state: Fields) -> str:
        side = state.unit(self.units[0]).side
        return state.enemy(side) if state.settings.retreat.chosen_by == "enemy" else side


def _making_way(state: Fields, unit: ClassicUnit) -> list[ClassicUnit]:
    """Return the friends in a unit's hex that could each make room for it by stepping aside."""
    stack = state.units.at(unit.place)
    aside = Retreat((), displaced=True, rule="")
    return [
        friend
        for friend in stack
        if friend is not unit
        and not state.game.stacking.refusal([other for other in stack if other is not friend])
        and aside.ways(state, [friend])
    ]


def _can_make_room(state: Fields, unit: ClassicUnit, hex: str) -> bool:
    arrived = state.put(hex, unit)
    return bool(_making_way(arrived, arrived.unit(unit)))


@frozen
class Displace(Decision[Fields]):
    """`select UNIT` for the friend that makes room for a `unit` that has retreated."""

    rule: str = field(kw_only=True)  # type: ignore[misc]
    prompt: ClassVar[str] = "choose a unit to be displaced"
    role = Role.COMBAT
    labels = FrozenMap({"select": "Displace {}"})

    unit: str

    def if_needed(self, state: Fields) -> Fields:
        """Push this step, unless the unit has been lost on its way."""
        return state.push(self) if state.unit(self.unit).hex else state

    def player(self, state: Fields) -> str:
        return state.owner(self.unit)

    def offers(self, state: Fields) -> Iterable[Offer]:
        yield SELECT.units(state, _making_way(state, state.unit(self.unit)), self._displace)

    def _displace(self, state: Fields, friend: ClassicUnit) -> Fields:
        return state.push(Retreat((friend.id,), displaced=True, rule=self.rule))
