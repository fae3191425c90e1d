"""The choices before play, the special events, and the pre-invasion phase (4.0, PB5)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Decision, Offer, Role
from hexwar.engine.verbs import CHOOSE, SELECT
from hexwar.grid import HexSet
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.logistics.reinforcements import arrive
from hexwar_sicily.logistics.transfers import Transfer, Transfers
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, ALLIED, AXIS, INVASION, Kind, SicilyUnit
from hexwar_sicily.movement.area import area
from hexwar_sicily.special.evacuation import DeclareEvacuation
from hexwar_sicily.special.mussolini import AttemptFall
from hexwar_sicily.special.plans import ChooseTheatre, PlanInvasion, reveal_plans
from hexwar_sicily.special.untried import figures
from hexwar_sicily.special.victory import award

GROUP_A, GROUP_B = "group-a", "group-b"
_REDEPLOYED_IN_SICILY, _REDEPLOYED_IN_CALABRIA = 3, 2


def first_turn(state: SicilyFields) -> bool:
    """Whether the game is just beginning."""
    return state.turn == 1


def begin_setup(state: SicilyFields) -> SicilyFields:
    """The Axis sites its coast defences; then the Allies choose their force and first plan."""
    if state.options["historical"]:
        for hex, name in state.rules.historical_defences.items():
            for unit in [u for u in state.units.at(hex) if u.kind is Kind.COASTAL][:1]:
                proved = figures(state.game.charts.untried[name])
                state = state.update(unit, identity=name, proved=proved)
    allied = [ChooseGroup(), ChooseTheatre()] if state.rules.initial else []
    return state.push(SiteDefences(), *allied)


@frozen
class Resite(Transfer):
    """A unit goes to a free site on its own side of the strait."""

    rule = "14.1.4"
    verb = SELECT

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        defences = (unit for unit in state.units.on_map(AXIS) if unit.kind is Kind.COASTAL)
        return [unit for unit in defences if unit.untried and not unit.moved]

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        board = state.board
        region = board.sicily if unit.hex in board.sicily else board.calabria
        return (board.hexes("coast_defence") & region & area(state)) - state.occupied(ALLIED)

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if any(other.kind is Kind.COASTAL for other in state.units.at(place)):
            return Refusal(self.rule, f"{place} has its coast defence unit")
        return state.no_room(place, unit)

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        return state.send(unit, place, self.rule, f"sets up in {place}", moved=True)


@frozen
class SiteDefences(Transfers):
    """14.1.4: the set-up only suggests where the untried coast defence units stand."""

    rule = "14.1.4"
    prompt = "select a coast defence unit to put on another site, or be done"
    side = AXIS
    kind = Resite
    labels = FrozenMap(
        {
            "select": "Move {} to another site",
            "done": "Leave the other coast defences where they are",
        }
    )


@frozen
class ChooseGroup(Decision[SicilyFields]):
    """PB5.3.3: one US division joins the invasion, and the other stays in reserve."""

    rule = "PB5.3.3"
    prompt = "choose the US group that invades"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose group-a": "Invade with group A", "choose group-b": "Invade with group B"}
    )
    side = ALLIED

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield CHOOSE.among(state, (GROUP_A, GROUP_B), self._choose)

    def _choose(self, state: SicilyFields, group: str) -> SicilyFields:
        division = [unit for unit in state.units.at(AFRICA) if unit.counter.group == group]
        state = state.put(INVASION, *division).replace(committed=state.committed | {group})
        state = state.log_placed(self.rule, f"{group} joins the invasion", *division)
        return award(state, "PB4.5.2", "group-b chosen") if group == GROUP_B else state


def begin_special_events(state: SicilyFields) -> SicilyFields:
    """Reinforcements reach the holding boxes; then Mussolini, the evacuation and the plans."""
    planning = [PlanInvasion()] if state.rules.secondary else []
    return arrive(state).push(AttemptFall(), DeclareEvacuation(), *planning)


def begin_pre_invasion(state: SicilyFields) -> SicilyFields:
    """The Axis redeploys before the first invasion, and the markers are revealed."""
    state = state.push(Then(reveal_plans))
    return state.push(Redeployment()) if first_turn(state) and state.rules.initial else state


def _threatened(state: SicilyFields) -> tuple[HexSet, int]:
    """The region in which the Axis redeploys, and how many units of each nation."""
    if sum(plan.turn == 1 for plan in state.plans) > 1:
        return state.board.calabria, _REDEPLOYED_IN_CALABRIA
    return state.board.sicily, _REDEPLOYED_IN_SICILY


@frozen
class Redeploy(Transfer):
    """A unit goes anywhere in its region; a coast defence unit, to an empty site."""

    rule = "PB5.3.3"
    verb = SELECT

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        region, _ = _threatened(state)
        return [unit for unit in state.units.on_map(AXIS) if unit.hex in region and not unit.moved]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        _, most = _threatened(state)
        if sum(other.moved and other.nation is unit.nation for other in state.units) >= most:
            return Refusal(self.rule, f"{most} {unit.nation} units have redeployed")
        return None

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return _threatened(state)[0] - state.occupied(ALLIED) - [unit.place]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if unit.kind is not Kind.COASTAL:
            return state.no_room(place, unit) if state.units.at(place) else None
        if state.units.at(place) or "coast_defence" not in state.board[place].tags:
            return Refusal("14.1.4", f"{place} is no empty coast defence site")
        return None

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        return state.send(unit, place, self.rule, f"redeploys to {place}", moved=True)


@frozen
class Redeployment(Transfers):
    """PB5.3.3, PB5.4.3: the Axis moves a few units before the first invasion is revealed."""

    rule = "PB5.3.3"
    prompt = "select a unit to redeploy, or be done"
    side = AXIS
    kind = Redeploy
    labels = FrozenMap({"select": "Redeploy {}", "done": "Redeploy no more units"})
