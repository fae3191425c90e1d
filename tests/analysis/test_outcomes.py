"""Exact outcomes, against cases worked on paper and against sampled play."""

from collections import Counter
from fractions import Fraction as F

import pytest
from attrs import frozen

import hexwar
from hexwar.analysis import (
    Plain,
    end_of_phase,
    hex_taken,
    hexes_moved,
    outcomes,
    outcomes_by_choice,
    steps_lost,
)
from hexwar.engine import Decision
from hexwar.engine.verbs import CHOOSE
from hexwar.errors import TooLarge, UsageError
from tests.core.toy import Toy
from tests.core.toy.steps import ChoosePlan, CombatRoll, Declare
from tests.salerno.attacks import TARGET, N, S, at, facing
from tests.salerno.skirmish import lane

TOY = Toy()


def raid(turn=1, **markers):
    """The tank (4) and the foot (2) stand beside the guard (2), and the militia beside the foot."""
    units = {"tank": "0302", "foot": "0403", "guard": "0303", "militia": "0503"}
    return TOY.position(phase="blue combat", turn=turn, units=units, markers=markers)


def driven_out(state):
    return state.unit("guard").hex != "0303"


def three_to_one():
    """The column reads EX, Dis, DR2, DR2, A1/D1, D1."""
    state = facing({"GE-129": at(N, attack=6), "US-143": at(TARGET, defense=2)})
    return state, state.attack_script(TARGET, ["GE-129"])


def test_a_column_becomes_a_distribution_and_equal_states_merge():
    state = raid()  # 2:1 reads AE, NE, NE, DR, DR, DE.
    found = outcomes(state, state.attack_script("0303", ["tank"]))
    assert len(found) == 4
    assert found.samples is None
    assert found.of(hexes_moved(state, "guard")) == {0: F(1, 2), 2: F(1, 3), None: F(1, 6)}
    assert found.mean(steps_lost(state, "blue")) == F(1, 6)


def test_rolls_with_one_upshot_are_played_once_and_keep_their_chances(monkeypatch):
    state = raid().apply("attack 0303").apply("add tank").apply("done")
    column, played, rolled = ["AE", "NE", "NE", "DR", "DR", "DE"], [], CombatRoll.rolled
    monkeypatch.setattr(CombatRoll, "upshot", lambda _, state, roll: column[int(roll) - 1])
    monkeypatch.setattr(CombatRoll, "rolled", lambda *a: played.append(a[-1]) or rolled(*a))
    found = outcomes(state)
    assert played == [1, 2, 4, 6]
    assert found.of(hexes_moved(state, "guard")) == {0: F(1, 2), 2: F(1, 3), None: F(1, 6)}


def test_a_combat_under_way_needs_no_script():
    state = raid().apply("attack 0303").apply("add tank").apply("done")
    assert outcomes(state).chance(driven_out) == F(1, 2)


def test_the_measure_is_taken_before_a_forced_end_runs_on():
    units = {"tank": "0302", "guard": "0303", "militia": "0505"}
    state = TOY.position(phase="blue combat", units=units)
    found = outcomes(state, state.attack_script("0303", ["tank"]))
    assert found.of(lambda end: (end.phase, end.unit("tank").spent)) == {("blue combat", True): 1}
    assert {end.settled().phase for end in found} == {"red movement"}


def test_a_script_may_begin_with_choices_that_were_forced():
    state = TOY.position(phase="blue combat", units={"tank": "0302", "guard": "0303"})
    script = state.attack_script("0303", ["tank"])
    assert outcomes(state.apply("attack 0303"), script[1:]).chance(driven_out) == F(1, 2)


def test_another_stopping_point_takes_in_a_second_combat():
    def attack_on(view):
        return next((action for action in view.actions() if action.verb == "attack"), None)

    state = raid()  # The foot attacks second, at 1:1 (AE in 2) or at 2:1 (AE in 1).
    script = state.attack_script("0303", ["tank"])
    found = outcomes(state, script, policy=attack_on, until=end_of_phase)
    assert found.chance(lambda end: not end.unit("foot").hex) == F(1, 2) * F(2, 6) + F(1, 2) / 6


def test_plain_play_retreats_and_advances():
    state, script = three_to_one()
    measures = hex_taken(state, TARGET), steps_lost(state, "allied"), steps_lost(state, "german")
    assert outcomes(state, script).of(*measures, hexes_moved(state, "US-143")) == {
        (False, 1, 1, 0): F(1, 6),
        (False, 0, 0, 0): F(1, 6),
        (True, 0, 0, 2): F(2, 6),
        (True, 1, 1, 2): F(1, 6),
        (True, 1, 0, 3): F(1, 6),
    }


def test_the_best_defense_is_determined():
    state, script = three_to_one()  # Four results retreat, and a 5 or a 6 then holds.
    taken = hex_taken(state, TARGET)
    assert outcomes(state, script, best={"german": taken}).chance(taken) == F(4, 6) * F(4, 6)


def test_each_seat_can_have_its_own_measure():
    state, script = three_to_one()  # A defender who only saves steps gives way.
    taken, lost = hex_taken(state, TARGET), steps_lost(state, "allied")
    best = {"german": taken, "allied": lambda end: -lost(end)}
    found = outcomes(state, script, best=best, policy=Plain(state).moves)
    assert (found.chance(taken), found.mean(lost)) == (F(4, 6), F(3, 6))


def test_a_policy_may_mix_its_choices():
    def toss(view):
        return {"lead US-143": 1, "pass": 1} if ("lead", "US-143") in view.actions() else None

    state, script = three_to_one()  # Plain takes the delay at a 5, so only a 6 holds.
    found = outcomes(state, script, policy={"allied": toss})
    assert found.chance(hex_taken(state, TARGET)) == F(4, 6) * (1 - F(1, 2) / 6)


def test_a_breakthrough_belongs_to_the_combat():
    units = {"GE-129": at(N, attack=6), "US-2-141": TARGET, "US-1-142": S}
    state = facing(units, hexes=lane())
    script = [*state.attack_script(TARGET, ["GE-129"]), "roll 6"]  # D1; then 3:1 again.
    lost = steps_lost(state, "allied")
    assert outcomes(state, script).of(lost) == {1: 1}
    assert outcomes(state, script, best={"german": lost}).of(lost) == {1: F(1, 2), 2: F(1, 2)}


def test_an_automatic_result_is_certain():
    state = facing({"GE-129": at(N, attack=20), "US-1-142": TARGET}, phase="movement")
    found = outcomes(state, state.attack_script(TARGET, ["GE-129"]))
    assert found.of(steps_lost(state, "allied"), lambda end: end.phase) == {
        (1, "german movement"): 1
    }


def test_exact_chances_agree_with_sampled_play():
    class Stubborn(Plain):
        def choose(self, view):
            return next((a for a in view.actions() if a.verb == "lead"), super().choose(view))

    state = facing({"US-143": at(N, attack=6), "GE-GarC": TARGET, "GE-I64": TARGET})
    script, bot, games = state.attack_script(TARGET, ["US-143"]), Stubborn(state), 400
    measures = hex_taken(state, TARGET), steps_lost(state, "allied"), steps_lost(state, "german")
    played = Counter()
    for seed in range(games):
        match = hexwar.Match(state, seed)
        match.script(script)
        while ("end", "") not in match.state.actions():
            match.apply(bot.choose(match.state.view(match.state.player)))
        played[tuple(measure(match.state) for measure in measures)] += 1
    exact = outcomes(state, script, policy=bot).of(*measures)
    assert set(played) <= set(exact)
    assert len(exact) > 5
    for result, p in exact.items():
        assert abs(played[result] - games * p) <= 4 * (games * p * (1 - p)) ** 0.5


def test_a_policy_sees_no_secret():
    seen = set()
    outcomes(raid(plan="dig"), ["attack 0303"], policy={"blue": lambda v: seen.add(v.known.plan)})
    assert seen == {"?"}


def test_a_best_choice_rests_on_no_secret():
    def foot_joins(**markers):
        # The foot adds 1/3 to the chance against a resting guard, and 1/6 against one dug in.
        best = {"blue": lambda end: driven_out(end) - F(1, 5) * end.unit("foot").spent}
        found = outcomes(raid(card="bluff", **markers), ["attack 0303", "add tank"], best=best)
        return found.chance(lambda end: end.unit("foot").spent)

    assert (foot_joins(plan="rest", shown=True), foot_joins(plan="dig", shown=True)) == (1, 0)
    assert foot_joins(plan="rest") == foot_joins(plan="dig")


def test_a_best_choice_knows_no_later_roll():
    # The tank alone has DE at a 6, and with the foot at a 5 or a 6. To add the foot only for a 5
    # would be worth 1/3 - 1/24; blind, it is not worth the quarter that it costs.
    def worth(end):
        return (end.unit("guard").steps == 0) - F(1, 4) * end.unit("foot").spent

    found = outcomes(
        raid().push(Declare("0303", ("tank",))).update("tank", spent=True), best={"blue": worth}
    )
    assert found.mean(worth) == F(1, 6)


@frozen
class PickCard(Decision):
    rule, prompt = "1", "pick a card"

    def offers(self, state):
        yield CHOOSE.among(state, ("bluff", "boost"), lambda state, card: state.replace(card=card))


def test_secret_choices_give_a_table_by_pair():
    state = raid().push(ChoosePlan(), PickCard(), CombatRoll("0303", ("tank",)))
    assert {pair: ends.chance(driven_out) for pair, ends in outcomes_by_choice(state).items()} == {
        ("choose dig", "choose bluff"): F(2, 6),
        ("choose dig", "choose boost"): F(3, 6),
        ("choose rest", "choose bluff"): F(3, 6),
        ("choose rest", "choose boost"): F(4, 6),
    }


def test_a_large_question_stops_at_its_limit_or_is_sampled():
    state = raid()
    script = state.attack_script("0303", ["tank"])
    with pytest.raises(TooLarge, match="more than 7 actions"):
        outcomes(state, script, limit=7)
    with pytest.raises(TooLarge, match="Plain"):
        outcomes(state, script, limit=20, best={"blue": driven_out}, until=end_of_phase)
    found = outcomes(state, script, limit=7, samples=300, seed=1)
    assert found.samples == 300
    assert abs(found.chance(driven_out) - F(1, 2)) < 0.1
    assert found == outcomes(state, script, limit=7, samples=300, seed=1)
    assert outcomes(state, script, samples=300).samples is None


@pytest.mark.parametrize(
    ("script", "keywords", "error", "words"),
    [
        ([], {}, UsageError, "no combat is under way"),
        (["attack 0101"], {}, hexwar.IllegalAction, "attack 0101"),
        (["attack 0303", "add scout"], {}, hexwar.IllegalAction, "scout"),
        (["attack 0303"], {"best": {"bleu": driven_out}}, hexwar.UnknownName, "'blue'"),
        (["attack 0303"], {"best": {"blue": lambda end: None}}, UsageError, "a number"),
        (["attack 0303"], {"policy": lambda view: "end"}, hexwar.IllegalAction, "'end'"),
        (["attack 0303"], {"samples": 0}, UsageError, "one sample"),
        (["attack 0303"], {"policy": "greedy"}, TypeError, "a policy is a bot"),
        (["attack 0303"], {"policy": {"red": hexwar.RandomBot}}, TypeError, "a policy is a bot"),
    ],
)
def test_a_bad_question_is_explained(script, keywords, error, words):
    with pytest.raises(error, match=words):
        outcomes(raid(), script, **keywords)


def test_a_match_is_not_a_state():
    with pytest.raises(TypeError, match=r"match\.state"):
        outcomes(hexwar.Match(raid()), ["attack 0303"])


def test_a_table_by_choice_needs_a_secret_choice():
    with pytest.raises(UsageError, match="nobody makes a secret choice"):
        outcomes_by_choice(raid(), ["attack 0303"])


def test_a_script_may_be_spelt_loosely():
    found = outcomes(raid(), ["Attack 303", "add  tank", "done"])
    assert found.chance(driven_out) == F(1, 2)
