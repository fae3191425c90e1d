"""The special movement phase: follow-up landings, and moves between the boxes (7.7, 13.4)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import END
from hexwar.procedures import Then, per_position
from hexwar.rules import Refusal
from hexwar_sicily.logistics.naval import score_exposed_shipping
from hexwar_sicily.logistics.ports import beaches
from hexwar_sicily.logistics.transfers import Transfer, book, booked
from hexwar_sicily.model.markers import Mission
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import AFRICA, EMERGENCY, EVACUATION, FOLLOW_UP, INVASION, SicilyUnit
from hexwar_sicily.movement import terrain
from hexwar_sicily.movement.moving import Moving
from hexwar_sicily.special.evacuation import Regroup
from hexwar_sicily.special.invasion import LAND, go_ashore
from hexwar_sicily.special.plans import LEAD_TIME, ahead, reschedule

STAGE = Verb("stage", "unit", label="Move {} to another box")
"""Move a unit between Africa, the invasion box and the follow-up box."""

_FOLLOW_UPS = (6, 2)  # In fair weather, and in a storm.


def begin_special_movement(state: SicilyFields) -> SicilyFields:
    """Begin the phase."""
    return state.push(SpecialMovement(), Then(_clear_boxes))


def _following_up(state: SicilyFields) -> bool:
    """Whether the follow-up box serves an invasion of this turn or the last."""
    return 0 < state.invasion_turn >= state.turn - 1


@frozen
class SpecialMovement(Decision[SicilyFields]):
    """The Allies land follow-up units, and load the next invasion."""

    rule = "13.4.2"
    prompt = "land a follow-up unit, stage a unit in another box, or end the phase"
    role = Role.PHASE

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield FollowUp.offer(state, self)
        yield Staging.offer(state, self)
        yield END.alone()


@per_position
def _off_the_beaches(state: SicilyFields) -> list[str]:
    held = beaches(state)
    return [sea for sea, target in state.board.arrows.items() if target in held]


@frozen
class FollowUp(Transfer):
    """13.4.3: a unit lands over any nation's beach, and moves on without a check."""

    rule = "13.4.3"
    verb = LAND

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        return [unit for unit in state.units.at(FOLLOW_UP) if not unit.moved and not unit.shore]

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        if not _following_up(state):
            return Refusal("13.4.2", "the invasion has not been made")
        most = _FOLLOW_UPS[state.storm]
        if state.turn == 1 and state.rules.first_follow_up is not None:  # PB5.1.5
            most = state.rules.first_follow_up
        if len(booked(state, Mission.FOLLOW_UP)) >= most:
            return Refusal("13.4.6", f"{most} follow-up units may land in this turn")
        return None

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        return _off_the_beaches(state)

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        return terrain.impassable(state, unit, place, state.board.arrows[place])

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = score_exposed_shipping(book(state, Mission.FOLLOW_UP, unit, place), place)
        state = state.put(place, unit, target=state.board.arrows[place])
        return go_ashore(state, [state.unit(unit)], self.rule).push(Moving((unit.id,)))


@frozen
class Staging(Transfer):
    """13.1.4, 13.1.5, 13.2.8: each unit changes its box once at most."""

    rule = "13.1.4"
    verb = STAGE

    @classmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        boxes = (AFRICA, INVASION, FOLLOW_UP)
        return [unit for box in boxes for unit in state.units.at(box) if not unit.moved]

    def places(self, state: SicilyFields, unit: SicilyUnit) -> Iterable[str]:
        if unit.box == AFRICA:
            return [INVASION] if unit.shore else [INVASION, FOLLOW_UP]
        left_over = unit.box == INVASION and state.invasion_turn == state.turn
        return [FOLLOW_UP, AFRICA] if left_over and not unit.shore else [AFRICA]

    def closed(self, state: SicilyFields, unit: SicilyUnit, place: str) -> Refusal | None:
        if unit.box != AFRICA:
            return None
        if not ahead(state):
            return Refusal(self.rule, "no invasion marker is on the track")
        if unit.shore and not unit.counter.capacity:
            return Refusal("6.1.3", f"{unit.id} has no beach side")
        in_use = state.invasion_turn == state.turn or state.units.at(FOLLOW_UP)
        if place == FOLLOW_UP and _following_up(state) and in_use:
            return Refusal("13.1.5", "the follow-up box still serves the last invasion")
        return None

    def send(self, state: SicilyFields, unit: SicilyUnit, place: str) -> SicilyFields:
        state = state.update(unit, moved=True, port=False)
        state = state.send(unit, place, self.rule, f"goes to the {place} box")
        if place == INVASION:
            return _put_back(state)
        if place == FOLLOW_UP and unit.box == AFRICA:
            return state.replace(invasion_turn=0)
        return state


def _put_back(state: SicilyFields) -> SicilyFields:
    """13.1.4: a late addition leaves no marker less than five turns ahead, dummy or not."""
    nearest = ahead(state)[0]
    if nearest.placed == state.turn:
        return state
    turn = max(nearest.turn, state.turn + LEAD_TIME)
    return reschedule(state, nearest, evolve(nearest, turn=turn, placed=state.turn))


def _clear_boxes(state: SicilyFields) -> SicilyFields:
    """Send home what an invasion has not used; then the evacuated units try to regroup."""
    idle: list[SicilyUnit] = []
    if state.invasion_turn == state.turn and not ahead(state):  # 13.2.8
        idle += state.units.at(INVASION)
    if 0 < state.invasion_turn < state.turn:  # 13.4.7
        idle += state.units.at(FOLLOW_UP)
        state = state.replace(invasion_turn=0)
    for unit in idle:
        rule = "13.2.8" if unit.box == INVASION else "13.4.7"
        state = state.send(unit, AFRICA, rule, "returns to Africa")
    evacuated = (*state.units.at(EMERGENCY), *state.units.at(EVACUATION))
    return state.push(*(Regroup(unit.id) for unit in evacuated))
