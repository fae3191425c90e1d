"""The conformance kit passes the toy, and catches each of these faults in it."""

from fractions import Fraction
from itertools import count

import pytest
from attrs import evolve, field, frozen
from hypothesis import settings

from hexwar.combat import Stage, Term
from hexwar.engine import Automatic, Chance, CheckStacks, Decision
from hexwar.engine.verbs import CHOOSE, MOVE, PASS
from hexwar.errors import IllegalAction, PluginError
from hexwar.mechanics import Passage, Stacking, StackLimit
from hexwar.rules import Refusal
from hexwar.testing import Conformance, secrecy
from tests.core.toy import Toy, steps
from tests.core.toy.state import ToyState, ToyUnit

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


@caught("have one upshot, but lead to different states")
def rolls_that_are_wrongly_said_to_be_alike(patch):
    patch(Chance, "upshot", lambda self, state, outcome: "all the same")


@caught("two actions have the label 'Go'")
def actions_that_read_alike(patch):
    patch(Decision, "label_of", lambda self, state, action: "Go")


@caught("plain view is not JSON")
def card_that_is_not_plain(patch):
    patch(ToyState, "cards_held", lambda self, seat: {"ace": Fraction(1, 2)})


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


@caught("is refused with no rule or reason")
def refusal_without_a_reason(patch):  # One with no rule cites its phase's.
    also_offer(patch, lambda step: PASS.alone(refusal=Refusal("2", "")))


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


@caught(r"reach has [\d, ]+, where it may not move")
def reach_that_promises_too_much(patch):
    def reach(self, unit):
        mover = self.unit(unit)
        return self.passage(mover).reach(mover.place, self.allowance(mover) + 1)

    patch(ToyState, "reach", reach)


@caught(r"path \d+ \d+ cannot be played: there is no step")
def path_that_leaps(patch):
    patch(ToyState, "path", lambda self, unit, place: (self.unit(unit).place, place))


@caught(r"can reach \d+, but its path there is None")
def path_that_is_missing(patch):
    patch(ToyState, "path", lambda self, unit, place: None)


@frozen(slots=False, kw_only=True)
class Walker(ToyUnit):
    tired: bool = False


class Tiring(Toy):
    unit_type = Walker


@caught(r"'move \d+' suffers more than the steps [\d ]+: \w+'s tired")
def move_that_tires_where_steps_do_not(patch):
    def offers(self, state, offers=steps.Moving.offers):
        for offer in offers(self, state):

            def tiring(state, place, play=offer.play):
                return play(state.update(*self.ids, tired=True), place)

            yield offer._replace(play=tiring) if offer.verb == MOVE else offer

    patch(steps.Moving, "offers", offers)
    return Tiring()


@caught(r"'move \d+' by [\d ]+ spends more than the steps")
def move_that_takes_the_long_way(patch):
    def path(self, unit, place, path=ToyState.path):
        """By way of another hex, if the unit has the points."""
        mover = self.unit(unit)
        passage, allowance = self.passage(mover), self.allowance(mover)
        ways = [(mover.place, hex, place) for hex in passage.exits(mover.place)]
        able = (
            w for w in ways if not passage.stops(w[1]) and (passage.cost(*w) or 99) <= allowance
        )
        return next(able, path(self, unit, place))

    def go(self, state, place, go=steps.Moving._go):
        return go(self, state.replace(score=state.score + 1), place)

    patch(ToyState, "path", path)
    patch(steps.Moving, "_go", go)
    return Scoring()


@caught(r"the attack of .* is quoted at .*shift \+0.*, but fought at .*shift \+1")
def shift_that_the_quote_leaves_out(patch):
    def rolled(self, state, roll):
        trace = state.odds(self.hex, self.ids).trace
        return state.log("3.3", "NE", trace=(*trace, Term(Stage.SHIFT, "3.7", "surprise", 1)))

    patch(steps.CombatRoll, "rolled", rolled)


@caught(r"play accepts the attack of .*, but it is not listed: .*one unit at a time")
def odds_that_refuse_what_play_accepts(patch):
    def odds(self, hex, attackers, odds=ToyState.odds):
        refusal = Refusal("3.2", "one unit at a time") if len(attackers) > 1 else None
        return evolve(odds(self, hex, attackers), refusal=refusal)

    patch(ToyState, "odds", odds)


@caught(r"may retreat to [\d, ]+, where \w+ alone may not")
def stack_that_retreats_as_its_first_unit_may(patch):
    def paths(self, state, paths=steps.Retreat.paths):
        """The first unit may go anywhere, and the others only to an odd row."""
        free = state.unit(self.ids[0]) == state.units.at(self.hex)[0]
        return [path for path in paths(self, state) if free or int(path[-1]) % 2]

    patch(steps.Retreat, "paths", paths)


@caught("red's record of .* depends on a secret: the next line is")
def choice_that_only_a_card_gives(patch):
    def offers(self, state, offers=steps.Combat.offers):
        yield from offers(self, state)
        if state.side == "blue" and state.card == "boost":
            yield PASS.alone()

    patch(steps.Combat, "offers", offers)


@caught("blue's record of .* depends on a secret: .*red marches with spades")
def plan_leaked_in_a_later_event(patch):
    def go(self, state, place, go=steps.Moving._go):
        digging = state.side == "red" and state.plan == "dig"
        return go(self, state.log("2", "red marches with spades") if digging else state, place)

    patch(steps.Moving, "_go", go)


@frozen
class ChooseDepth(Decision):
    """A second secret choice, which only those who dig have to make."""

    rule, prompt, secret, side = "1.2", "choose how deep to dig", True, "red"

    def offers(self, state):
        yield CHOOSE.among(state, "12", lambda state, depth: state)


def long_plan(patch):
    def choose(self, state, plan, choose=steps.ChoosePlan._choose):
        return choose(self, state, plan).push(*[ChooseDepth()] * (plan == "dig"))

    patch(steps.ChoosePlan, "_choose", choose)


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


@pytest.mark.usefixtures("seeded")
def test_hidden_plays_must_be_one_line_however_many_they_are(monkeypatch, tmp_path):
    long_plan(monkeypatch.setattr)
    kit = kit_for(Toy(), tmp_path)
    kit.checks = (secrecy.records_keep_secrets,)
    kit.test_scenario_openings()
    monkeypatch.setattr(secrecy, "uncounted", list)
    with pytest.raises(AssertionError, match=r"blue's record .*'red \?', 'red \?'"):
        kit.test_scenario_openings()


def test_a_whole_game_is_stopped_after_its_last_turn(tmp_path):
    with pytest.raises(AssertionError, match="raid goes on after turn 2"):
        kit_for(no_last_turn(None), tmp_path).test_games_end()


def test_a_fault_in_an_opening_is_reported_with_its_position(monkeypatch, tmp_path):
    chances_short_of_one(monkeypatch.setattr)
    with pytest.raises(AssertionError, match="sum to 5/6") as failure:
        kit_for(Toy(), tmp_path).test_scenario_openings()
    assert 'tank = "0101"' in failure.value.__notes__[0]
