"""The greedy bot, in small positions of a game that gives it no advice."""

import pytest
from attrs import frozen

import hexwar
from hexwar.bots.greedy.evaluation import Evaluation
from hexwar.bots.greedy.lookahead import Lookahead
from hexwar.engine import Advice, Decision, Phase, Roll, Verb
from hexwar.engine.verbs import PASS
from hexwar.rules import RuleList
from tests.core.toy.game import Toy
from tests.core.toy.state import ToyState


@frozen(slots=False, kw_only=True)
class TownState(ToyState):
    def objectives(self, side):
        return dict.fromkeys(self.board.hexes("town"), 1)


class Towns(Toy):
    state_type = TownState


GAME = Towns()
GAMBLE, DESERT, WAVE = Verb("gamble", "unit"), Verb("desert", "unit"), Verb("wave")


def position(phase, units, hexes=None, area="0101-0909", game=GAME):
    sketch = hexwar.Sketch(area, hexes or {})
    return game.position(map=sketch, phase=phase, units=units, options={"open": True})


def after_the_phase(state):
    match, bot = hexwar.Match(state, seed=0), hexwar.GreedyBot(0)
    while match.state.phase == state.phase and match.state.player == state.player:
        match.apply(bot.choose(match.state.view(state.player)))
    return match.state


def choice(state):
    return str(hexwar.GreedyBot(0).choose(state.view(state.player)))


def test_it_heads_for_a_distant_objective():
    state = position("blue movement", {"tank": "0501", "guard": "0909"}, {"0509": "clear town"})
    assert after_the_phase(state).unit("tank").hex == "0504"


def test_it_goes_round_a_lake_though_that_leads_away_at_first():
    lake = dict.fromkeys(("0104", "0204", "0304", "0404", "0504"), "lake")
    units = {"foot": "0103", "guard": "0909"}
    state = position("blue movement", units, {**lake, "0105": "clear town"})
    assert after_the_phase(state).unit("foot").hex.startswith("03")


def test_two_units_take_two_objectives():
    towns = {"0403": "clear town", "0603": "clear town"}
    state = position("blue movement", {"tank": "0502", "foot": "0502", "guard": "0909"}, towns)
    assert set(after_the_phase(state).occupied("blue")) == set(towns)


def test_of_two_distant_objectives_it_prefers_the_undefended_to_the_nearer():
    towns = {"0201": "clear town", "0209": "clear town"}
    units = {"foot": "0204", "guard": "0201", "militia": "0201"}
    assert after_the_phase(position("blue movement", units, towns)).unit("foot").hex == "0206"


def test_a_garrison_stays_while_the_enemy_is_near():
    state = position("red movement", {"guard": "0505", "foot": "0508"}, {"0505": "clear town"})
    assert choice(state) == "end"


def test_it_never_overstacks():
    # The three make 4 points, and a hex holds 3. In a corridor, all want the same hex.
    units = {"tank": "0102", "foot": "0103", "scout": "0103", "guard": "0105"}
    state = position("blue movement", units, {"0105": "clear town"}, area="0101-0105")
    after = after_the_phase(state)
    assert len(after.units.on_map("blue")) == 3
    assert set(after.occupied("blue")) == {"0103", "0104"}


def test_it_gathers_for_an_attack():
    units = {"tank": "0502", "foot": "0703", "guard": "0505"}
    after = after_the_phase(position("blue movement", units, {"0505": "clear town"}))
    assert str(after.odds("0505", ["tank", "foot"]).ratio) == "3:1"
    assert set(after.occupied("blue")) <= set(after.board.grid.neighbours("0505"))


def test_it_attacks_when_the_table_favours_it():
    # At 3:1 the table has two eliminations of the defender, and none of the attacker.
    assert choice(position("blue combat", {"tank": "0504", "militia": "0505"})) == "attack 0505"


def test_it_declines_an_attack_that_would_cost_more_than_it_gains():
    # At 1:1 the table has two eliminations of the attacker, and none of the defender.
    assert choice(position("blue combat", {"foot": "0504", "guard": "0505"})) == "end"


@frozen
class Wager(Roll):
    rule, prompt = "9", "roll for the wager"

    unit: str

    def rolled(self, state, roll):
        # The tank wins on 2 to 6, and the foot on a 6 alone.
        won = roll > (1 if self.unit == "tank" else 5)
        return state.eliminate("guard" if won else self.unit, self.rule, "a wager")


@frozen
class Novelty(Decision):
    rule, prompt = "9", "do something new, or pass"

    def offers(self, state):
        units = state.units.on_map("blue")
        yield DESERT.units(state, units, lambda s, unit: s.eliminate(unit, self.rule, "gone"))
        yield GAMBLE.units(state, units, lambda s, unit: s.push(Wager(unit.id)))
        yield WAVE.alone()
        yield PASS.alone()


class Novel(Towns):
    sequence = RuleList(
        Phase("novelty", "9", lambda state: state.push(Novelty()), "blue"),
        *Toy.sequence,
        kind="phase",
    )


@pytest.mark.parametrize(("unit", "wanted"), [("tank", "gamble tank"), ("foot", "pass")])
def test_an_unknown_verb_is_played_only_if_it_is_expected_to_gain(unit, wanted):
    assert choice(position("novelty", {unit: "0101", "guard": "0909"}, game=Novel())) == wanted


def test_rolls_with_the_same_result_are_judged_once_and_keep_their_chances():
    judged = []

    class Stakes(Evaluation):
        def gain(self, later):
            judged.append(later)
            return -6 if later.unit("guard").hex else 6

    state = position("novelty", {"tank": "0101", "guard": "0909"}, game=Novel())
    future = Lookahead(Stakes(state, "blue", "blue"), seed=0).follow([GAMBLE("tank")])
    assert future.gain(6) == pytest.approx(5 - 1)
    assert len(judged) == 2


@pytest.mark.parametrize(("won", "pays", "looks"), [(6, True, 1), (0.4, False, 2)])
def test_only_a_close_case_is_judged_on_every_roll(won, pays, looks):
    judged = []

    class Stakes(Evaluation):
        def gain(self, later):
            judged.append(later)
            return -6 if later.unit("guard").hex else won

    state = position("novelty", {"tank": "0101", "guard": "0909"}, game=Novel())
    future = Lookahead(Stakes(state, "blue", "blue"), seed=0).follow([GAMBLE("tank")])
    # Five rolls in six win, the middling ones among them: the means are 4 and -2/3.
    assert (future.gains_more_than(0, 6), len(judged)) == (pays, looks)


@pytest.mark.parametrize(
    ("merits", "wanted"), [({"wave": 1}, "wave"), ({"gamble": -1}, "pass")], ids=["for", "against"]
)
def test_a_games_advice_outweighs_the_look_ahead(merits, wanted):
    class Opinion(Advice):
        def merit(self, state, action):
            return merits.get(action.verb)

    class Advised(Novel):
        advice = Opinion()

    assert choice(position("novelty", {"tank": "0101", "guard": "0909"}, game=Advised())) == wanted


def test_it_cannot_see_a_secret():
    sketch = hexwar.Sketch("0101-0909")
    units = {"tank": "0504", "guard": "0505"}
    for seed in range(8):
        choices = set()
        for plan in ("dig", "rest"):
            markers = {"card": "bluff", "plan": plan}
            state = GAME.position(map=sketch, phase="blue combat", units=units, markers=markers)
            choices.add(hexwar.GreedyBot(seed).choose(state.view("blue")))
        assert len(choices) == 1
