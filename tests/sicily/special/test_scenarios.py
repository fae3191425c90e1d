"""Victory points and the scenarios (17.0, PB3 to PB5)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    GAME,
    at,
    battle,
    field,
    shore,
    targets,
    theatre,
    until,
    where,
)


def points(units, result, script="roll 1", attacker=None):
    """What an attack on 0606 from 0605 scores."""
    attacker = attacker or ("US-7" if next(iter(units))[:2] in ("GE", "IT") else "GE-104")
    side = "allied" if attacker == "US-7" else "axis"
    state = battle({attacker: at("0605", attack=30), **units}, attacker, result, side=side)
    return play(state, script).victory_points


@pytest.mark.rule("PB4.4.1")
def test_three_steps_of_good_allied_units_cost_a_point():
    assert points({"US-7": "0606"}, "DE") == 0
    assert points({"US-7": "0606", "US-15": at("0606", losses=1)}, "DE", "lead US-7, roll 1") == -1
    assert points({"US-157": "0606", "US-179": "0606"}, "DE", "lead US-157, roll 1") == 0


@pytest.mark.rule("PB4.4.2")
def test_an_elite_step_costs_one_point_or_two_among_ordinary_troops():
    assert points({"US-504": "0606", "US-3Rngr": "0606"}, "DE", "lead US-504, roll 1") == -3
    assert points({"US-504": "0606", "US-157": "0606"}, "DE", "lead US-504, roll 1") == -4


@pytest.mark.rule("PB4.4.4", "PB4.4.5")
def test_german_steps_score_by_threes_or_singly_when_cut_off_and_italians_never():
    assert points({"GE-104": "0606", "GE-Neapel": "0606"}, "DE", "lead GE-104, roll 1") == 1
    assert points({"GE-104": "0606", "GE-904": "0606"}, "DE", "lead GE-104, roll 1") == 0
    assert points({"GE-104": at("0606", out_of_supply=True)}, "DE") == 2
    assert points({"IT-33": at("0606", out_of_supply=True)}, "DE") == 0


@pytest.mark.rule("14.4", "PB4.5.3", "PB4.5.4", "PB4.5.5")
@pytest.mark.parametrize(
    ("first", "second", "cost"),
    [
        ("BR-128", "BR-138", -2),
        ("US-141", "US-142", -3),
        ("US-16", "US-18", -3),
        ("US-133", "US-135", -3),
    ],
)
def test_a_reserve_is_paid_for_once(first, second, cost):
    state = theatre(
        "allied transport",
        {first: "africa", second: "africa", "US-1051": "2632"},
        scenario="what-if",
    )
    assert play(state, f"sail {first}").victory_points == cost
    assert play(state, f"sail {first}, sail {second}").victory_points == cost


@pytest.mark.rule("PB4.5.2", "PB5.3.3")
def test_group_b_costs_a_point_and_the_other_division_stays_in_africa():
    for group, places, cost in (
        ("a", ["invasion", "africa"], 0),
        ("b", ["africa", "invasion"], -1),
    ):
        state = play(GAME.start("campaign"), f"done, choose group-{group}")
        assert (where(state, "US-141", "US-16"), state.victory_points) == (places, cost)


@pytest.mark.rule("PB4.5.6", "PB5.4.4")
def test_the_reaction_group_scores_if_it_comes_before_the_allies():
    def entry(allies):
        state = theatre("axis movement", {"GE-9": "italy", **allies}, scenario="what-if")
        return play(state, "select GE-9, move 6022").victory_points

    assert (entry({}), entry({"US-7": "4129"})) == (3, 0)


@pytest.mark.rule("PB4.5.6", "PB5.3.4")
def test_in_the_campaign_the_reaction_group_scores_once_though_the_allies_are_in_calabria():
    units = {"GE-9": "italy", "GE-67": "italy", "US-7": "4129"}
    state = play(theatre("axis movement", units, calabria_invaded=True), "select GE-9, move 6022")
    assert state.victory_points == play(state, "select GE-67, move 6022").victory_points == 3


@pytest.mark.rule("PB4.2")
def test_messina_is_worth_six_less_after_ten_turns():
    def score(turn):
        state = theatre("allied movement", {"US-7": "4224"}, turn=turn)
        return play(state, "select US-7, move 4225").score()["allied"]

    assert score(10) - score(11) == 6


@pytest.mark.rule("17.0", "PB5.2.5", "PB5.3.5", "PB5.4.5")
@pytest.mark.parametrize(
    ("scenario", "floors"),
    [
        ("husky", (29, 20, 15, 12, 9)),
        ("campaign", (36, 32, 30, 27, 25)),
        ("what-if", (36, 32, 30, 27, 25)),
    ],
)
def test_the_levels_of_victory(scenario, floors):
    def result(total):
        return str(field("victory", {}, scenario=scenario, turn=14, victory_points=total).result)

    levels = ["allied decisive", "allied operational", "allied marginal"]
    levels += ["axis marginal", "axis operational", "axis decisive"]
    assert [result(floor) for floor in floors] == [f"{level} victory" for level in levels[:-1]]
    assert [result(floor - 1) for floor in floors] == [f"{level} victory" for level in levels[1:]]


@pytest.mark.rule("PB4.1", "PB5.1.6")
def test_gela_takes_three_points_from_its_own_objectives():
    def ending(held, lost=0):
        state = theatre("victory", {}, scenario="gela", allied_control=held, victory_points=lost)
        return state.score()["allied"], state.result.winner

    assert ending(["1823", "2224", "1923", "2025", "1927"]) == (5, "allied")
    assert ending(["1823", "2025", "1927"]) == (3, "allied")
    assert ending(["1823", "2025", "2632"]) == (2, "axis")
    assert ending([], lost=-3) == (-3, "axis")


@pytest.mark.rule("PB5.1.2", "PB5.2.2", "PB5.3.2", "PB5.4.2")
@pytest.mark.parametrize(
    ("name", "turns"), [("gela", 2), ("husky", 14), ("campaign", 14), ("what-if", 14)]
)
def test_each_scenario_opens_dry_and_calm_and_runs_its_length(name, turns):
    state = until(GAME.start(name), "allied transport", roll=10)
    assert (state.turn, state.weather, state.storm) == (1, "dry", False)
    assert field("victory", {}, scenario=name, turn=turns - 1).result is None
    assert field("victory", {}, scenario=name, turn=turns).result


@pytest.mark.rule("PB5.1.1", "PB5.2.1", "PB5.3.1", "PB5.4.1")
def test_each_scenario_keeps_to_its_area():
    def reach(scenario, hex):
        return set(
            theatre("axis movement", {"GE-104": hex, "GE-382": "2225"}, scenario=scenario).reach(
                "GE-104"
            )
        )

    ends = reach("gela", "2224") | reach("gela", "2121") | reach("gela", "2029")
    assert {hex[:2] for hex in ends} == {"17", "18", "19", "20", "21", "22"}
    assert {int(hex[2:]) for hex in ends} == set(range(21, 30))
    assert [bool(reach(name, "italy")) for name in ("husky", "campaign", "what-if")] == [
        False,
        True,
        True,
    ]


@pytest.mark.rule("PB5.1.3", "PB5.1.4", "PB3.1.2")
def test_gela_starts_with_the_landing_and_has_only_weather_for_strategy():
    state = play(GAME.start("gela"), "done")
    assert (state.phase, state.operations) == ("allied transport", ("husky_2",))
    assert not any(unit.losses for unit in state.units)
    state = play(theatre("special events", {"US-7": "1825"}, scenario="gela"), "roll 9")
    assert (state.phase, state.weather, state.unit("US-7").out_of_supply) == (
        "allied movement",
        "mud",
        False,
    )


@pytest.mark.rule("PB5.1.5")
def test_gela_has_two_of_each_support_one_jump_four_follow_ups_and_no_replacements():
    state = play(GAME.start("gela"), "done")
    assert (state.air_points, state.naval_points) == ({"allied": 2, "axis": 2}, 2)
    assert_refused(state, "jump US-504, place 1925, jump US-505", rule="11.3.2")
    followers = ["US-70Tk", "US-753Tk", "US-91Rcn", "US-5AFA", "US-TF"]
    units = {"US-531": "1825", "US-7": "eliminated", **dict.fromkeys(followers, "follow-up")}
    state = theatre(
        "replacement",
        units,
        scenario="gela",
        turn=1,
        invasion_turn=1,
        replacements={"allied": 1},
    )
    assert_refused(
        state, *(f"land {id}, done" for id in followers[:4]), "land US-TF", rule="13.4.6"
    )


@pytest.mark.rule("PB5.2.3")
def test_husky_and_its_historical_set_up():
    state = GAME.start("husky", {"historical": True})
    assert (state.replacements, where(state, "US-16", "US-141")) == (
        {"allied": 6, "axis": 2},
        ["invasion", "africa"],
    )
    assert {unit.identity: unit.hex for unit in state.units if unit.identity} == {
        "B/202": "1307",
        "A/206": "2332",
        "A/202": "1410",
        "230": "2407",
        "136": "2511",
        "Trapani": "1602",
        "Siracusa": "2632",
        "B/207": "1620",
        "19": "3016",
        "18": "1823",
        "Catania": "3027",
        "208": "1903",
        "213": "3227",
        "B/206": "1931",
        "Messina": "4225",
    }
    state = play(state, "pass, pass, choose 0, choose 0")
    assert where(state, "US-14Rngr", "US-3Rngr") == ["1722", "1519"]
    assert_refused(state, "jump US-505", rule="PB5.2.3")
    state = until(state, "allied movement")
    assert where(state, "US-14Rngr", "US-504", "BR-3Cdo", "BR-1SR", "BR-1AL") == [
        "1822",
        "2024",
        "2631",
        "2631",
        "2729",
    ]


@pytest.mark.rule("PB3.1.3")
def test_reinforcements_reach_their_boxes_untried_in_their_turns():
    units = {"GE-382": "due", "GE-Ers1": "due", "BR-11": "due"}
    assert where(field("special events", units, scenario="husky", turn=2), *units) == [
        "italy",
        "due",
        "due",
    ]
    state = field("special events", units, scenario="husky", turn=4)
    assert (where(state, *units), state.unit("GE-Ers1").untried) == (
        ["italy", "italy", "africa"],
        True,
    )


@pytest.mark.rule("PB5.2.4", "PB5.3.4")
def test_husky_alone_keeps_jumps_near_friends_and_the_british_airborne_idle():
    units = {
        "US-504": "africa",
        "US-7": "0601",
        "BR-13": "0612",
        "BR-1Para": "0202",
        "IT-5": "0203",
    }
    husky, campaign = (field("allied transport", units, scenario=s) for s in ("husky", "campaign"))
    assert "0606" in targets(play(husky, "jump US-504"), "place")
    assert_refused(husky, "jump US-504, place 0607", rule="PB5.2.4")
    assert "0607" in targets(play(campaign, "jump US-504"), "place")
    with pytest.raises(hexwar.IllegalAction, match="turn of its jump"):
        husky.odds("0203", "BR-1Para")
    assert campaign.odds("0203", "BR-1Para").attack == 3


@pytest.mark.rule("PB5.2.4")
def test_husky_keeps_two_divisions_west_and_calls_two_beach_units_away():
    def free(**more):
        return "0610" in field(
            "allied movement", {"US-CCA": "0609"}, scenario="husky", **more
        ).reach("US-CCA")

    assert [free(turn=9), free(turn=8, captured=["2407"]), free(turn=9, captured=["2407"])] == [
        True,
        True,
        False,
    ]
    state = shore(
        "allied transport", {"US-540": "0205", "US-531": "0208"}, scenario="husky", turn=5
    )
    assert where(state, "US-540", "US-531") == ["withdrawn", "0208"]


@pytest.mark.rule("PB5.3.3")
def test_the_axis_redeploys_three_units_of_each_nation_within_sicily():
    state = until(
        play(GAME.start("campaign"), "done, choose group-a, plan husky_2"), "pre-invasion"
    )
    assert "IT-113" not in targets(state, "select")
    state = play(
        state, "select GE-104, place 2030, select GE-115, place 2030, select GE-129, place 2031"
    )
    assert {id[:2] for id in targets(state, "select")} == {"IT"}


@pytest.mark.rule("PB5.3.4")
def test_a_landing_in_calabria_frees_the_reaction_group_and_keeps_the_cuneense():
    units = {"US-504": "africa", "GE-9": "due", "IT-Cuneense": "5225"}
    state = theatre("allied transport", units, turn=9)
    assert where(until(state, "engineering"), "GE-9", "IT-Cuneense") == ["due", "withdrawn"]
    state = until(play(state, "jump US-504, place 4925"), "engineering")
    assert where(state, "GE-9", "IT-Cuneense") == ["italy", "5225"]


@pytest.mark.rule("PB5.4.3", "PB5.4.4")
def test_two_markers_point_to_calabria_where_two_of_each_nation_may_redeploy():
    state = play(GAME.start("what-if"), "done, choose group-a, choose calabria, plan baytown")
    assert targets(state, "plan") == {"buttress", "goblet", "no-invasion"}
    state = play(state, "plan goblet, schedule 6")
    assert targets(state, "plan") == {"husky_1", "husky_2", "buttress", "no-invasion"}
    state = until(state, "pre-invasion")
    assert "IT-5" not in targets(state, "select")
    state = play(state, "select IT-113, place 4925, select IT-114, place 4925")
    assert targets(state, "select") == {"GE-382", "GE-904"}
    state = play(state, "select GE-382, place 4226, select GE-904, place 4226")
    assert state.operations == ("baytown", "goblet")


@pytest.mark.rule("PB5.4.4")
def test_four_parachute_units_may_fly_on_turn_one_and_jump_from_turn_two():
    paras = ["GE-1FJ", "GE-3FJ", "GE-4FJ", "GE-MGFJ"]
    state = until(GAME.start("what-if"), "axis transport")
    assert not targets(state, "jump")
    state = play(state, *(f"fly {id}, place 2724" for id in paras))
    assert len(state.voyages) == 4
    assert targets(field("axis transport", {"GE-1FJ": "italy"}, scenario="what-if"), "jump")


def test_the_official_answers_on_the_set_ups():
    rosters = {name: GAME.scenario(name).position.units for name in GAME.scenarios}
    for name, roster in rosters.items():
        assert ({"GE-1FJ", "IT-185Nembo"} <= set(roster)) == (name in ("campaign", "what-if"))
        assert name == "gela" or list(roster.values()).count("follow-up") == 14


@pytest.mark.rule("PB5.4.3")
@pytest.mark.parametrize("scenario", ["campaign", "what-if"])
def test_two_german_units_begin_in_calabria(scenario):
    state = GAME.start(scenario)
    mainland = [unit for unit in state.units if unit.hex in state.board.calabria]
    assert sum(unit.nation == "german" for unit in mainland) >= 2


@pytest.mark.rule("PB5.2.4")
def test_british_airborne_troops_attack_in_the_turn_of_their_jump():
    units = {"BR-1Para": "africa", "BR-13": "0601", "IT-5": "0606"}
    state = field("allied transport", units, scenario="husky")
    state = play(state, "jump BR-1Para, place 0605, roll 1, end, attack 0606")
    assert state.combat.attackers == ("BR-1Para",)
