"""The conformance kit passes the toy, and catches each of these faults in it."""

from fractions import Fraction
from itertools import count

import pytest
from attrs import evolve, field, frozen
from hypothesis import settings

from hexwar.engine import Automatic, CheckStacks
from hexwar.engine.verbs import PASS
from hexwar.errors import IllegalAction, PluginError
from hexwar.mechanics import Passage, Stacking, StackLimit
from hexwar.rules import Refusal
from hexwar.testing import Conformance
from tests.core.toy import Toy, steps
from tests.core.toy.state import ToyState

BROKEN = []


class TestToy(Conformance):
    game = Toy()


def caught(complaint, error=AssertionError):
    """Register a function that breaks the toy, with what the kit must say of it."""

    def register(breaks):
        BROKEN.append(pytest.param(breaks, error, complaint, id=breaks.__name__))
        return breaks

    return register


def with_phase(name, **changes):
    phase = evolve(Toy.sequence[name], **changes)
    return Toy().variant("broken", sequence=Toy.sequence.replacing(name, phase))


def also_offer(patch, offer):
    offers = steps.Movement.offers
    patch(steps.Movement, "offers", lambda self, state: [*offers(self, state), offer(self)])


@caught("a retreat may end in an enemy zone")
def zone_ignored_on_retreat(patch):
    def onward(self, path):
        return self.passage.exits(path[-1]) if len(path) < 3 else ()

    patch(steps.TwoHexesAway, "onward", onward)


@caught(r"red can tell 'draw \w+' from 'draw \w+'")
def card_leaked_in_the_state(patch):
    redacted = ToyState.redacted
    patch(ToyState, "redacted", lambda self, seat: redacted(self, seat).replace(card=self.card))


@caught(r"blue can tell 'choose \w+' from 'choose \w+'")
def plan_leaked_in_an_event(patch):
    def choose(self, state, plan):
        return state.replace(plan=plan).log("1.2", f"red will {plan}")

    patch(steps.ChoosePlan, "_choose", choose)


@caught("a sample of blue's view looks different to blue")
def sample_differs_from_its_view(patch):
    resampled = ToyState.resampled
    patch(ToyState, "resampled", lambda *given: resampled(*given).replace(card="bluff"))


@caught("dead end in the .* combat phase: nobody can add an attacker", PluginError)
def attack_that_cannot_be_completed(patch):
    offers = steps.Declare.offers
    patch(steps.Declare, "offers", lambda self, state: list(offers(self, state))[:1])


@caught("the roster has gained or lost")
def unit_dropped_from_the_roster(patch):
    def eliminate(self, unit, rule, cause):
        return self.replace(units=type(self.units)(u for u in self.units if u.id != unit.id))

    patch(ToyState, "eliminate", eliminate)


@caught("vanishes unremarked")
def unit_destroyed_without_an_event(patch):
    patch(ToyState, "eliminate", lambda self, unit, rule, cause: self.put("eliminated", unit))


@caught("differs from a copy that was made before it was played")
def mutated_state(patch):
    go = steps.Moving._go

    def go_and_tally(self, state, place):
        dict.__setitem__(state.losses, "moves", state.losses.get("moves", 0) + 1)
        return go(self, state.replace(losses=state.losses.merged({})), place)

    patch(steps.Moving, "_go", go_and_tally)
    position = Toy.position  # The default `losses` is shared with every other test.
    patch(Toy, "position", lambda *given, **k: position(*given, **k, markers={"losses": {"a": 0}}))


@caught("the chances sum to 5/6")
def chances_short_of_one(patch):
    patch(steps, "CARDS", {"bluff": Fraction(1, 2), "boost": Fraction(1, 3)})


@caught("a chance is a float")
def inexact_chances(patch):
    patch(steps, "CARDS", {"bluff": 0.5, "boost": 0.5})


@caught("'pass' is listed, but refused")
def listed_action_refused(patch):
    def refuse(state):
        raise IllegalAction("2", "nobody may pass")

    also_offer(patch, lambda step: PASS.alone(refuse))


@caught("is refused with no rule")
def refusal_without_a_rule(patch):
    also_offer(patch, lambda step: PASS.alone(refusal=Refusal("", "nobody may pass")))


@caught("can come back to this state")
def passing_for_ever(patch):
    also_offer(patch, lambda step: PASS.alone(lambda state: state.push(step)))


@caught(r"shares \d+ with its enemy")
def enemies_in_one_hex(patch):
    def passage(self, unit):
        return Passage(self.game.costs(self.board, None), rule="2")

    patch(ToyState, "passage", passage)


@caught("is overstacked after the .* movement phase")
def overstacking_survives_the_check(patch):
    patch(CheckStacks, "run", lambda self, state: state)
    return Toy().variant("cramped", stacking=Stacking(StackLimit("2.7", "units", 1, len)))


def nothing(state):
    return state


@caught(r"goes on after turn \d")
def no_last_turn(patch):
    return with_phase("victory", begin=nothing)


@frozen
class Later(Automatic):
    then: object = field(factory=lambda: lambda state: state)

    def run(self, state):
        return self.then(state)


def move_with_a_callback(state):
    return Toy.sequence["blue movement"].begin(state.push(Later()))


@caught("does not survive pickle")
def callback_in_the_state(patch):
    return with_phase("blue movement", begin=move_with_a_callback)


@caught("has two outcomes from equal states")
def history_kept_outside_the_state(patch):
    moves, go = count(), steps.Moving._go
    patch(steps.Moving, "_go", lambda *given: go(*given).log("2", f"move {next(moves)}"))


@frozen(slots=False, kw_only=True)
class Scored(ToyState):
    score: int = 0


class Scoring(Toy):
    state_type = Scored


@caught("does not survive a record.*score")
def marker_of_the_wrong_type(patch):
    go = steps.Moving._go
    patch(steps.Moving, "_go", lambda *given: go(*given).replace(score=Fraction(1, 2)))
    return Scoring()


def kit_for(game, records):
    given = {"game": game, "records": records, "shrink_attempts": 0}
    return type("Kit", (Conformance,), given)()


@pytest.fixture
def seeded():
    profile = settings.get_current_profile_name()
    settings.register_profile("seeded", max_examples=200, derandomize=True)
    settings.load_profile("seeded")
    yield
    settings.load_profile(profile)


@pytest.mark.usefixtures("seeded")
@pytest.mark.parametrize(("breaks", "error", "complaint"), BROKEN)
def test_the_kit_catches(breaks, error, complaint, monkeypatch, tmp_path):
    kit = kit_for(breaks(monkeypatch.setattr) or Toy(), tmp_path)
    with pytest.raises(error, match=complaint):
        kit.test_generated_positions()


def test_a_whole_game_is_stopped_after_its_last_turn(tmp_path):
    with pytest.raises(AssertionError, match="raid goes on after turn 2"):
        kit_for(no_last_turn(None), tmp_path).test_games_end()


def test_a_fault_in_an_opening_is_reported_with_its_position(monkeypatch, tmp_path):
    chances_short_of_one(monkeypatch.setattr)
    with pytest.raises(AssertionError, match="sum to 5/6") as failure:
        kit_for(Toy(), tmp_path).test_scenario_openings()
    assert 'tank = "0101"' in failure.value.__notes__[0]
