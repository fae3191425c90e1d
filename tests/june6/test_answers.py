"""The official answers, the errata and the examples that no chapter's tests hold."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.playbook import small
from tests.june6.positions import GAME, ME, at, field, fight, targets, terms

US, US2, GE, GE2 = "US-8/4", "US-12/4", "GE-919/709", "GE-729/709"


@pytest.mark.parametrize(
    ("id", "side", "values"),
    [
        (US, "front", (8, 5, 6)),
        (GE, "front", (6, 3, 4)),
        ("US-18/1", "front", (9, 6, 6)),
        ("GE-5/3FJ", "front", (8, 7, 4)),
        ("US-70/4", "front", (1, 6, 9)),
        ("GE-17/17SS", "front", (3, 5, 5)),
        ("GE-30/LXXXIV", "back", (4, 2, 4)),
    ],
)
def test_the_counters_that_the_rules_quote(id, side, values):
    assert getattr(GAME.counters[id], side)[:3] == values


def test_the_counters_that_the_errata_correct():
    counters = GAME.counters
    assert counters["US-741+754/2"].support
    assert counters["US-741+754/2"].back == counters["US-743+747/29"].back
    assert not counters["US-4/VII"].support
    assert counters["GE-7NW/XLVII"].defends_only
    assert (counters["GE-I-6FJ/91"].strength, counters["GE-I-6FJ/91"].reduced_strength) == (4, 0)
    assert not counters["GE-HQ/IIIFlak"].artillery
    assert (counters["GE-2/2FJ"].cohesion, counters["GE-2/2FJ"].reduced_cohesion) == (7, 8)
    recon = counters["GE-12/12SS"]
    assert all((recon.armor, recon.reduced_antitank, not recon.reduced_armor))


@pytest.mark.rule("6.13")
def test_the_example_of_an_attachment():
    cavalry = "US-102/V"
    units = {"US-HQ/2Ar": "E2001", cavalry: "E2005", "US-2Rngr/V": "E2002", "US-HQ/V": "E2003"}
    state = field(units, "US-2Ar", pool=["US-2Ar", "US-corps"]).apply(f"attach {cavalry}")
    assert cavalry in targets(state, "select")
    assert_refused(state, "attach US-2Rngr/V", rule="6.13")
    assert targets(play(state, "end, draw US-corps"), "select") == {"US-2Rngr/V", "US-HQ/V"}


@pytest.mark.rule("12.53")
@pytest.mark.parametrize(
    ("defender", "posts", "drm"),
    [("E1940", ("E1840", "E1941"), 2), ("E1833", ("E1732", "E1834"), 1)],
)
def test_the_example_of_an_attack_from_two_sides(defender, posts, drm):
    state = small({GE: defender, US: posts[0], US2: posts[1]}, 5, ME, pool=["US-4", "US-9"])
    assert terms(state.odds(defender, [US, US2]), "12.53") == drm


@pytest.mark.rule("11.11")
@pytest.mark.parametrize(("unit", "marsh"), [(GE, True), ("GE-125/21Pz", False)])
def test_zones_cross_every_hexside_but_vehicles_have_none_in_marsh(unit, marsh):
    sides = {"major_river": "E2005/E2004", "cliff": "E2005/E2104"}
    state = field({unit: "E2005", US: "E2015"}, "US-4", hexes={"E2006": "marsh"}, hexsides=sides)
    assert [hex in state.zoc("german") for hex in ("E2004", "E2104", "E2006")] == [
        True,
        True,
        marsh,
    ]


@pytest.mark.rule("19.13")
def test_a_delay_point_goes_whatever_stops_the_unit_beside_it():
    state = field({US: "E2004", GE: "E2105"}, "US-4", delay_points=["E2006"])
    assert not play(state, f"select {US}, move E2005").delay_points


@pytest.mark.rule("12.51")
@pytest.mark.parametrize(("roll", "ratio"), [(4, "7:1"), (5, "8:1")])
def test_a_die_settles_15_against_2(roll, ratio):
    state = field({US: at("E2004", strength=15), GE: at("E2005", strength=2)}, "US-4")
    state = play(state, *state.attack_script("E2005", US), "choose probe, choose retreat")
    events = play(state, f"roll {roll}, roll 0").events
    assert ratio in next(event.text for event in events if event.trace)


@pytest.mark.rule("13.36")
def test_a_friend_in_the_enemy_zone_does_not_save_the_step():
    state = field({US: "E2004", GE: "E2005", GE2: "E2104"}, "US-4")
    state = fight(state, "E2005", US, 5, ("assault", "retreat"))
    assert state.apply("retreat E2204").unit(GE).losses


@pytest.mark.rule("13.73")
def test_a_lone_unit_must_outdo_the_best_of_its_enemies():
    units = {US: at("E2004", cohesion=2), US2: at("E2004", cohesion=3), GE: "E2005"}
    assert fight(field(units, "US-4"), "E2005", [US, US2], 6).unit(GE).disorder == 1


@pytest.mark.rule("5.32")
def test_a_line_crosses_a_major_river_only_by_a_bridge():
    river = {"major_river": "E2919/E3019 E2919/E3020 E2919/E2918 E2919/E2920"}

    def has_line(**markers):
        return field({US: "E2919"}, "US-4", hexsides=river, **markers).in_supply(US)

    assert (has_line(), has_line(pontoons=["E2919/E3019"])) == (False, True)


@pytest.mark.rule("5.32", "22.12")
@pytest.mark.parametrize(("friend", "isolated"), [({}, True), ({GE2: "E2004"}, False)])
def test_a_friend_opens_an_enemy_zone_to_a_line(friend, isolated):
    units = {GE: at("E2005", isolated=True), US: "E2104", **friend}
    state = field(units, phase="end", hexes={"E2003": "german_supply"})
    assert state.unit(GE).isolated == isolated
