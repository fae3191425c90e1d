"""Retreats (13.3), through an enemy zone (13.4), and in evasion (9.2.5)."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Self

from attrs import frozen

from hexwar.engine import Roll, facts
from hexwar.grid import Crossings, Hex
from hexwar.mechanics import Bar, Passage, Path, RetreatPolicy, Supply, retreat_paths
from hexwar.pieces import ids, names
from hexwar.procedures import RetreatStack, per_position
from hexwar.rules import Refusal
from hexwar_kasserine.combat.losses import Losses
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import KasserineUnit
from hexwar_kasserine.movement import bans, control, terrain, zones

FULL_RETREAT, EVASION = 2, 3


@frozen
class Retreat(RetreatStack[KasserineFields]):
    """A retreat of `least` to `most` hexes. The `party` is all that the same result drives back.

    Attackers who go two hexes must get `clear_of` the defending hexes (13.3.2).
    """

    rule = "13.3.1"
    overshoots: ClassVar[bool] = True
    may_break_out: ClassVar[bool] = True
    breaks_out: ClassVar[bool] = False

    party: tuple[str, ...]
    least: int
    most: int = FULL_RETREAT
    clear_of: tuple[Hex, ...] = ()

    def passage(self, state: KasserineFields, unit: Any) -> Passage:
        works = state.fortified(state.enemy(unit.side))
        further = [Bar("14.2.5", "no retreat enters an enemy strongpoint", works)]
        if not self.breaks_out:
            further.append(self.exposed(state, unit.side))
        return bans.after_combat(state, unit, "13.3.7", *further)

    def exposed(self, state: KasserineFields, side: str) -> Bar:
        """Return the ban on enemy zones. The `party` opens no way for its own units (13.3.3)."""
        zone = state.zoc(state.enemy(side))
        friends = (u for hex in zone & state.occupied(side) for u in zones.troops(state, hex, side))
        zone -= [unit.hex for unit in friends if unit.id not in self.party]
        return Bar("13.3.5", "that is an empty hex in an enemy zone", zone)

    def ways(self, state: KasserineFields, units: Sequence[Any]) -> Sequence[Path]:
        if any(map(_stuck, units)):
            return ()
        # Of several ways to one hex, the owner chooses only if they can differ in effect.
        sensitive = control.sensitive_hexes(state, units[0].side)
        distinct: dict[Path, Path] = {}
        for path in self.open_to(state, units):
            distinct.setdefault((*(hex for hex in path[1:-1] if hex in sensitive), path[-1]), path)
        return list(distinct.values())

    def open_to(self, state: KasserineFields, units: Sequence[KasserineUnit]) -> list[Path]:
        """The paths that each of some units might take alone, and that have room for all."""
        first, *others = (_best(state, self, unit.id) for unit in units)
        shared = [path for path in first if all(path in paths for paths in others)]
        return [path for path in shared if not state.no_room(path[-1], *units)]

    def trapped(self, state: KasserineFields, units: Sequence[Any]) -> KasserineFields:
        breakout = Breakout(ids(units), self.party, FULL_RETREAT, clear_of=self.clear_of)
        if self.may_break_out and any(breakout.ways(state, [unit]) for unit in units):
            state = state.log("13.4.4", f"{names(units)} tries to retreat through an enemy zone")
            return Losses(ids(units), 1).if_needed(breakout.start(state))
        for unit in units:
            rule = "13.3.9" if _stuck(unit) else "13.3.2"
            state = state.eliminate(unit, rule, "it cannot retreat")
        return state

    def follow(self, state: KasserineFields, path: Path) -> KasserineFields:
        return _fall_back(state, self.units, path, self.rule)

    def why_not(self, state: KasserineFields, place: str) -> Refusal | None:
        units = state.units.each(self.units)
        policy, origin = _Policy(state, self, units), units[0].place
        for ban in (*policy.passages[0].hindrances, policy.exposed):
            if isinstance(ban, Bar) and place in ban.places:
                return Refusal(ban.rule, ban.reason)
        if state.attack_on(place):
            return Refusal("13.3.6" if self.overshoots else "9.2.5", f"{place} is under attack")
        if not self.least <= state.board.grid.distance(origin, place) <= self.most:
            return Refusal("13.3.1", f"{place} is not at the length of this retreat")
        if place in policy.too_near and state.board.grid.distance(origin, place) > 1:
            return Refusal("13.3.2", f"{place} is not two hexes from the defending hex")
        if state.no_room(place, *units):
            return Refusal("13.3.4", f"{place} would be overstacked")
        for unit in units:
            rank, best = _Policy(state, self, [unit]).rank, _best(state, self, unit.id)
            if best and rank((origin, place)) > rank(best[0]):
                return Refusal("13.3.8", f"{unit.id} must retreat toward supply, since it can")
        return Refusal("13.3.7", f"no open way leads to {place}")


@frozen
class Evading(Retreat):
    """The three hexes of an evasion, which never passes through an empty hex in an enemy zone."""

    rule = "9.2.4"
    overshoots = False
    may_break_out = False

    @classmethod
    def of(cls, units: Iterable[KasserineUnit]) -> Self:
        """The evasion of a stack."""
        party = ids(units)
        return cls(party, party, EVASION, EVASION)


@frozen
class Breakout(Retreat):
    """Vehicles that have no other way retreat through one hex of an enemy zone, and roll."""

    rule = "13.4.4"
    may_break_out = False
    breaks_out = True

    def ways(self, state: KasserineFields, units: Sequence[Any]) -> Sequence[Path]:
        able = all(unit.counter.motorized for unit in units)  # 13.4.2
        return super().ways(state, units) if able else ()

    def open_to(self, state: KasserineFields, units: Sequence[KasserineUnit]) -> list[Path]:
        # 13.4.7: the stack stays together even where each unit alone would go another way.
        return super().open_to(state, units) or _best(state, self, *ids(units))

    def may_split(self, state: KasserineFields) -> bool:
        return False  # 13.4.7

    def follow(self, state: KasserineFields, path: Path) -> KasserineFields:
        return state.push(BreakoutRoll(self.units, path))


@frozen
class BreakoutRoll(Roll[KasserineFields]):
    """One roll on the retreat table for the whole group (13.4.3)."""

    rule = "13.4.5"
    prompt = "roll to retreat through the enemy's zone"

    units: tuple[str, ...]
    path: tuple[Hex, ...]

    def upshot(self, state: KasserineFields, outcome: str) -> str:
        return state.game.charts.retreat.rolled(int(outcome), "result")

    def rolled(self, state: KasserineFields, roll: int) -> KasserineFields:
        if self.upshot(state, str(roll)) == "pass":
            return _fall_back(state, self.units, self.path, "13.4.6")
        for id in self.units:
            state = state.eliminate(id, self.rule, "it fails to break out")
        return state


class _Policy(RetreatPolicy):
    def __init__(
        self, state: KasserineFields, step: Retreat, units: Sequence[KasserineUnit]
    ) -> None:
        self.state, self.step, self.units = state, step, units
        self.passages = [step.passage(state, unit) for unit in units]
        self.climbs = Crossings(state.board.grid)
        for unit in units:
            if not unit.counter.motorized:  # 7.3.5
                self.climbs |= terrain.climbs(state, unit.counter.gait)
        self.too_near = state.board.grid.set(step.clear_of).within(1)
        self.exposed = step.exposed(state, units[0].side)
        self.lines = [supply.combat_lines(state, u) for u in units if not supply.exempt(state, u)]

    def onward(self, path: Path) -> Iterable[str]:
        state, here, taken = self.state, path[-1], len(path) - 1
        pushed_on = self.step.overshoots and state.attack_on(here) is not None  # 13.3.6
        if taken >= self.step.most + pushed_on:
            return ()
        if taken and (path[-2], here) in self.climbs:
            return ()
        breaking_out = self.step.breaks_out and not taken
        first, *others = (passage.exits(here) for passage in self.passages)
        return [
            hex
            for hex in first
            if all(hex in exits for exits in others)
            and (hex in self.exposed.places) == breaking_out
            and state.board.grid.distance(path[0], hex) >= min(taken + 1, self.step.most)
        ]

    def may_end(self, path: Path) -> bool:
        state, end = self.state, path[-1]
        if len(path) <= self.step.least or state.attack_on(end):
            return False
        if len(path) > FULL_RETREAT and end in self.too_near:  # 13.3.2
            return False
        return not state.no_room(end, *self.units)

    def rank(self, path: Path) -> tuple[int, ...]:
        return (max((_detour(lines, path) for lines in self.lines), default=0),)


@per_position
def _best(state: KasserineFields, step: Retreat, *units: str) -> list[Path]:
    """The paths that the priorities leave to some units that stay together."""
    group = state.units.each(units)
    return retreat_paths(group[0].place, _Policy(state, step, group))


def _detour(lines: Supply, path: Path) -> int:
    """13.3.8: 0 if a path ends nearer to a source, 1 if no farther from it, and otherwise 2."""
    before, after = (supply.route_length(lines, hex) for hex in (path[0], path[-1]))
    if path[-1] not in lines or after is None or (before is not None and after > before):
        return 2
    return int(after == before)


def _stuck(unit: KasserineUnit) -> bool:
    return unit.deployed and unit.counter.towed


def _fall_back(
    state: KasserineFields, party: Sequence[str], path: Path, rule: str
) -> KasserineFields:
    fact = facts.retreat(state.units.each(party), path)
    state = state.log(rule, f"{', '.join(party)} retreats to {path[-1]}", fact)
    return state.update(*party, deployed=False).relocate(state.units.each(party), path)  # 13.3.9
