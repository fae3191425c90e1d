import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.june6.positions import GAME, at, field, targets

US, HQ, GE = "US-8/4", "US-HQ/4", "GE-919/709"


@pytest.mark.rule("3.1", "4.11", "4.21", "17.11")
def test_the_german_die_gives_the_weather_and_a_tie_is_rolled_again():
    state = play(field({}, phase="initiative"), "roll 5, roll 5, roll 4")
    assert (state.weather, state.air, state.initiative) == ("light", 4, "german")


@pytest.mark.rule("3.21", "3.22", "5.12", "5.14")
def test_a_low_roll_gives_three_points_and_markers_are_bought_in_secret():
    state = field({HQ: "E2004", "US-HQ/9": "E2006"}, phase="allied logistics", turn=4).apply(
        "roll 0"
    )
    assert state.resources["allied"] == 11
    assert state.apply("buy US-4").view("german") == state.apply("buy US-9").view("german")
    assert_refused(state, "buy US-4, buy US-4, buy US-4", rule="5.14")


@pytest.mark.rule("3.62", "5.33", "7.26", "3.7")
def test_a_headquarters_without_a_line_waits_for_reduced_efficiency():
    state = field({HQ: at("E2004", arrived=False)}, "US-4", pool=["US-4"])
    assert (state.phase, state.unit(HQ).re, state.activation.efficient) == (
        "reduced efficiency",
        True,
        False,
    )


@pytest.mark.rule("10.32", "10.33", "17.24", "10.31")
def test_the_example_of_a_release():
    units = {"GE-HQ/275": "E", "GE-KG/275": "E"}  # Its number is 5.
    state = field(units, "GE-275", turn=4, interdiction={"CDE": 1})
    assert targets(state.apply("roll 4"), "select") == set(units)
    assert play(state, "roll 5, choose enter").unit("GE-KG/275").losses


@pytest.mark.rule("3.81", "22.11", "22.12", "22.21")
def test_isolation_wears_a_unit_down():
    unit = field({GE: at("E2005", disorder=2)}, phase="end").unit(GE)
    assert (unit.isolated, unit.losses, unit.disorder) == (True, True, 0)


@pytest.mark.rule("22.31", "22.32", "22.33")
def test_surrender():
    state = field(
        {GE: "E2005", US: at("E2004", cohesion=6), "US-12/4": at("E2006", cohesion=6)}, phase="end"
    )
    assert [len(state.apply(f"roll {roll}").units.at("E2005")) for roll in (5, 6)] == [1, 0]


@pytest.mark.rule("5.21", "5.31", "5.32", "5.34")
@pytest.mark.parametrize(
    ("hex", "enemy", "isolated"),
    [("E2006", {}, False), ("E2007", {}, True), ("E2006", {US: "E2102"}, True)],
)
def test_a_line_runs_two_hexes_to_an_open_road(hex, enemy, isolated):
    road = {"primary_road": "E2001/E2002/E2003/E2004"}
    state = field({GE: hex, **enemy}, phase="end", hexes={"E2001": "german_supply"}, hexsides=road)
    assert state.unit(GE).isolated == isolated


@pytest.mark.rule("19.31", "19.32", "19.33", "19.35")
def test_a_regiment_of_seven_makes_three_detachments():
    spares = {f"GE-Det{number}": "spare" for number in range(1, 7)}
    state = field({"GE-915/352": at("E2005", strength=7), **spares}, "GE-352")
    state = play(state, "dissolve GE-915/352, place E2005, place E2005, place E2006")
    assert len(state.units.on_map()) == 3


@pytest.mark.rule("PB1.72", "PB1.81", "PB1.83", "PB1.84")
@pytest.mark.parametrize(
    ("roll", "pinned", "reduced"), [(3, False, False), (4, True, False), (7, True, True)]
)
def test_omaha_adds_three(roll, pinned, reduced):
    state = field({"US-16/1": "omaha", "US-18/1": "omaha"}, phase="landing", turn=1)
    unit = play(state, f"select US-16/1, move E3019, roll {roll}").unit("US-16/1")
    assert (unit.pinned, unit.losses) == (pinned, reduced)


@pytest.mark.rule("PB1.51", "PB1.52", "10.22", "PB1.53")
def test_the_historical_drop():
    state = play(GAME.start("campaign"), "end", *["pass"] * 8, "roll 4")
    assert [(u.hex, u.re) for u in state.units.each(["US-505/82", "BR-5Para/6Abn"])] == [
        ("W3523", True),
        ("E1941", True),
    ]
    assert state.unit("US-505/82").scattered


@pytest.mark.parametrize(
    ("scenario", "turn", "units", "result"),
    [
        pytest.param(
            "first-week", 5, {}, "german victory", marks=pytest.mark.rule("PB3.1", "PB3.5")
        ),
        pytest.param("campaign", 11, {}, "german major victory", marks=pytest.mark.rule("PB2.63")),
        pytest.param(
            "cherbourg", 12, {}, "allied minor victory", marks=pytest.mark.rule("PB4.10.1")
        ),
        pytest.param(
            "st-lo",
            9,
            {US: "E1510"},
            "allied minor victory",
            marks=pytest.mark.rule("PB5.1", "PB5.101"),
        ),
        pytest.param(
            "st-lo", 9, {US: "E1511"}, "german minor victory", marks=pytest.mark.rule("PB5.102")
        ),
        pytest.param("epsom", 13, {}, "german victory", marks=pytest.mark.rule("PB6.111")),
        pytest.param(
            "caen", 16, {US: "E1837", GE: "E1838"}, "draw", marks=pytest.mark.rule("PB6.112")
        ),
    ],
)
def test_victory(scenario, turn, units, result):
    assert (
        str(GAME.position(scenario=scenario, turn=turn, phase="victory", units=units).result)
        == result
    )


@pytest.mark.parametrize("scenario", ["caen", "epsom", "st-lo", "cherbourg"])
def test_random_bots_finish(scenario):
    assert hexwar.Match(GAME.start(scenario), seed=1).play(
        [hexwar.RandomBot(1), hexwar.RandomBot(2)]
    )
