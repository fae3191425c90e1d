"""Odds and modifiers (12.0), and the special units that change them (15.5, 16.0)."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.kasserine.positions import (
    cannon,
    combat,
    declared,
    drms,
    field,
    gi,
    grenadier,
    howitzer,
    like,
    odds,
    panzer,
    rifles,
    rolled,
    sherman,
    targets,
    theatre,
    totals,
    until,
)

FRONT = {"A": gi("0707"), "G": rifles("0706")}
WADI = {"wadi": "0706/0707"}


@pytest.mark.rule("12.1.3")
def test_the_attacker_orders_the_combats():
    units = FRONT | {"B": gi("0303"), "F": rifles("0302", attack=5)}
    state = field("axis combat", units, attacks=[declared("G"), declared("F", hexes=["0303"])])
    assert totals(play(state, "resolve 0303, roll 4")) == (5, 5)


@pytest.mark.rule("12.2.1", "12.2.2", "12.2.3")
def test_the_defender_has_its_best_terrain_and_the_attacker_none():
    assert drms(odds(FRONT, "G", hexes={"0707": "hill woods town"})) == {"12.2.2": 1}
    assert drms(odds(FRONT, "G", hexes={"0707": "hill"}, hexsides=WADI)) == {
        "12.2.2": 1,
        "12.2.7": 1,
    }
    assert odds(FRONT, "G", hexes={"0706": "mountain"}).drm == 0


@pytest.mark.rule("12.2.2")
def test_the_example_of_hexside_terrain():
    sketch = hexwar.Sketch("5422-5928", hexsides={"wadi": "5625/5626"})
    units = {"A": gi("5625"), "B": gi("5725"), "G": rifles("5626")}
    state = theatre("weather", units, sketch=sketch)
    assert drms(state.odds("5625", "G", also=["5725"]))["12.2.7"] == 1
    assert "12.2.7" not in drms(state.odds("5626", ["A", "B"]))


@pytest.mark.rule("12.2.4", "12.2.7")
def test_attacks_over_a_wadi():
    assert (
        odds(
            FRONT,
            "G",
            hexsides=WADI,
            weather="rain",
            supplied=True,
            hexes={"0705": "axis_supply", "0708": "allied_supply"},
        ).drm
        == 2
    )
    assert odds(FRONT, "G", hexsides=WADI | {"bridge": "0706/0707"}).drm == 1
    assert odds(FRONT | {"C": cannon("0709")}, "G", hexsides=WADI, support=["C"]).drm == 1
    tanks = field(
        "axis declaration", FRONT | {"P": panzer("0706"), "F": rifles("0706")}, hexsides=WADI
    )
    assert_refused(tanks, "attack 0707, add P", rule="12.2.4")


@pytest.mark.rule("12.2.5")
def test_halvings_add_up():
    units = {"A": gi("0707"), "P": panzer("0706", attack=17)}
    ground = {
        "hexes": {"0707": "mountain"},
        "hexsides": {"escarpment": "0706/0707", "trail": "0706/0707"},
    }
    assert odds(units, "P", **ground).attack == 4
    assert odds(units, "P", supplied=False, **ground).attack == 2


@pytest.mark.rule("12.2.6")
def test_lorried_infantry_attacks_a_mountain_and_armor_does_not():
    state = field(
        "axis declaration",
        FRONT | {"P": panzer("0706"), "F": rifles("0706")},
        hexes={"0707": "mountain"},
    )
    assert_refused(state, "attack 0707, add P", rule="12.2.6")
    assert state.odds("0707", "G").attack == 6


@pytest.mark.rule("12.5.1")
def test_barrage_is_allotted_before_air_support():
    units = FRONT | {"C": cannon("0703"), "GE-DAK-HQ": "0703", "GE-6-3JU": "ready"}
    state = combat(units, "G")
    assert (targets(state, "support"), targets(play(state, "done"), "support")) == (
        {"C"},
        {"GE-6-3JU"},
    )


@pytest.mark.rule("12.5.2")
@pytest.mark.parametrize(
    ("defense", "ratio"), [(2, "5:1"), (3, "3:1"), (4, "2:1"), (5, "2:1"), (6, "3:2")]
)
def test_the_example_of_rounding(defense, ratio):
    units = {"A": gi("0707", defense=defense), "G": rifles("0706", attack=10)}
    assert f"at {ratio} on" in rolled(play(combat(units, "G"), "roll 1")).text


@pytest.mark.rule("12.5.3", "12.5.4")
@pytest.mark.parametrize(
    ("table", "attack", "defense", "ending"),
    [
        ("assault", 1, 5, "1:5 on"),
        ("assault", 1, 6, "1:5, die +2"),
        ("mobile", 1, 6, "1:6 on"),
        ("mobile", 1, 7, "1:6, die +2"),
        ("assault", 20, 1, "7:1 on"),
        ("mobile", 20, 1, "8:1 on"),
    ],
)
def test_odds_off_the_table(table, attack, defense, ending):
    units = {"A": gi("0707", defense=defense), "P": panzer("0706", attack=attack)}
    assert f"at {ending}" in rolled(play(combat(units, "P", table=table), "roll 1")).text


@pytest.mark.rule("12.5.5", "12.5.6", "12.5.7", "14.2.2")
def test_modifiers_net_out_to_three_at_most_and_move_the_roll():
    ground = {"hexes": {"0707": "mountain"}, "hexsides": WADI, "strongpoints": {"0707": "allied"}}
    units = FRONT | {"G": rifles("0706", attack=15)}
    state = play(combat(units, "G", **ground), "roll 1")
    assert drms(state) == {"12.2.2": 2, "12.2.7": 1, "14.2.2": 1, "12.5.6": -1}
    assert rolled(state).text.endswith("3:1, die +3 on the assault table: A1/D2R")


@pytest.mark.rule("14.2.3")
def test_a_captured_strongpoint_helps_nobody():
    units = {"A": gi("0707"), "P": panzer("0706")}
    assert odds(units, "P", table="mobile", strongpoints={"0707": "axis"}).drm == 0


@pytest.mark.rule("15.5.2")
def test_rommel_gives_two_bonuses_and_one_in_a_turn():
    units = FRONT | {"GE-ROMMEL": "0706"}
    state = play(combat(units, "G", rommel_turns=[1]), "support rommel, roll 5")
    assert (drms(state), state.rommel_turns) == ({"15.5.2": -1}, (1, 2))
    for turns in ([2], [1, 3]):
        assert combat(units, "G", rommel_turns=turns).player == "chance"
    assert combat(units | {"GE-ROMMEL": "0705"}, "G").player == "chance"


def flak(at, deployed=True):
    """An 88: 1-1-8 on the march, barrage 4 and FPF 5 when deployed."""
    return like("GE-2-25FL", at, deployed=deployed)


@pytest.mark.rule("16.1.2", "16.1.3", "16.1.4")
@pytest.mark.parametrize(
    ("enemy", "deployed", "strengths"),
    [(sherman, True, (4, 5)), (sherman, False, (1, 1)), (gi, True, (1, 1))],
)
def test_an_antitank_unit_is_strong_when_deployed_against_armor(enemy, deployed, strengths):
    units = {"AT": flak("0706", deployed), "U": enemy("0707")}
    assert (odds(units, "AT").attack, odds(units, "U", hex="0706").defense) == strengths


@pytest.mark.rule("16.1.1", "16.1.6", "16.1.7")
def test_antitank_strength_is_no_fire_support_but_a_base_for_it():
    units = {
        "AT": flak("0707"),
        "T": sherman("0706"),
        "C": cannon("0710", fpf=9),
        "other": flak("0709"),
    }
    assert targets(field("axis reserve", units), "support") == {"C"}
    assert totals(play(combat(units, "T", side="allied", fire={"C": "0707"}), "roll 1")) == (3, 10)


@pytest.mark.rule("16.1.5")
def test_antitank_fire_hits_only_armor_and_risks_nothing():
    units = {
        "AT": flak("0706"),
        "T": sherman("0707", defense=4),
        "A": gi("0707"),
        "B": gi("0807"),
        "H": howitzer("0710"),
    }
    state = play(
        field("axis declaration", units, fire={"H": "0707"}),
        "attack 0707, add AT, done, choose anti-tank, end, roll 2",
    )
    assert totals(state) == (4, 4)
    assert rolled(state).text.endswith("assault table: A1/D1R")
    assert [state.units[id].steps for id in ("AT", "T", "A")] == [1, 1, 2]
    assert state.step.units == ("T",)
    with pytest.raises(hexwar.IllegalAction, match=r"16\.1\.5"):
        odds(
            units,
            "AT",
            table="anti-tank",
            hexsides={"escarpment": "0706/0707", "trail": "0706/0707"},
        )


def arms(units=None, **others):
    team = {"A": gi("0707"), "P": panzer("0706"), "G": grenadier("0607")} | (units or {})
    return drms(odds(team, "P", "G", **others)).get("16.2.1", 0)


@pytest.mark.rule("16.2.1", "16.2.2", "16.2.4")
def test_combined_arms_needs_german_tanks_and_infantry():
    assert arms() == -1
    assert arms({"G": like("GE-33AA", "0607")}) == 0
    assert arms({"G": like("IT-V-7BER", "0607")}) == 0
    assert arms({"P": like("GE-1-33AA", "0706")}) == 0


@pytest.mark.rule("16.2.3")
def test_what_cancels_combined_arms():
    trail = {"trail": "0706/0707"}
    assert arms(strongpoints={"0707": "allied"}) == arms(hexes={"0707": "town"}) == 0
    assert arms(hexes={"0707": "mountain"}, hexsides=trail) == 0
    assert arms(hexsides={"escarpment": "0706/0707", **trail}) == 0
    assert arms({"T": sherman("0707")}) == arms({"BR-72AT": "0707"}) == 0
    assert arms({"US-A-81RN": "0707"}) == -1


@pytest.mark.rule("16.3.1")
def test_tigers_may_ignore_a_strongpoint_and_take_the_first_loss():
    units = {"A": gi("0707", defense=11), "GE-1-501": "0706", "G": rifles("0706")}
    state = combat(units, "GE-1-501", "G", strongpoints={"0707": "allied"})
    assert drms(play(state, "done, roll 3")) == {"14.2.2": 1}
    state = play(state, "support tiger, roll 4")  # 1:1, A1
    assert (drms(state), state.units["GE-1-501"].losses) == ({}, 1)


@pytest.mark.rule("16.3.2")
def test_rain_binds_the_tigers_to_the_roads_for_good():
    road = {"secondary_road": "0707/0708", "trail": "0707/0706"}
    units = {"GE-1-501": "0707", "stray": like("GE-1-501", "0706")}
    state = play(field("weather", units, hexsides=road, turn=10), "roll 6")
    assert state.units["stray"].box == "withdrawn"
    later = until(state, "axis movement")
    assert (later.weather, list(later.reach("GE-1-501"))) == ("dry", ["0708"])


@pytest.mark.rule("16.4.1")
def test_von_koenen_slips_from_zone_to_zone_on_a_roll():
    units = {"GE-KOENEN": "0705", "A": gi("0707"), "G": rifles("0101")}
    state = play(
        field("axis movement", units, options={"commando": True}), "select GE-KOENEN, step 0706"
    )
    assert play(state, "slip 0807, roll 3, move 1007").units["GE-KOENEN"].hex == "1007"
    assert play(state, "slip 0807, roll 4").units["GE-KOENEN"].box == "eliminated"
    assert targets(
        play(field("axis movement", units), "select GE-KOENEN, step 0706"), "select"
    ) == {"G"}


@pytest.mark.rule("16.4.2")
@pytest.mark.parametrize(("option", "allowance"), [(True, 8), (False, 6)])
def test_von_koenen_needs_no_supply(option, allowance):
    state = field("supply", {"GE-KOENEN": "0705"}, supplied=False, options={"commando": option})
    assert state.allowance(state.units["GE-KOENEN"]) == allowance


@pytest.mark.rule("16.6.3", "16.6.4")
def test_mountain_troops_may_claim_one_and_take_the_first_loss():
    units = {"G": grenadier("0707"), "FR-SAU": "0706", "A": gi("0706")}
    state = combat(units, "FR-SAU", "A", side="allied", hexes={"0707": "mountain"})
    assert targets(play(state, "done, roll 2"), "lose") == {"FR-SAU", "A"}
    state = play(state, "support mountain, roll 3")  # 1:1, A1
    assert (drms(state), state.units["FR-SAU"].losses) == ({"12.2.2": 2, "16.6.3": -1}, 1)
    assert combat(units, "FR-SAU", "A", side="allied").player == "chance"


@pytest.mark.parametrize(
    ("hex", "attackers", "support", "rule"),
    [
        ("0707", [], [], "12.1.1"),
        ("0708", "G", [], "12.1.2"),
        ("0707", "C", [], "12.1.1"),
        ("0707", "G", "A", "10.1.1"),
        ("0707", "G", "H", "10.1.1"),
        ("0707", "G", "rommel", "15.5.2"),
    ],
)
def test_the_odds_of_a_forbidden_attack_name_the_rule(hex, attackers, support, rule):
    state = field("weather", FRONT | {"C": cannon("0703"), "H": howitzer("0713")})
    with pytest.raises(hexwar.IllegalAction) as refusal:
        state.odds(hex, attackers, support=support)
    assert refusal.value.rule == rule


def test_the_defenders_support_has_a_keyword_of_its_own():
    state = field("weather", FRONT | {"near": howitzer("0709"), "far": howitzer("0713")})
    bare = state.odds("0707", "G")
    assert state.odds("0707", "G", defense_support="near").defense == bare.defense + 4
    with pytest.raises(hexwar.IllegalAction, match=r"10\.1\.2"):
        state.odds("0707", "G", defense_support=["far"])


@pytest.mark.rule("10.3.6")
def test_the_odds_refuse_a_gun_that_could_cover_only_its_own_hex():
    state = field("weather", FRONT | {"pressed": howitzer("0705"), "escorted": howitzer("0707")})
    assert state.odds("0707", "G", defense_support="escorted") == state.odds("0707", "G")
    with pytest.raises(hexwar.IllegalAction, match=r"10\.3\.6"):
        state.odds("0707", "G", defense_support="pressed")


def test_a_position_cannot_declare_an_attack_on_nothing():
    with pytest.raises(hexwar.PositionError, match="needs a defending hex"):
        field("axis combat", FRONT, attacks=[declared("G", hexes=[])])


@pytest.mark.rule("16.1.5")
def test_anti_tank_fire_engages_as_much_armor_as_it_likes():
    units = {"AT": flak("0706"), "T": sherman("0707"), "S": sherman("0707", defense=3)}
    state = combat(units, "AT", table="anti-tank")
    assert totals(play(state, "done, roll 5")) == (4, 2 + 3)
    state = play(state, "drop S, roll 1")  # 2:1, D1R
    assert totals(state) == (4, 2)
    assert (state.step.units, state.units["T"].losses, state.units["S"].losses) == (("T",), 1, 0)


@pytest.mark.rule("10.3.2")
def test_a_gun_under_anti_tank_fire_is_not_alone_for_that():
    gun = {"at": "0707", "deployed": True, "defense": 4}
    state = combat({"AT": flak("0706"), "US-27FA": gun, "A": gi("0707")}, "AT", table="anti-tank")
    assert not play(state, "roll 4").units["US-27FA"].exhausted  # 1:1, A1
