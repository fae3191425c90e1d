"""Losses, exchanges, counterattacks, retreats and advances."""

import pytest

from hexwar.testing import assert_refused, play
from tests.classic.small import fighting, game, offered

DUEL = {"B1": "0504", "R1": "0505"}
ATTACK = "attack 0505, add B1, done"
STACKS = "stacking.limit = 2\n"


def steps(state, *ids):
    return [state.unit(id).steps for id in ids]


def after_x(x, settings="", script=ATTACK, **units):
    return play(fighting(game(settings, x=x), **DUEL | units), script, "roll 6")


def test_the_owner_shares_out_the_losses():
    state = after_x(",lose 1", STACKS, R2="0505")
    assert (state.player, offered(state, "lose")) == ("red", {"R1", "R2"})
    assert steps(play(state, "lose R2"), "R1", "R2") == [2, 1]


def test_a_step_in_place_of_a_retreat():
    state = after_x(",retreat 1 or lose 1")
    assert play(state, "lose R1").unit("R1").hex == "0505"
    assert offered(play(state, "pass"), "retreat") == {"0506", "0406", "0606"}


def test_an_exchange_by_steps():
    state = after_x("exchange steps,eliminated", R1={"at": "0505", "losses": 1})
    assert steps(state, "B1", "R1") == [1, 0]


def test_an_exchange_by_strength_ignores_terrain_and_spares_artillery():
    script = "attack 0505, add B1, add BG, done"
    units = {"R1": {"at": "0505", "defense": 2}, "BG": "0508", "hexes": {"0505": "hill"}}
    state = after_x("exchange strength,eliminated", script=script, **units)
    assert steps(state, "B1", "BG", "R1") == [1, 1, 0]  # One step takes B1 from 4 to 2.


def test_a_result_may_differ_by_terrain():
    state = after_x(",eliminated\nX against woods,,lose 1", hexes={"0505": "woods"})
    assert steps(state, "R1") == [1]


def test_a_unit_goes_to_a_box_and_comes_back():
    settings = """
        boxes = ["routed"]
        [reinforcements]
        return_after.routed = 1
        home = { blue = ["0101"], red = ["Mill"] }
    """
    state = play(after_x(",go to routed", settings), "done")
    assert (state.phase, state.unit("R1").box) == ("red movement", "routed")
    state = state.apply("end").apply("end")
    assert (state.turn, state.unit("R1").hex) == (2, "0909")


def test_a_counterattack_has_no_terrain_and_causes_no_other():
    state = after_x(",counterattack", hexes={"0504": "hill"})
    assert str(state.step.odds(state)) == "4 against 4 at 1:1"
    assert play(state, "roll 5").unit("B1").box == "eliminated"
    assert play(state, "roll 6").phase == "red movement"


def retreating(settings="", roll=3, **units):
    return play(fighting(settings, **DUEL | units), ATTACK, f"roll {roll}")


def test_a_long_retreat_goes_straight_away():
    state = retreating(roll=4)
    ends = offered(state, "retreat")
    assert {state.board.grid.distance("0505", hex) for hex in ends} == {3}
    assert "0508" in ends


# B1 and B2 on opposite sides put every hex around 0505 in their zones.
RINGED = {"B2": "0506"}


@pytest.mark.parametrize(
    ("settings", "left"), [("", 0), ('trapped = "lose a step"', 1)], ids=["eliminated", "stays"]
)
def test_a_unit_that_cannot_retreat(settings, left):
    assert steps(retreating(f"[retreat]\n{settings}", **RINGED), "R1") == [left]


@pytest.mark.parametrize(("zones", "left"), [("allowed", 2), ("lose a step", 1)])
def test_a_retreat_through_zones(zones, left):
    state = retreating(f'retreat.zones = "{zones}"', **RINGED)
    assert offered(state, "retreat") == {"0405", "0406", "0605", "0606"}
    assert steps(play(state, "retreat 0405"), "R1") == [left]


def test_a_retreat_ends_clear_of_zones_if_it_can():
    assert offered(retreating('retreat.zones = "allowed"'), "retreat") == {"0506", "0406", "0606"}


@pytest.mark.parametrize(("negate", "hex"), [("", None), ('"retreat"', "0606")])
def test_a_friend_negates_a_zone_for_a_retreat(negate, hex):
    state = retreating(f"{STACKS}zones.friends_negate = [{negate}]", R2="0606", **RINGED)
    assert state.unit("R1").hex == hex


HEMMED = {"hexes": {"0406": "lake", "0606": "lake"}, "R2": "0506"}


def test_displacing_a_friend():
    assert steps(retreating(**HEMMED), "R1") == [0]
    state = retreating("retreat.displace = true", **HEMMED)
    assert state.unit("R1").hex == "0506"
    assert offered(state, "retreat") == {"0407", "0507", "0607"}


def test_nobody_is_displaced_while_there_is_another_way():
    state = retreating("retreat.displace = true", R2="0506")
    assert offered(state, "retreat") == {"0406", "0606"}


def test_the_enemy_chooses_the_retreat():
    assert (retreating().player, retreating('retreat.chosen_by = "enemy"').player) == (
        "red",
        "blue",
    )


def test_a_unit_that_has_retreated_adds_nothing_but_shares_the_result():
    state = play(retreating(STACKS, R2="0506", BG="0509"), "retreat 0506, done")
    assert state.odds("0506", "BG").defense == 4
    assert steps(play(state, "attack 0506, roll 5"), "R1", "R2") == [0, 0]


@pytest.mark.parametrize(("units", "advanced"), [("all", 2), ("one", 1), ("none", 0)])
def test_how_many_advance(units, advanced):
    state = fighting(f'{STACKS}advance.units = "{units}"', B2="0506", **DUEL)
    state = play(state, "attack 0505, add B1, add B2, done, roll 5")
    while state.phase == "blue combat":
        state = state.apply(state.actions()[0])
    assert len(state.units.at("0505")) == advanced


def test_an_advance_keeps_to_the_stacking_limit():
    state = play(fighting(B2="0506", **DUEL), "attack 0505, add B1, add B2, done, roll 5")
    assert play(state, "select B1").phase == "red movement"


def test_defenders_advance():
    state = play(retreating("advance.defenders = true", roll=1), "retreat 0503")
    assert play(state, "select R1").unit("R1").hex == "0504"
    assert play(retreating(roll=1), "retreat 0503").phase == "red movement"


def test_an_advance_along_the_retreat():
    state = play(retreating("advance.along_retreat = true", roll=4), "retreat 0508, select B1")
    assert offered(state, "advance") == {"0505", "0506", "0507"}
    assert not play(state, "advance 0507").retreats


def test_a_class_advances_further_until_a_zone_stops_it():
    lakes = dict.fromkeys(("0405", "0406", "0605", "0606"), "lake")
    settings = 'advance.further.foot = 2\nadvance.rule = "7.9"'
    state = play(retreating(settings, roll=5, hexes=lakes), "select B1")
    assert offered(state, "advance") == {"0505", "0506", "0507", "0407", "0607"}
    state = play(retreating(settings, roll=5, hexes=lakes, R2="0607"), "select B1")
    assert offered(state, "advance") == {"0505", "0506"}
    assert_refused(state, "advance 0507", rule="7.9")
