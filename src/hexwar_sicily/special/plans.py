"""Secret invasion plans (13.1, PB5.3.3, PB5.4.4)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Verb
from hexwar.engine.verbs import CHOOSE, PASS
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.model.markers import DUMMY, Plan
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import ALLIED

PLAN = Verb("plan", "word")
"""Name the operation on a face-down marker, or the turn of one of two markers."""
SCHEDULE = Verb("schedule", "word", label="Schedule the invasion for turn {}")
"""Put an invasion marker on this turn of the track, or put it back to this turn."""
CANCEL = Verb("cancel", label="Cancel the invasion")
"""Take the invasion marker off the track."""

SICILY, CALABRIA = "sicily", "calabria"
HUSKY = ("husky_1", "husky_2")
LEAD_TIME = 5
_MOST_AHEAD = 2


def ahead(state: SicilyFields) -> list[Plan]:
    """The markers that lie in later turns, the nearest first."""
    return sorted((plan for plan in state.plans if plan.turn > state.turn), key=attrgetter("turn"))


def reschedule(state: SicilyFields, old: Plan, new: Plan) -> SicilyFields:
    """Put a marker back. Each that follows keeps its distance, up to five turns (PB5.4.4)."""
    turns = {old.turn: new.turn}
    for before, turn in pairwise(sorted({p.turn for p in state.plans if p.turn >= old.turn})):
        turns[turn] = max(turn, turns[before] + min(turn - before, LEAD_TIME))

    def moved(plan: Plan) -> Plan:
        if plan.turn == old.turn:
            return evolve(new, operation=plan.operation)
        return evolve(plan, turn=turns.get(plan.turn, plan.turn))

    state = state.replace(plans=tuple(map(moved, state.plans)))
    return state.log("13.1.2", f"the invasion is set for turn {new.turn}")


def operations(state: SicilyFields, turn: int, paired: bool, taken: Sequence[Plan]) -> list[str]:
    """What a marker can be. The first invasion has one marker for Sicily, or two for Calabria.

    Later invasions are five turns apart (PB5.4.4), and there is one dummy (13.1).
    """
    if turn > 1:
        crowded = any(p.operation != DUMMY and abs(p.turn - turn) < LEAD_TIME for p in taken)
        bluffing = any(p.operation == DUMMY and p.turn > state.turn for p in taken)
        names = [*(() if crowded else state.rules.secondary), *(() if bluffing else (DUMMY,))]
    elif paired:
        names = [name for name in state.rules.initial if name not in HUSKY] + [DUMMY] * bool(taken)
    else:
        names = [name for name in state.rules.initial if name in HUSKY]
    spent = {*state.launched, *(plan.operation for plan in taken)}  # 13.1.7
    return [name for name in names if name == DUMMY or name not in spent]


@frozen
class ChooseTheatre(Decision[SicilyFields]):
    """PB5.4.3: the number of markers tells the Axis where the first invasion will come."""

    rule = "13.1.1"
    prompt = "choose where to invade first"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose sicily": "Invade Sicily first", "choose calabria": "Invade Calabria first"}
    )
    side = ALLIED

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        theatres = dict.fromkeys(SICILY if op in HUSKY else CALABRIA for op in state.rules.initial)
        yield CHOOSE.among(state, theatres, self._choose)

    def _choose(self, state: SicilyFields, theatre: str) -> SicilyFields:
        paired = theatre == CALABRIA
        return state.push(*[ChooseOperation(1, paired)] * (1 + paired))


@frozen
class ChooseOperation(Decision[SicilyFields]):
    """The marker goes on the track face down."""

    rule = "13.1.2"
    prompt = "plan an operation"
    role = Role.OTHER
    secret = True
    labels = FrozenMap({"plan no-invasion": "Make it a bluff", "plan": "Plan operation {}"})
    side = ALLIED

    turn: int
    paired: bool = False

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        names = operations(state, self.turn, self.paired, state.plans) or [DUMMY]
        yield PLAN.among(state, names, self._plan, why_not=self._why_not)

    def _why_not(self, state: SicilyFields, name: str) -> Refusal | None:
        return Refusal("13.1.7", f"{name} has been carried out") if name in state.launched else None

    def _plan(self, state: SicilyFields, name: str) -> SicilyFields:
        state = state.replace(plans=(*state.plans, Plan(name, self.turn, state.turn)))
        state = state.log(self.rule, f"an invasion marker is placed on turn {self.turn}")
        return state.log(self.rule, f"the marker is {name}", seen_by=(state.seat_of(ALLIED),))


@frozen
class PlanInvasion(Decision[SicilyFields]):
    """13.1.2: a marker is placed five turns ahead or more; until its turn, it may be changed.

    `plan TURN` places one of two markers. Once both are down, it turns to the later one, since
    `schedule` and `cancel` change the nearer.
    """

    rule = "13.1.2"
    prompt = "schedule a secondary invasion, put it back or cancel it, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {
            "plan": "Place or change the second invasion marker, for turn {}",
            "pass": "Leave the plans as they are",
        }
    )
    side = ALLIED

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        plans = ahead(state)
        turns = range(state.turn + LEAD_TIME, state.rules.last_turn + 1)
        free = [str(turn) for turn in turns if all(plan.turn != turn for plan in plans)]
        if plans:
            yield from _changes(state, plans[0])
        else:
            yield SCHEDULE.among(state, free, self._begin)
        if len(plans) < _MOST_AHEAD:
            yield PLAN.among(state, free, lambda state, turn: self._begin(state.push(self), turn))
        else:
            each = [ChangePlan(plan.turn) for plan in reversed(plans)]
            yield PLAN.among(state, [str(plans[-1].turn)], lambda state, _: state.push(*each))
        yield PASS.alone()

    def _begin(self, state: SicilyFields, turn: str) -> SicilyFields:
        return state.push(ChooseOperation(int(turn)))


@frozen
class ChangePlan(Decision[SicilyFields]):
    """One of two markers, named by its `turn`, may be changed."""

    rule = "13.1.2"
    prompt = "put this invasion marker back or cancel it, or pass"
    role = Role.OTHER
    labels = FrozenMap(
        {"schedule": "Put the invasion back to turn {}", "pass": "Keep this invasion as it is"}
    )
    side = ALLIED

    turn: int

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield from _changes(state, next(plan for plan in state.plans if plan.turn == self.turn))
        yield PASS.alone()


def _changes(state: SicilyFields, plan: Plan) -> Iterable[Offer]:
    """Offer to put a marker back, or to take it off the track."""

    def put_back(state: SicilyFields, turn: str) -> SicilyFields:
        return reschedule(state, plan, evolve(plan, turn=int(turn)))

    def cancel(state: SicilyFields) -> SicilyFields:
        plans = tuple(other for other in state.plans if other.turn != plan.turn)
        return state.replace(plans=plans).log("13.1.2", "the invasion is cancelled")

    later = range(plan.turn + 1, state.rules.last_turn + 1)
    yield SCHEDULE.among(state, map(str, later), put_back)
    yield CANCEL.alone(cancel)


def reveal_plans(state: SicilyFields) -> SicilyFields:
    """Turn up this turn's markers, unless a storm holds the invasion back."""
    due = [plan for plan in state.plans if plan.turn <= state.turn]
    if state.storm:
        return reschedule(state, due[0], evolve(due[0], turn=state.turn + 1)) if due else state
    for plan in due:
        state = state.log("13.1.2", f"the invasion marker is {plan.operation}", reveals=True)
    state = state.replace(plans=tuple(plan for plan in state.plans if plan not in due))
    if real := tuple(plan.operation for plan in due if plan.operation != DUMMY):
        launched = state.launched.union(real)
        return state.replace(operations=real, launched=launched, invasion_turn=state.turn)
    return state
