"""Retreats, and the special retreat through an enemy zone (9.6)."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import LEAD
from hexwar.mechanics import Bar, Passage, Path
from hexwar.pieces import ids
from hexwar.procedures import RetreatStack, per_position
from hexwar.rules import Refusal
from hexwar.series.declared import unheld_zones
from hexwar_sicily.combat.eligibility import may_take_the_lead
from hexwar_sicily.logistics import supply
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED, ITALY, Kind, SicilyUnit
from hexwar_sicily.movement.routes import judge
from hexwar_sicily.special.efficiency import MARKER_PENALTY, EfficiencyCheck
from hexwar_sicily.special.evacuation import can_evacuate, evacuate
from hexwar_sicily.special.step_losses import reduce


def retreat_passage(state: SicilyFields, unit: SicilyUnit) -> Passage:
    """Return the `Passage` of a retreat. It leaves enemy zones open, for a special retreat."""
    battlefield = (state.combat.hex,) if state.combat else ()
    return judge(state, unit, Bar("9.6.1", "no retreat enters the attacked hex", battlefield))


@per_position
def open_paths(state: SicilyFields, party: tuple[str, ...]) -> dict[Path, tuple[bool, ...]]:
    """Every way of one hex or two that some units can take and have room to end (9.6.1, 9.6.2).

    Each tells of its hexes whether they are empty, and in an enemy zone (9.6.8).
    """
    units = state.units.each(party)
    if not all(unit.values.move for unit in units):  # 14.1.6
        return {}
    first, *others = dict.fromkeys(retreat_passage(state, unit) for unit in units)

    def onward(here: str) -> list[str]:
        return [to for to in first.exits(here) if not any(p.refusal(here, to) for p in others)]

    origin, exposed = units[0].place, unheld_zones(state, units[0].side, "9.6.8").places
    near = (origin, *state.board.neighbours(origin))
    paths: list[Path] = [(origin, to) for to in onward(origin)]
    paths += [(*p, end) for p in paths if p[1] != ITALY for end in onward(p[1]) if end not in near]
    full = {end for end in {path[-1] for path in paths} - {ITALY} if state.no_room(end, *units)}
    return {p: tuple([hex in exposed for hex in p[1:]]) for p in paths if p[-1] not in full}


def clear_paths(state: SicilyFields, units: Sequence[SicilyUnit]) -> list[Path]:
    """The open paths that keep out of enemy zones, but where a friend stands."""
    return [path for path, exposed in open_paths(state, ids(units)).items() if not any(exposed)]


def toward_supply(
    state: SicilyFields, units: Sequence[SicilyUnit], paths: list[Path]
) -> list[Path]:
    """9.6.5: the paths that end in supply, unless none does."""
    if len(paths) < 2:
        return paths
    for climbing in sorted({supply.climbs(unit) for unit in units}):
        lines = supply.trace(state, units[0].side, climbing)
        paths = [path for path in paths if path[-1] in lines or path[-1] == ITALY] or paths
    return paths


def _may_retreat_specially(unit: SicilyUnit) -> bool:
    """9.6.9: of all artillery, only the Allied armored kind makes a special retreat."""
    return not unit.artillery or (unit.side == ALLIED and unit.kind is Kind.ARMORED_ARTILLERY)


def _special_paths(state: SicilyFields, units: Sequence[SicilyUnit]) -> list[Path]:
    """9.6.9: two hexes, of which one is in an enemy zone: the first, if that can be."""
    if not all(map(_may_retreat_specially, units)):
        return []
    paths = open_paths(state, ids(units))
    out_again = [path for path in paths if paths[path] == (True, False)]
    return out_again or [path for path in paths if paths[path] == (False, True)]


@frozen
class Retreat(RetreatStack[SicilyFields]):
    """One hex or two, as the owner likes."""

    rule = "9.6.1"

    def passage(self, state: SicilyFields, unit: SicilyUnit) -> Passage:
        return retreat_passage(state, unit)

    def ways(self, state: SicilyFields, units: Sequence[SicilyUnit]) -> Sequence[Path]:
        each = [toward_supply(state, [unit], clear_paths(state, [unit])) for unit in units]
        if any(each):  # A stack goes only where each of its units could go alone.
            return [path for path in clear_paths(state, units) if all(path in own for own in each)]
        return toward_supply(state, units, _special_paths(state, units))

    def may_split(self, state: SicilyFields) -> bool:
        return bool(clear_paths(state, state.units.each(self.units)))

    def trapped(self, state: SicilyFields, units: Sequence[SicilyUnit]) -> SicilyFields:
        rescued = [unit for unit in units if can_evacuate(state, unit)]
        lost = [unit for unit in units if unit not in rescued]
        return evacuate(RetreatStack.trapped(self, state, lost), rescued)

    def why_not(self, state: SicilyFields, place: str) -> Refusal | None:
        units = state.units.each(self.units)
        if any(path[-1] == place for path in clear_paths(state, units)):
            return Refusal("9.6.5", f"{place} is out of supply")
        if any(path[-1] == place for path in open_paths(state, self.units)):
            return Refusal("9.6.8", f"the way to {place} is in an enemy zone")
        full = state.no_room(place, *units)
        return Refusal("9.6.2", full.reason) if full else None

    def follow(self, state: SicilyFields, path: Path) -> SicilyFields:
        units = state.units.each(self.units)
        special = any(open_paths(state, self.units)[path])
        state = RetreatStack.follow(self, state, path).update(*units, retreated=True)
        if not special:
            return state
        return NameLead(self.units, unfit_to_lead(state, units), SpecialRetreatCheck).start(state)


def unfit_to_lead(state: SicilyFields, units: Sequence[SicilyUnit]) -> tuple[str, ...]:
    """Those of some units that could not have led in this combat."""
    return ids(unit for unit in units if not may_take_the_lead(state.fight, unit))


@frozen
class LeadCheck(EfficiencyCheck):
    """The lead `unit` checks for some `units`."""

    units: tuple[str, ...]


@frozen
class NameLead(Decision[SicilyFields]):
    """Some `units` need a lead unit for a `check`: theirs in the combat, or else a new one.

    Those that are `unfit` are passed over, unless all are.
    """

    prompt = "choose the stack's lead unit"
    role = Role.COMBAT

    units: tuple[str, ...]
    unfit: tuple[str, ...]
    check: type[LeadCheck]

    @property
    def rule(self) -> str:  # type: ignore[override]
        return self.check.rule

    def start(self, state: SicilyFields) -> SicilyFields:
        """Push the check, or the choice that leads to it."""
        combat = state.fight
        named = (combat.lead, *combat.stack_leads, combat.defense_lead)
        leads = [id for id in named if id in self.units]
        return state.push(self.check(leads[0], self.units) if leads else self)

    def player(self, state: SicilyFields) -> str:
        return state.owner(self.units[0])

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield LEAD.units(state, state.units.each(self.units), self._lead, unless=self._passed_over)

    def _passed_over(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if unit.id in self.unfit and len(self.unfit) < len(self.units):
            return Refusal(self.rule, f"{unit.id} cannot be a lead unit in this combat")
        return None

    def _lead(self, state: SicilyFields, unit: SicilyUnit) -> SicilyFields:
        state = state.amend(stack_leads=(*state.fight.stack_leads, unit.id))
        return state.push(self.check(unit.id, self.units))


@frozen
class SpecialRetreatCheck(LeadCheck):
    """9.6.9: the lead unit loses a step unless it passes. Any disruption in the stack adds 2."""

    rule = "9.6.9"

    def roll_modifier(self, state: SicilyFields) -> int:
        disrupted = any(unit.disrupted for unit in state.units.each(self.units))
        return MARKER_PENALTY * (disrupted + state.unit(self.unit).out_of_supply)

    def checked(self, state: SicilyFields, unit: SicilyUnit, passed: bool) -> SicilyFields:
        return state if passed else reduce(state, unit, self.rule)
