"""Artillery, air and naval support, and the coordination rolls (9.3, 10.0)."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, Step
from hexwar.grid import HexSet
from hexwar.rules import Refusal
from hexwar.series.declared import CommitSupport
from hexwar_sicily.combat.battle import Battle, best_defense_lead
from hexwar_sicily.model.markers import Combat, Fire
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, SicilyUnit
from hexwar_sicily.movement.zones import air_superiority, in_axis_air_zone
from hexwar_sicily.special.efficiency import EfficiencyCheck, TenSided

AIR, NAVAL = "air", "naval"
POINTS = {f"{arm}-{points}": (arm, points) for arm in (AIR, NAVAL) for points in range(1, 21)}
"""The words that commit so many points at once."""
_NAVAL_RANGE = 2


def fire_of(sources: Sequence[str]) -> Fire:
    """What some artillery ids and words add up to."""
    points = dict(POINTS[source] for source in sources if source in POINTS)
    guns = tuple(source for source in sources if source not in POINTS)
    return Fire(guns, points.get(AIR, 0), points.get(NAVAL, 0))


def _available(state: SicilyFields, side: str, arm: str) -> int:
    return state.air_points.get(side, 0) if arm == AIR else state.naval_points * (side == ALLIED)


def _ship_hexes(state: SicilyFields, hex: str) -> HexSet:
    """The sea hexes from which ships can reach a hex."""
    return state.board.sea & state.board.grid.within(hex, _NAVAL_RANGE)


def cannot_support(
    state: SicilyFields, combat: Combat, side: str, source: str, committed: Sequence[str]
) -> Refusal | None:
    """Why a side may not add an artillery unit or some points to what it has committed."""
    if source not in POINTS:
        return _cannot_fire(state, combat, side, state.unit(source))
    arm, points = POINTS[source]
    rule = "10.2.1" if arm == AIR else "10.3.1"
    if committed and getattr(fire_of(committed), arm):
        return Refusal(rule, f"the {arm} points are committed already")
    if points > _available(state, side, arm):
        return Refusal(rule, f"{_available(state, side, arm)} {arm} points are left")
    if arm == NAVAL and not _ship_hexes(state, combat.hex):
        return Refusal("10.3.3", f"{combat.hex} is beyond the range of the ships")
    return None


def _cannot_fire(state: SicilyFields, combat: Combat, side: str, gun: SicilyUnit) -> Refusal | None:
    if not gun.artillery or not gun.hex or gun.side != side:
        return Refusal("10.1.4", f"{gun.id} is no friendly artillery on the map")
    if gun.fired:
        return Refusal("10.1.7", f"{gun.id} has fired in this phase")
    if gun.out_of_supply:
        return Refusal("10.1.4", f"{gun.id} is out of supply")
    distance = state.board.grid.distance(gun.hex, combat.hex)
    if distance > gun.counter.range or gun.target not in ("", combat.hex):
        return Refusal("10.1.4", f"{gun.id} cannot reach {combat.hex}")
    engaged = gun.hex in state.zoc(state.enemy(side))
    if side == combat.side:
        pinned = engaged and distance > 1
        return Refusal("10.1.5", f"{gun.id} is in an enemy zone") if pinned else None
    if distance:
        return Refusal("10.1.6", f"{gun.id} is in an enemy zone") if engaged else None
    if gun.retreated:
        return Refusal("9.6.4", f"{gun.id} has retreated into the hex")
    if all(other.artillery or other.retreated for other in state.units.at(gun.hex)):
        return Refusal("10.1.6", f"{gun.id} must defend itself")
    leads = gun.id == combat.defense_lead
    return Refusal("9.3.6", f"{gun.id} leads the defense") if leads else None


@frozen
class Support(CommitSupport[SicilyFields]):
    """A side commits its support. Its coordination rolls follow."""

    rule = "10.1.4"

    def sources(self, state: SicilyFields) -> Iterable[str]:
        if state.fight.from_hex:  # 9.8.2
            return []
        guns = [unit.id for unit in state.units.on_map(self.side) if unit.artillery]
        left = {arm: _available(state, self.side, arm) for arm in (AIR, NAVAL)}
        return guns + [word for word, (arm, points) in POINTS.items() if points <= left[arm]]

    def cannot_commit(self, state: SicilyFields, source: str) -> Refusal | None:
        return cannot_support(state, state.fight, self.side, source, self.committed)

    def proceed(self, state: SicilyFields) -> SicilyFields:
        combat, fire = state.fight, fire_of(self.committed)
        guns = state.units.each(fire.guns)
        rolls: list[Step[Any]] = []
        if self.side == combat.side:
            rolls += map(StackCheck, combat.stack_leads)
            exempt = [gun for gun in guns if gun.hex == state.unit(combat.lead).hex][:1]
            beside = state.board.grid.neighbours(combat.hex)
            state = state.amend(batteries=tuple(gun.id for gun in guns if gun.hex in beside))
        else:
            exempt = [gun for gun in guns if gun.hex == combat.hex]
        rolls += [GunCheck(gun.id) for gun in guns if gun not in exempt]
        rolls += [PointsRoll(self.side, arm) for arm in (AIR, NAVAL) if getattr(fire, arm)]
        state = state.update(*guns, fired=True).spend(self.side, fire.air, fire.naval)
        return state.amend(fire=combat.fire.set(self.side, fire)).push(*rolls)

    def quote_odds(self, state: SicilyFields, action: Action) -> Odds | None:
        """The odds if all of this support arrives; the attacker's, against the best lead unit."""
        fire = state.fight.fire.set(self.side, fire_of(self.committing(action)))
        lead = state.fight.defense_lead or best_defense_lead(state, state.fight.hex)
        return Battle(state, state.fight.replace(fire=fire, defense_lead=lead)).odds()


def _reduce_support(state: SicilyFields, side: str, **left: Any) -> SicilyFields:
    fire = state.fight.fire
    return state.amend(fire=fire.set(side, evolve(fire[side], **left)))


@frozen
class StackCheck(EfficiencyCheck):
    """9.3.3: a hex other than the lead hex attacks at half strength unless it passes."""

    rule = "9.3.3"
    in_combat = True

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        if passed:
            return state
        return state.amend(uncoordinated=(*state.fight.uncoordinated, unit.place))


@frozen
class GunCheck(EfficiencyCheck):
    """10.1.3: artillery that fails gives nothing, and has fired all the same."""

    rule = "10.1.3"
    in_combat = True

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        others = tuple(id for id in state.fight.fire[unit.side].guns if id != unit.id)
        return state if passed else _reduce_support(state, unit.side, guns=others)


@frozen
class PointsRoll(TenSided):
    """10.2.2, 10.3.2: one roll for all of an arm's points, which are spent either way."""

    rule = "10.2.2"
    prompt = "roll on the combat coordination table"

    side: str
    arm: str

    @property
    def _row(self) -> str:
        return f"{self.side} air" if self.arm == AIR else NAVAL

    def roll_modifier(self, state: SicilyFields) -> int:
        chart, hex = state.game.charts.coordination, state.fight.hex
        if self.arm == AIR:
            hostile = air_superiority(state, hex) != self.side
        else:
            hostile = all(in_axis_air_zone(state, sea) for sea in _ship_hexes(state, hex))
        inland = hex not in state.board.coast
        causes = {"mud": state.mud, "enemy air zone": hostile, "inland": inland}
        return sum(int(chart[self._row, cause]) for cause, present in causes.items() if present)

    def upshot(self, state: SicilyFields, outcome: str) -> bool:
        """Whether the points arrive."""
        most = int(state.game.charts.coordination[self._row, "passes"])
        return int(outcome) + self.roll_modifier(state) <= most

    def rolled(self, state: SicilyFields, roll: int) -> SicilyFields:
        row, rule = self._row, self.rule if self.arm == AIR else "10.3.2"
        if self.upshot(state, str(roll)):
            return state.log(rule, f"the {row} support arrives")
        state = state.log(rule, f"the {row} support fails to arrive")
        return _reduce_support(state, self.side, **{self.arm: 0})
