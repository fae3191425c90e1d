"""Cherbourg, St-Lo, Epsom and Caen (PB4 to PB6)."""

from collections import Counter

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.playbook import idle, small, whole, words
from tests.june6.positions import GAME, ME, RE, at, targets

US, GE, BR, SS = "US-8/4", "GE-919/709", "BR-44/15", "GE-19/9SS"

# Behind a hex, r is a reduced unit and a digit its disorder.
CHERBOURG = """GE-Det1 W3606:1 GE-Det2 W3805:1 GE-Det3 W4222:1 GE-HQ/Cher W5111 GE-Ausb/Cher W4711
GE-17MG/Cher W4709 GE-144Ost/Cher W5115 GE-561Ost/Cher W4915 GE-604Ost/Cher W5109
GE-649Ost/Cher W4808 GE-Navy/Cher W5211 GE-LW/Cher W5014 GE-Todt/Cher W4911 GE-101StW/Cher W5012
GE-1050/77 W3808:r1 GE-HQ/91 W4418 GE-1057/91 W4118:1 GE-1058/91 W4117:r GE-KG/91 W4009:r
GE-HQ/243 W4314 GE-Fus/243 W4314:1 GE-920/243 W3915:1 GE-921/243 W4104:r GE-922/243 W4016:r1
GE-HQ/709 W4320 GE-729/709 W4624:r GE-739/709 W4224:r1 GE-919/709 W4021:1 US-HQ/VII W3716
US-4/VII W3709 US-634/VIII W3716 US-746/VII W3921 US-HQ/4 W3822 US-8/4 W3920 US-12/4 W3921
US-22/4 W4024 US-70/4 W4024 US-HQ/9 W3510 US-39/9 W3610 US-47/9 W3310 US-60/9 W3309 US-899/9 W3610
US-HQ/79 W3616 US-313/79 W3716 US-314/79 W3817 US-315/79 W3817"""
ST_LO = """GE-Det1 E2017:2 GE-Det2 E2020:2 GE-Det3 E2210 GE-HQ/352 E2012 GE-Fus/352 E2114
GE-914/352 E2211:r GE-915/352 E2213:r GE-HQ/LXXXIV E1608 GE-HQ/IIFJ E1314 GE-9NW/IIFJ E1314
GE-12/IIFJ E1415 GE-38/2Pz E1319 GE-17/17SS E1612 GE-HQ/3FJ E1409 GE-5/3FJ E1313 GE-8/3FJ E1313
GE-9/3FJ E1309 GE-KG/3FJ E1309 US-HQ/1 E2520 US-18/1 E2320 US-26/1 E2222 US-635/1 E2320
US-745/1 E2222 US-HQ/2 E2516 US-9/2 E2418 US-23/2 E2416 US-HQ/29 E2511 US-115/29 E2513
US-175/29 E2411 US-743+747/29 E2411 US-HQ/V E2517 US-5Arty/V E2517 US-102/V E2218"""
EPSOM = """GE-Det1 E1631 GE-Det2 E1633 GE-Stug/Lehr E1629 GE-Lehr/Lehr E1629 GE-A/IIIFlak E1631
GE-B/IIIFlak E1633 GE-KG/12SS E1731:r1 GE-HQ/XLVII E1331 GE-7NW/XLVII E1328 GE-8NW/LXXXI E1434
BR-HQ/VIII E2031 BR-HQ/XXX E2028 BR-31Tk E1931 BR-146/49 E1828 BR-30/49 E1829 BR-70/49 E1829
BR-147/49 E1929 BR-HQ/49 E2029 BR-44/15 E1930 BR-46/15 E1932 BR-227/15 E2031 BR-HQ/15 E2031"""
CAEN = """GE-Det3 E2137 GE-Det4 E2138 GE-C/IIIFlak E2035 GE-D/IIIFlak E2135 GE-HQ/ISS E1737
GE-101/ISS E1638 GE-NW/ISS E1837 GE-PzJg/ISS E1838 GE-HQ/21Pz E1839:r GE-200/21Pz E1839:r
GE-PzJg/21Pz E2138 GE-125/21Pz E2138:r GE-HQ/12SS E1736 GE-12/12SS E1834:r GE-PzJg/12SS E1834
GE-25/12SS E2035:r GE-26/12SS E2135:r GE-12Pz/12SS E2137:r BR-HQ/I E2436 BR-HQ/XII E2439
BR-Inns/I E2240 BR-79Ar/I E2334 BR-79Ar/VIII E2336 BR-79Ar/XXX E2338 CA-2/3 E2033 CA-9/3 E2033
CA-7/3 E2234 CA-8/3 E2234 CA-HQ/3 E2435 BR-8/3 E2336 BR-27/3 E2337 BR-185/3 E2337 BR-9/3 E2338
BR-HQ/3 E2438"""


@pytest.mark.parametrize(
    ("scenario", "printed"),
    [
        pytest.param("cherbourg", CHERBOURG, id="cherbourg"),
        pytest.param("st-lo", ST_LO, id="st-lo"),
        pytest.param("epsom", EPSOM, id="epsom"),
        pytest.param("caen", CAEN, id="caen"),
        pytest.param("epsom-caen", f"{EPSOM} {CAEN}", id="epsom-caen"),
    ],
)
def test_every_unit_of_a_set_up(scenario, printed):
    state = GAME.start(scenario)
    found = {
        unit.id: f"{unit.hex}:{'r' * unit.losses}{unit.disorder or ''}".rstrip(":")
        for unit in state.units.on_map()
    }
    assert found == words(printed)
    if scenario != "cherbourg":
        cut_off = [u.id for u in state.units.on_map() if u.is_hq and not state.in_supply(u)]
        assert not cut_off


@pytest.mark.parametrize(
    ("scenario", "unit", "inside", "outside"),
    [
        pytest.param("cherbourg", US, "W3215", "W3115", marks=pytest.mark.rule("PB4.1")),
        pytest.param("st-lo", US, "E1003", "E1002", marks=pytest.mark.rule("PB5.2.1")),
        pytest.param("st-lo", US, "E1807", "E1806", marks=pytest.mark.rule("PB5.2.2")),
        ("st-lo", US, "E2510", "E2509"),
        ("st-lo", US, "E2516", "E2616"),
        ("st-lo", US, "E1822", "E1823"),
        pytest.param("epsom", BR, "E1525", "E1524", marks=pytest.mark.rule("PB6.21", "PB6.22")),
        ("epsom", BR, "E2028", "E2128"),
        ("epsom", BR, "E1932", "E1933"),
        ("epsom", BR, "E1634", "E1635"),
        pytest.param("caen", BR, "E2233", "E2232", marks=pytest.mark.rule("PB6.23")),
        ("caen", BR, "E1834", "E1833"),
        ("caen", BR, "E1639", "E1640"),
        ("caen", BR, "E1438", "E1338"),
        pytest.param(
            "epsom-caen", BR, "E1932", "E1933", marks=pytest.mark.rule("PB6.24", "PB6.103")
        ),
        ("epsom-caen", "BR-8/3", "E1933", "E1932"),
    ],
)
def test_the_edge_of_a_playing_area(scenario, unit, inside, outside):
    state = small({unit: inside}, GAME.scenario(scenario).last_turn, RE, scenario)
    state = state.apply(f"select {unit}")
    assert targets(state, "step")
    assert_refused(state, f"step {outside}", rule="8.13")


def pool(state, prefix):
    return {m: n for m, n in Counter(state.pool).items() if m.startswith(prefix)}


def ready(scenario, turn):
    """A turn as its first marker is about to be chosen, with nothing bought."""
    return idle(whole(scenario, turn), lambda state: state.phase not in BEFORE)


BEFORE = ("allied logistics", "german entry", "bombardment", "german logistics")


def shop(scenario, turn, side):
    """A side's points, and the markers that it may buy."""
    state = idle(whole(scenario, turn), lambda s: s.phase == f"{side} logistics")
    return state.resources[side], targets(state, "buy")


@pytest.mark.rule("PB4.5", "PB4.6", "PB4.8", "PB4.7.3")
def test_cherbourg_follows_its_chart():
    # The text gives the initiative and free operations; the rest is the reconstructed chart's.
    states = [whole("cherbourg", turn) for turn in (9, 10, 11)]
    assert [(s.initiative, s.weather, s.air, s.naval, s.pool) for s in states] == [
        ("allied", "clear", 6, 2, ("allied-ops",)),
        ("allied", "clear", 4, 2, ("allied-ops",)),
        ("allied", "light", 2, 4, ()),
    ]


@pytest.mark.rule("PB4.4.1", "PB4.4.2", "PB4.7.2", "PB4.9")
def test_only_the_allies_have_markers_at_cherbourg():
    assert shop("cherbourg", 11, "allied") == (3, {"US-corps", "US-4", "US-9", "US-79"})
    state = play(whole("cherbourg", 11), "buy US-4, buy US-4")
    assert "US-4" not in targets(state, "buy")
    state = play(state, "done, end")
    assert (state.resources["german"], state.pool, state.phase) == (0, (), ME)
    state = small({GE: at("W4021", disorder=1)}, 9, RE, "cherbourg")
    assert_refused(state, f"recover {GE}", rule="PB4.9")


@pytest.mark.rule("PB4.9", "PB4.2.6")
def test_the_garrison_is_isolated_only_once_cherbourg_is_entered():
    units = {"GE-HQ/Cher": "W5111", "GE-HQ/709": "W4320", GE: "W4021"}
    for breached in (False, True):
        state = small(units, 8, "end", "cherbourg", cherbourg_breached=breached)
        assert [unit.isolated for unit in state.units.each(units)] == [breached, True, True]


@pytest.mark.rule("PB4.1", "PB4.10.1", "PB4.10.2")
@pytest.mark.parametrize(
    ("turn", "units", "usual", "reinforced"),
    [
        (9, {}, "allied major victory", "allied major victory"),
        (11, {}, "allied major victory", "allied major victory"),
        (12, {}, "allied minor victory", "allied major victory"),
        (12, {GE: "W5111"}, "None", "None"),
        (13, {}, "german minor victory", "allied minor victory"),
        (13, {GE: "W5111"}, "german major victory", "german minor victory"),
    ],
)
def test_the_end_at_cherbourg(turn, units, usual, reinforced):
    options = ((), ["reinforced-cherbourg"])
    results = [str(small(units, turn, "victory", "cherbourg", o).result) for o in options]
    assert results == [usual, reinforced]


@pytest.mark.rule("PB4.10.2")
def test_parachutists_join_the_garrison():
    state = GAME.start("cherbourg", options={"reinforced-cherbourg": True})
    assert targets(state, "place") <= set(state.board.named("Cherbourg"))
    unit = state.apply("place W5011").unit("GE-I-6FJ/91")
    assert (unit.hex, unit.formation) == ("W5011", "GE-Cher")


@pytest.mark.parametrize(
    ("scenario", "turn", "hexes", "pair"),
    [
        pytest.param("cherbourg", 8, "W3428", "US-8/4 US-12/4", marks=pytest.mark.rule("PB4.7.4")),
        pytest.param("st-lo", 6, "E2516", "US-9/2 US-23/2", marks=pytest.mark.rule("PB5.82")),
        pytest.param("epsom", 11, "E2031", "BR-44/15 BR-46/15", marks=pytest.mark.rule("PB6.82")),
        pytest.param("caen", 14, "E2436", "BR-8/3 BR-9/3", marks=pytest.mark.rule("PB6.82")),
    ],
)
def test_the_allies_restore_two_units_one_a_turn(scenario, turn, hexes, pair):
    first, second = pair.split()
    start = GAME.start(scenario) if scenario == "cherbourg" else whole(scenario, turn)
    assert start.replacements == 2
    units = dict.fromkeys((first, second), at(hexes, losses=1))
    state = small(units, turn, RE, scenario, replacements=2).apply(f"replace {first}")
    assert state.replacements == 1
    assert_refused(state, f"replace {second}", rule="21.33")
    assert_refused(small(units, turn, RE, scenario), f"replace {first}", rule="21.33")


@pytest.mark.rule("PB5.81", "PB6.81")
@pytest.mark.parametrize(
    ("scenario", "turn", "hex"), [("st-lo", 6, "E1011"), ("epsom", 12, "E1026")]
)
def test_the_germans_restore_nothing(scenario, turn, hex):
    state = small({GE: at(hex, losses=1)}, turn, RE, scenario, replacements=2)
    assert_refused(state, f"replace {GE}", rule="21.33")


@pytest.mark.rule("PB5.51", "PB5.52")
def test_the_markers_at_st_lo():
    state = ready("st-lo", 4)
    assert pool(state, "GE") == {"GE-corps": 2, "GE-3FJ": 2, "GE-352": 2, "GE-275": 2}
    assert pool(state, "US") == {"US-corps": 1, "US-1": 2, "US-2": 2, "US-29": 2}
    assert targets(state, "choose") == {"US-corps", "US-1", "US-2", "US-29"}
    assert shop("st-lo", 5, "allied")[1] == {"US-corps", "US-1", "US-2", "US-29"}
    units = {"GE-HQ/352": "E1012", "GE-HQ/353": "due"}
    state = idle(small(units, 5, "german entry", "st-lo"), lambda s: targets(s, "buy"))
    assert (pool(state, "GE"), targets(state, "buy")) == ({"GE-353": 2}, {"GE-352"})


@pytest.mark.rule("PB5.6", "PB5.7", "PB5.91", "PB5.92")
def test_st_lo_follows_its_chart():
    # The text gives the storm, the cloud after it and no ships; the rest is reconstructed.
    states = [whole("st-lo", turn) for turn in (5, 6, 7)]
    assert [(s.initiative, s.weather, s.air, s.naval) for s in states] == [
        ("allied", "clear", 2, 0),
        ("german", "storm", 0, 0),
        ("german", "heavy", 0, 0),
    ]


@pytest.mark.rule("PB5.81", "PB5.82")
def test_free_operations_at_st_lo():
    def operations(turn):
        units = {"US-HQ/1": "E2520", "GE-HQ/352": "E1012"}
        state = idle(small(units, turn, "initiative", "st-lo"), lambda s: s.phase not in BEFORE[:3])
        counts = state.pool.count("allied-ops"), state.pool.count("german-ops")
        return *counts, state.held_operations, state.replacements

    assert [operations(turn) for turn in (4, 5, 6, 7)] == [
        (1, 0, 0, 0),
        (1, 0, 0, 0),
        (0, 0, 2, 2),
        (0, 1, 0, 0),
    ]


@pytest.mark.rule("PB5.3.3")
@pytest.mark.parametrize(("turn", "division"), [(4, "275"), (5, "353")])
def test_an_unreleased_division_is_put_on_the_map_and_has_no_more_free_markers(turn, division):
    hq = f"GE-HQ/{division}"
    state = small({hq: "due", f"GE-Fus/{division}": "due"}, turn, "german entry", "st-lo")
    state = idle(state, lambda state: targets(state, "roll"))
    assert hq in targets(state.apply("roll 5"), "select")
    state = idle(play(state, "roll 6, pass"), lambda state: targets(state, "roll"))
    state = play(state, "roll 6, pass")
    assert (state.phase, targets(state, "place")) == ("end", {"E1011", "E1012"})
    state = idle(state, lambda state: targets(state, "buy"))
    assert (pool(state, "GE"), targets(state, "buy")) == ({}, {f"GE-{division}"})


@pytest.mark.parametrize(
    ("scenario", "turn", "unit", "marker", "hexes"),
    [
        pytest.param("st-lo", 4, "US-38/2", "US-2", "E2517", marks=pytest.mark.rule("PB5.42")),
        ("st-lo", 4, "US-741+754/2", "US-2", "E2517"),
        pytest.param("st-lo", 4, "US-16/1", "", "E2520", marks=pytest.mark.rule("PB5.42")),
        ("st-lo", 5, "US-749/V", "US-corps", "E2517"),
        ("st-lo", 5, "US-116/29", "", "E2511"),
        pytest.param("epsom", 11, "GE-DF/2SS", "", "E1331", marks=pytest.mark.rule("PB6.31")),
        ("epsom", 12, "GE-KG/1SS", "GE-1SS", "E1435 E1534 E1634"),
        ("epsom", 12, "GE-19/9SS", "GE-9SS", "E1328"),
        ("epsom", 12, "GE-21/10SS", "GE-10SS", "E1031"),
        ("epsom", 12, "GE-102/IISS", "GE-corps", "E1031 E1328"),
        pytest.param(
            "epsom", 11, "BR-29/11Ar", "BR-11Ar", "E2030", marks=pytest.mark.rule("PB6.41")
        ),
        ("epsom", 11, "BR-129/43", "", "E2030"),
        ("epsom", 12, "BR-32Gds", "CW-corps", "E2030"),
        pytest.param(
            "caen", 14, "GE-32/16LW", "GE-corps", "E1639", marks=pytest.mark.rule("PB6.32")
        ),
        ("caen", 15, "GE-2/1SS", "GE-corps", "E1639"),
    ],
)
def test_arrivals_in_the_short_scenarios(scenario, turn, unit, marker, hexes):
    units = {unit: GAME.scenario(scenario).position.units[unit]}
    phase = "german entry" if unit.startswith("GE") else "allied reinforcement"
    state = small(units, turn, phase, scenario, air=1)
    if phase == "german entry":
        assert state.unit(unit).re == (not marker)
    if marker:
        fields = {"at": "edge", "assigned": state.unit(unit).assigned}
        state = small({unit: fields}, turn, ME, scenario, pool=[marker], lead=marker)
    state = idle(state, lambda state: targets(state, "select"))
    assert (state.turn, state.phase) == (turn, ME if marker else RE)
    assert targets(state.apply(f"select {unit}"), "step") == set(hexes.split())


@pytest.mark.rule("PB6.51", "PB6.81", "PB6.82")
def test_the_markers_and_points_of_epsom():
    state = ready("epsom", 11)
    assert pool(state, ("BR", "CW")) == {"BR-49": 1, "CW-corps": 2, "BR-15": 2, "BR-11Ar": 2}
    assert pool(state, ("GE", "german")) == {"GE-corps": 2, "GE-2SS": 2, "german-ops": 1}
    assert shop("epsom", 12, "allied") == (8, {"CW-corps", "BR-11Ar", "BR-15", "BR-43", "BR-49"})
    divisions = {"GE-1SS", "GE-2SS", "GE-9SS", "GE-10SS"}
    assert shop("epsom", 12, "german") == (10, {"GE-corps", *divisions})


@pytest.mark.rule("PB6.52", "PB6.62", "PB6.81", "PB6.82")
@pytest.mark.parametrize("turn", [14, 15, 16])
def test_all_the_markers_are_in_play_at_caen(turn):
    state = ready("caen", turn)
    allied = {"CW-corps", "CA-3", "BR-3"}
    assert pool(state, "") == dict.fromkeys((*allied, "GE-corps", "GE-21Pz", "GE-12SS"), 2)
    assert targets(state, "choose") == allied


@pytest.mark.rule("PB6.53", "PB6.63", "PB6.81", "PB6.82")
def test_two_more_points_in_july_buy_markers_for_epsoms_divisions():
    assert shop("epsom-caen", 14, "allied") == (2, {"BR-11Ar", "BR-15", "BR-43", "BR-49"})
    assert shop("epsom-caen", 14, "german") == (2, {"GE-1SS", "GE-2SS", "GE-9SS", "GE-10SS"})
    state = ready("epsom-caen", 14)
    assert targets(state, "choose") == {"CW-corps", "CA-3", "BR-3"}
    assert pool(state, "GE") == {"GE-corps": 2, "GE-21Pz": 2, "GE-12SS": 2}


@pytest.mark.rule("PB6.71", "PB6.91", "PB6.92", "PB6.93")
def test_epsom_and_caen_follow_their_chart():
    # The text gives the initiative, and no ships for Epsom; the rest is reconstructed.
    for part, turn, row in (("epsom", 12, ("light", 2, 0)), ("caen", 15, ("clear", 4, 2))):
        for state in (whole(part, turn), whole("epsom-caen", turn)):
            assert (state.initiative, state.weather, state.air, state.naval) == ("allied", *row)


def engaged(scenario, turn, attacker, defender, hexes=("E1828", "E1829")):
    """A unit whose marker has been drawn, beside an enemy."""
    marker = GAME.counters[attacker].formation
    units = {attacker: at(hexes[0], arrived=True), defender: hexes[1]}
    return small(units, turn, ME, scenario, pool=[marker], lead=marker)


def modes(state, attacker, hex):
    """The modes that the two sides may choose from; a side with only one is not asked."""
    state, offered = play(state, *state.attack_script(hex, attacker)), set()
    while choices := targets(state, "choose"):
        offered |= choices
        state = state.apply(f"choose {min(choices)}")
    return offered & {"probe", "retreat"}


@pytest.mark.rule("PB6.101")
def test_the_ss_must_attack_and_assault_and_only_other_germans_may_retreat():
    state = engaged("epsom", 12, SS, BR)
    assert_refused(state, "end", rule="PB6.101")
    assert modes(state, SS, "E1829") == set()
    assert modes(engaged("epsom", 12, BR, SS), BR, "E1829") == {"probe"}
    assert modes(engaged("epsom", 12, BR, GE), BR, "E1829") == {"probe", "retreat"}


@pytest.mark.rule("PB6.102")
def test_at_caen_the_ss_and_the_british_stand_and_one_regiment_keeps_east_of_the_orne():
    ss, hexes = "GE-25/12SS", ("E2235", "E2236")
    for attacker, defender in ((ss, BR), (BR, ss)):
        state = engaged("caen", 14, attacker, defender, hexes)
        assert modes(state, attacker, "E2236") == {"probe"}
    state = small({"GE-32/16LW": "E1738", GE: "E1738"}, 14, RE, "caen")
    assert "E1837" in set(state.reach(GE)) - set(state.reach("GE-32/16LW"))


@pytest.mark.rule("PB6.103")
def test_the_11th_armoured_attacks_no_more_in_july():
    june, july = (engaged("epsom-caen", turn, "BR-159/11Ar", GE) for turn in (13, 14))
    assert (targets(june, "attack"), targets(july, "attack")) == ({"E1829"}, set())


@pytest.mark.rule("PB6.103")
def test_caen_is_not_bombed_before_july():
    units = {"GE-25/12SS": "E2035", SS: "E1328"}
    june, july = (small(units, turn, "bombardment", "epsom-caen", air=1) for turn in (13, 14))
    assert (targets(june, "bombard"), targets(july, "bombard")) == ({"E1328"}, {"E1328", "E2035"})


ODON = {"BR-44/15": "E1431", "BR-46/15": "E1432", "BR-227/15": "E1433"}
SS_STAY = {"GE-19/9SS": "E1026", "GE-21/10SS": "E1026", "GE-DF/2SS": "E1027"}


@pytest.mark.rule("PB6.111")
def test_three_hexes_over_the_odon_win_and_two_draw():
    results = [small(dict([*ODON.items()][:n]), 13, "victory", "epsom").result for n in (1, 2, 3)]
    assert list(map(str, results)) == ["german victory", "draw", "allied victory"]


@pytest.mark.rule("PB6.113", "PB6.103")
@pytest.mark.parametrize(
    ("bridgehead", "units", "result"),
    [
        (True, {}, "allied victory"),
        (True, {"GE-25/12SS": "E1837"}, "draw"),
        (False, {}, "draw"),
        (False, {"GE-25/12SS": "E1837"}, "german victory"),
        (True, {"BR-32Gds": "E2030"}, "draw"),
        (False, SS_STAY, "allied victory"),
    ],
)
def test_the_combined_scenario_needs_both_victories(bridgehead, units, result):
    captured = small(ODON if bridgehead else {}, 13, "victory", "epsom-caen").captured
    assert str(small(units, 16, "victory", "epsom-caen", captured=captured).result) == result


@pytest.mark.rule("PB6.42")
def test_a_division_at_caen_attaches_all_of_the_79th_armoured_and_one_unit_more():
    troops = ["BR-79Ar/I", "BR-79Ar/VIII", "BR-79Ar/XXX", "BR-Inns/I"]
    units = {id: at(f"E23{34 + n}", assigned="BR-XII") for n, id in enumerate(troops)}
    units["BR-HQ/3"] = at("E2436", arrived=True)
    state = small(units, 14, ME, "caen", pool=["BR-3"], lead="BR-3")
    state = play(state, *(f"attach {id}" for id in troops))
    assert {unit.attached for unit in state.units.each(troops)} == {"BR-3"}


@pytest.mark.parametrize(
    ("scenario", "german", "not_german"),
    [
        ("caen", {"Caen"}, {"Omaha", "Sword", "Bayeux", "Cherbourg"}),  # PB6.23
        ("st-lo", {"St-Lo"}, {"Omaha", "Utah", "Isigny"}),  # PB5.2.2
        ("cherbourg", {"Cherbourg", "Valognes"}, {"Utah", "Carentan"}),  # 5.23, PB4.1
    ],
)
def test_the_germans_begin_with_no_place_behind_the_allies(scenario, german, not_german):
    state = GAME.start(scenario)
    names = {state.board[hex].name for hex in state.controlled("german")}
    assert names & (german | not_german) == german
    assert not state.controlled("german") & state.occupied("allied")


@pytest.mark.rule("PB6.113")
@pytest.mark.parametrize("turn", [12, 14])
def test_the_bridgehead_over_the_odon_counts_only_on_29_june(turn):
    assert not small(ODON, turn, "victory", "epsom-caen").captured
