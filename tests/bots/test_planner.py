"""The planner, in small positions and in the bundled games."""

import os
import subprocess
import sys

import pytest

import hexwar
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.prospects import Footing, Prospects
from hexwar.bots.planner.reach import Raider
from tests.bots.test_greedy import GAME
from tests.noretreat import positions as noretreat
from tests.salerno.positions import field
from tests.sicily import positions as sicily

TOWN = "clear town"


def position(phase, units, hexes, turn=1):
    sketch = hexwar.Sketch("0101-0909", hexes)
    return GAME.position(map=sketch, phase=phase, turn=turn, units=units, options={"open": True})


def choice(state, bot=hexwar.PlannerBot):
    return str(bot(0).choose(state.view(state.player)))


def after_the_phase(state, bot=hexwar.PlannerBot):
    match, player = hexwar.Match(state, seed=0), bot(0)
    while match.state.phase == state.phase and match.state.player == state.player:
        match.apply(player.choose(match.state.view(state.player)))
    return match.state


def test_in_the_last_turn_it_stakes_a_unit_on_a_town_where_greedy_does_not():
    # At 1:1 two rolls clear the town and two kill the attacker. Without the town, blue loses.
    state = position("blue combat", {"foot": "0504", "guard": "0505"}, {"0505": TOWN}, turn=2)
    assert choice(state) == "attack 0505"
    assert choice(state, hexwar.GreedyBot) == "end"


def test_it_makes_no_even_attack_for_nothing():
    state = position("blue combat", {"foot": "0504", "guard": "0505"}, {"0909": TOWN})
    assert choice(state) == "end"


def test_one_unit_holds_the_pass_that_leads_to_two_towns():
    # In either town the guard would leave the other open to the tank.
    lake = {f"0{column}05": "lake" for column in range(1, 10) if column != 5}
    hexes = {**lake, "0407": TOWN, "0607": TOWN}
    after = after_the_phase(position("red movement", {"guard": "0407", "tank": "0504"}, hexes))
    assert not {"0407", "0607"} & set(after.reach("tank"))


@pytest.mark.parametrize("guard", ["0504", "0403", "0606", "0909"])
def test_the_enemy_is_expected_wherever_it_can_really_go(guard):
    state = position("red movement", {"guard": guard, "tank": "0502"}, {"0503": "hill"})
    raider = Raider(Outlook(state, "red", "red"), "0502")
    assert set(raider.range(state.occupied("red")).enter) >= {"0502", *state.reach("tank")}


def test_the_enemy_is_not_expected_beyond_a_zone():
    state = position("red movement", {"guard": "0104", "tank": "0102"}, {})
    entered = Raider(Outlook(state, "red", "red"), "0102").range(state.occupied("red")).enter
    assert "0103" in entered
    assert "0105" not in entered


@pytest.mark.parametrize(
    ("phase", "turn", "last"),
    [("red movement", 2, True), ("blue movement", 2, False), ("red movement", 1, False)],
)
def test_it_knows_when_the_enemy_has_no_turn_left(phase, turn, last):
    state = position(phase, {"guard": "0909", "tank": "0101"}, {}, turn)
    assert Outlook(state, state.player, state.side).last_word == last


def test_it_leaves_the_map_for_points():
    # 23.1.4: two units with 6 attack factors in N1, whose road is in supply, score 5.
    units = {"US-BH531R": "2702", "US-143": "2701", "US-1-142": "2701", "GE-I64": "4020"}
    state = hexwar.load("salerno").position(
        scenario="avalanche",
        map=hexwar.Sketch("1600-4627"),
        turn=8,
        phase="allied movement",
        units=units,
    )
    after = after_the_phase(state)
    assert {unit.id for unit in after.units.at("N1")} == {"US-143", "US-1-142"}


def test_it_makes_a_breakthrough_attack():
    # 10 against 3 is 3:1, and a 6 there is D1. From the hex won, 6 against 2 is 3:1 again.
    weak = {"at": "0506", "losses": 1}
    units = {"US-143": "0504", "US-141": "0504", "GE-I64": "0505", "GE-II64": weak}
    match = hexwar.Match(
        field("allied combat", units, hexes={"0506": "clear objective"}), auto_roll=False
    )
    match.attack("0505", ["US-143", "US-141"])
    for action in ("roll 6", "pass", "retreat 0303"):
        match.apply(action)
    bot, played = hexwar.PlannerBot(0), []
    while match.state.player == "allied" and match.state.phase == "allied combat":
        played.append(str(bot.choose(match.state.view("allied"))))
        match.apply(played[-1])
    assert "attack 0506" in played


@pytest.mark.parametrize("budget", [-1, 2.5, "many"])
def test_a_budget_is_a_count(budget):
    with pytest.raises(hexwar.UsageError, match="budget"):
        hexwar.PlannerBot(budget=budget)


@pytest.mark.parametrize("name", hexwar.games())
def test_it_plays_both_sides_of_a_first_turn(name):
    game = hexwar.load(name)
    match = hexwar.Match(game.start(game.scenarios[0]), seed=0)
    first = match.state.turn
    bots = {seat: hexwar.PlannerBot(0, budget=2) for seat in match.state.seats}
    while match.state.turn == first and (seat := match.state.player):
        match.apply(bots[seat].choose(match.state.view(seat)))
    assert match.state.turn > first


def test_it_plays_a_strangers_game_with_secrets_and_no_budget():
    match = hexwar.Match(GAME.start("raid"), seed=0)
    assert match.play([hexwar.PlannerBot(0, budget=0), hexwar.PlannerBot(1)])


def test_a_seed_gives_the_same_game_in_any_process(tmp_path):
    def record(hash_seed):
        file = tmp_path / f"{hash_seed}.jsonl"
        line = f"-m hexwar play sicily gela --seed 1 --bots planner,planner --record {file}"
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        subprocess.run([sys.executable, *line.split()], env=env, check=True, capture_output=True)
        return file.read_text()

    assert record("1") == record("2")


def played(state, phases):
    """The state once the planner has played some phases for the side to act, and its actions."""
    match, bot, seat = hexwar.Match(state, seed=0), hexwar.PlannerBot(0), state.player
    actions = []
    while match.state.phase in phases and match.state.player == seat:
        actions.append(str(bot.choose(match.state.view(seat))))
        match.apply(actions[-1])
    return match.state, actions


def test_units_that_go_the_same_way_move_as_a_stack():
    units = {"US-7": "0101", "US-15": "0101", "IT-5": "0112"}
    state = sicily.field(
        "allied movement", units, area="0101-0112", hexes={"0112": "clear airfield"}
    )
    after, actions = played(state, ["allied movement"])
    assert after.unit("US-7").hex == after.unit("US-15").hex != "0101"
    assert [action.split()[0] for action in actions] == ["select", "add", "move"]


def test_it_reads_an_attack_from_the_games_table():
    # At 3:1 the rolls give NE, EX, DR, DR, DL and DL: four retreats, and three steps for one.
    state = noretreat.field("allied combat", {})
    footing = Footing(state.game.tables[0])
    assert Prospects().blow(state, footing, 3, steps=2) == pytest.approx((4 / 6, 3 / 6, 1 / 6))
    assert Prospects().blow(state, footing, 3, steps=1).clears == pytest.approx(5 / 6)


def test_in_the_last_turn_the_germans_close_their_line():
    # The land is five hexes wide, and a unit bars three.
    hexes = {f"0{column}01": "clear north_edge" for column in range(1, 6)}
    hexes |= {f"0{column}12": "clear south_edge" for column in range(1, 6)}
    units = {"GE-94": "0104", "GE-65": "0104", "US-34": "0112"}
    sketch = hexwar.Sketch("0101-0512", hexes)
    state = noretreat.italy("german movement", units, scenario="gothic-line", turn=22, map=sketch)
    assert noretreat.until(state, "the end").result.winner is None
    after, _ = played(state, ["german movement"])
    assert noretreat.until(after, "the end").result.winner == "german"


def test_it_plans_loads_and_lands_a_second_invasion():
    expedition = ["BR-11", "BR-21Bch"]
    state = sicily.theatre("special events", dict.fromkeys(expedition, "africa"), turn=7)
    plans = played(state, ["special events"])[0].plans
    assert [(plan.operation, plan.turn) for plan in plans] == [("goblet", 12)]
    marker = [{"operation": "goblet", "turn": 12, "placed": 7}]
    units = dict.fromkeys(expedition, "africa")
    state = sicily.theatre("special movement", units, turn=7, plans=marker)
    loaded, _ = played(state, ["special movement"])
    assert {unit.id for unit in loaded.units.at("invasion")} == set(expedition)
    units = dict.fromkeys(expedition, "invasion")
    state = sicily.theatre("pre-invasion", units, turn=12, plans=marker)
    landed, _ = played(state, ["allied transport"])
    assert all(unit.hex in state.board.calabria for unit in landed.units.each(expedition))


@pytest.mark.parametrize(("holder", "leaves"), [("US-7", True), ("GE-104", False)])
def test_it_evacuates_sicily_once_messina_is_lost(holder, leaves):
    units = {holder: "4225", "GE-382": "4022"}  # Messina, and the port of Milazzo.
    state = sicily.theatre("special events", units, turn=9, fall_turn=5)
    state = state.apply("pass") if state.player == "allied" else state
    assert played(state, ["special events"])[0].evacuating == leaves


def test_in_an_evacuation_the_germans_embark():
    state = sicily.theatre("axis movement", {"GE-382": "4022"}, turn=9, evacuating=True)
    assert choice(state) == "evacuate GE-382"
