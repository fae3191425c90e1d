"""Odds, coordination and losses (9.1 to 9.5)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.sicily.positions import (
    GAME,
    at,
    battle,
    field,
    totals,
    where,
)

PAIR = {"US-7": "0605", "US-15": "0607", "GE-382": "0606"}


def odds(units, **more):
    attackers = [id for id in units if id.startswith(("US", "BR", "CN", "FR"))]
    return field("allied movement", units, **more).odds("0606", attackers)


@pytest.mark.rule("9.2.1", "9.2.2", "16.2.1")
def test_the_defender_has_its_best_terrain_and_its_strongpoint():
    units = {"US-7": "0605", "GE-382": "0606"}
    assert odds(units, hexes={"0605": "mountain"}).drm == 0
    assert odds(units, hexes={"0606": "hill city"}).drm == 2
    assert odds(units, hexes={"0606": "hill"}, strongpoints={"0606": "axis"}).drm == 2


@pytest.mark.rule("9.2.4")
def test_a_river_counts_only_if_every_attacker_crosses_it():
    assert odds(PAIR, hexsides={"river": "0605/0606"}).drm == 0
    assert odds(PAIR, hexsides={"river": "0605/0606/0607"}, hexes={"0606": "hill"}).drm == 2


@pytest.mark.rule("9.2.3", "9.4")
def test_halvings_follow_each_other_and_each_drops_its_fraction():
    units = {"US-7": "0605", "US-CCA": at("0607", attack=15, out_of_supply=True), "GE-382": "0606"}
    ground = {"hexes": {"0606": "mountain"}, "hexsides": {"minor_road": "0606/0607"}}
    state = battle(units, "US-7 US-CCA", **ground)
    assert totals(play(state, "roll 4, roll 1"))[0] == 5 + 3
    assert totals(play(state, "roll 5, roll 1"))[0] == 5 + 1


@pytest.mark.rule("9.4", "2.3.2")
def test_the_printed_examples_and_the_cap_of_three():
    found = odds({"US-157": at("0605", attack=29), "GE-104": at("0606", defense=10)})
    assert (str(found.ratio), found.drm) == ("2:1", 2)
    assert found.cell(3) == GAME.tables[0].chart[5, "2:1"]
    assert odds({"US-157": "0605", "GE-104": "0606"}, hexes={"0606": "mountain"}).drm == 3
    assert odds({"US-14Rngr": "0605", "IT-5": "0606"}).drm == -3


@pytest.mark.rule("9.4")
def test_the_ends_of_the_table():
    high = GAME.tables[0].quote(9, 1)
    assert (high.ratio, high.outcomes) == ("8:1", GAME.tables[0].quote(8, 1, drm=-1).outcomes)
    state = battle({"US-91Rcn": "0605", "GE-382": "0606"}, "US-91Rcn")
    assert (where(state, "US-91Rcn"), state.unit("GE-382").losses) == (["eliminated"], 0)


@pytest.mark.rule("9.4")
def test_the_armor_shift():
    units = {"US-CCA": "0605", "GE-382": "0606"}
    assert str(odds(units).ratio) == "3:2"
    for hindrance in (
        {"hexes": {"0606": "hill"}},
        {"strongpoints": {"0606": "axis"}},
        {"hexsides": {"river": "0605/0606"}},
    ):
        assert str(odds(units, **hindrance).ratio) == "1:1"
    assert str(odds({"US-CCA": "0605", "GE-FlakHG": "0606"}).ratio) == "2:1"
    state = battle({**units, "US-7": "0605"}, "US-CCA US-7")
    assert [totals(play(state, f"lead {id}, roll 1"))[2] for id in ("US-CCA", "US-7")] == [1, 0]


@pytest.mark.rule("9.3.1", "9.3.5", "9.3.6", "9.1.7")
def test_one_hex_needs_no_check_and_each_side_names_its_lead_unit():
    units = {
        "US-7": "0605",
        "US-157": "0605",
        "US-17FA": at("0605", fired=True),
        "GE-382": "0606",
        "GE-33Art": "0606",
    }
    state = battle(units, "US-7 US-157")
    assert not state.attacks
    assert_refused(state, "lead US-17FA", rule="9.3.5")
    assert totals(play(state, "lead US-157, lead GE-33Art, roll 1")) == (9, 6, 0, 2)


@pytest.mark.rule("9.3.2", "9.3.3")
def test_a_second_hex_is_halved_unless_it_passes():
    state = play(battle(PAIR, "US-7 US-15"), "lead US-7")
    assert [totals(play(state, f"roll {roll}, roll 1"))[0] for roll in (6, 7)] == [10, 7]


@pytest.mark.rule("9.3.2")
def test_a_supplied_stack_must_lead():
    units = {**PAIR, "US-15": at("0607", out_of_supply=True), "US-30": "0605"}
    assert_refused(battle(units, "US-7 US-15 US-30"), "lead US-15", rule="9.3.2")


@pytest.mark.rule("9.3.3")
def test_a_stack_that_is_halved_to_nothing_takes_no_part():
    state = battle({"US-7": "0605", "US-91Rcn": "0607", "GE-382": "0606"}, "US-7 US-91Rcn", "E")
    assert where(play(state, "lead US-7, roll 7, roll 1"), "US-7", "US-91Rcn") == [
        "eliminated",
        "0607",
    ]


@pytest.mark.rule("9.3.4")
def test_an_elite_unit_does_not_check_for_ordinary_troops():
    state = battle({**PAIR, "US-30": "0607", "US-504": "0607"}, "US-7 US-15 US-30 US-504")
    assert_refused(state, "lead US-7, lead US-504", rule="9.3.4")


@pytest.mark.rule("9.5.2", "9.5.3")
def test_the_lead_unit_takes_the_first_loss_and_the_owner_shares_out_the_rest():
    units = {"US-7": "0605", "GE-382": "0606", "IT-5": "0606"}
    state = play(battle(units, "US-7", "D2"), "lead IT-5, roll 1")
    assert (state.unit("IT-5").losses, state.player) == (1, "axis")
    assert play(state, "lose GE-382").unit("GE-382").losses == 1


@pytest.mark.rule("9.5.3")
def test_a_side_that_cannot_pay_spares_the_other_a_step():
    def losses(defender):
        return (
            play(battle({"US-7": "0605", defender: "0606"}, "US-7", "A1/D2"), "roll 1")
            .unit("US-7")
            .losses
        )

    assert (losses("GE-382"), losses("GE-904")) == (1, 0)


@pytest.mark.rule("14.2.1", "14.2.2")
def test_mixing_the_two_commands_adds_one():
    def drm(*ids):
        return odds({**dict.fromkeys(ids, at("0605", efficiency=6)), "GE-382": "0606"}).drm

    assert (drm("US-7", "FR-Tabor"), drm("BR-13", "CN-1"), drm("US-7", "CN-1")) == (0, 0, 1)


@pytest.mark.rule("9.4")
def test_every_untried_unit_in_an_attacking_hex_is_revealed():
    units = {"US-7": "0606", "GE-104": "0605", "IT-CD1": "0605", "IT-CD2": "0607"}
    state = play(battle(units, "GE-104", side="axis"), "draw 18")
    assert (state.unit("IT-CD1").untried, state.unit("IT-CD2").untried) == (False, True)
    assert totals(play(state, "roll 1"))[0] == 5


@pytest.mark.rule("9.4", "9.6.4")
def test_armor_that_retreated_into_the_hex_adds_no_strength_but_denies_the_armor_shift():
    units = {"US-CCA": "0605", "GE-382": "0606", "GE-215Pz": at("0606", retreated=True)}
    assert totals(play(battle(units, "US-CCA"), "roll 5"))[1:3] == (5, 0)


@pytest.mark.rule("9.6.4")
def test_the_odds_count_no_rating_for_a_unit_that_retreated_into_the_hex():
    assert odds({"US-7": "0605", "GE-104": at("0606", retreated=True)}).drm == -3


@pytest.mark.rule("5.2.3", "8.1.3")
def test_unsupplied_units_are_halved_one_by_one():
    units = {id: at("0605", out_of_supply=True) for id in ("US-7", "US-15")}
    found = odds({**units, "GE-382": "0606"})
    assert found.attack == 2 + 2
    assert {term.rule for term in found.trace if term.value == -3} == {"5.2.3"}


@pytest.mark.rule("9.3.3", "15.2.2")
def test_a_stack_that_takes_no_part_has_not_attacked():
    units = {"US-7": "0605", "US-19Eng": at("0607", losses=1), "GE-382": "0606"}
    state = play(battle(units, "US-7 US-19Eng"), "lead US-7, roll 7")
    assert (state.unit("US-7").attacked, state.unit("US-19Eng").attacked) == (True, False)


@pytest.mark.rule("3.6.2")
def test_the_log_says_whether_a_check_was_passed():
    state = play(battle(PAIR, "US-7 US-15"), "lead US-7")
    assert [play(state, f"roll {roll}").events[0].text for roll in (6, 7)] == [
        "US-15 passes its check: 6 against 6",
        "US-15 fails its check: 7 against 6",
    ]
