"""The campaigns and scenarios of the playbook."""

import pytest

import hexwar
from hexwar.testing import assert_refused, play
from tests.noretreat.positions import (
    GAME,
    HISTORICAL,
    ROME,
    SICILY,
    SOUTH,
    field,
    italy,
    phases,
    shifts,
    targets,
    until,
)

NORTH = ["3323", "3622", "3018", "3617", "4221"]
RAVENNA = "3626"


def line(*hexes):
    return {f"wall{n}": {"at": hex, "like": "GE-94"} for n, hex in enumerate(hexes)}


@pytest.mark.parametrize(
    ("scenario", "turns", "sheets", "side", "points", "italy"),
    [
        pytest.param(
            "standard",
            (1, 22),
            "central sicily south",
            "german",
            (25, 0, 25),
            (0, False),
            marks=pytest.mark.rule("PB3.A"),
        ),
        pytest.param(
            "historical",
            (1, 22),
            "central sicily south",
            "german",
            (25, 0, 25),
            (0, False),
            marks=pytest.mark.rule("PB3.B"),
        ),
        pytest.param(
            "mainland",
            (3, 22),
            "central sicily south",
            "german",
            (19, 1, 18),
            (6, False),
            marks=pytest.mark.rule("PB3.C"),
        ),
        pytest.param(
            "short",
            (3, 12),
            "central sicily south",
            "german",
            (19, 1, 18),
            (6, False),
            marks=pytest.mark.rule("PB3.D"),
        ),
        pytest.param(
            "husky",
            (1, 3),
            "sicily",
            "german",
            (6, 0, 6),
            (0, False),
            marks=pytest.mark.rule("PB4.A"),
        ),
        pytest.param(
            "diadem",
            (11, 16),
            "central south",
            "german",
            (13, -2, 15),
            (6, True),
            marks=pytest.mark.rule("PB4.B"),
        ),
        pytest.param(
            "gothic-line",
            (20, 22),
            "central north",
            "allied",
            (18, 1, 19),
            (6, True),
            marks=pytest.mark.rule("PB4.C"),
        ),
    ],
)
def test_the_printed_tracks(scenario, turns, sheets, side, points, italy):
    state = GAME.start(scenario)
    assert (state.turn, state.rules.last_turn) == turns
    assert (sorted(state.sheets), state.advantage) == (sheets.split(), side)
    assert (state.map_points, state.event_points, state.total) == points
    assert (state.italy, state.armistice) == italy


@pytest.mark.rule("PB3.A")
def test_alexander_against_rommel_leaves_the_allies_three_event_points():
    state = GAME.start("standard")
    while state.units.at("set-up"):  # The Germans set up before either leader is known.
        assert not state.leaders
        state = state.apply(state.actions()[0])
    assert targets(state, "draw") == {"alexander", "eisenhower", "montgomery"}
    state = play(state, "draw alexander")
    assert targets(state, "draw") == {"kesselring", "model", "rommel"}
    state = until(play(state, "draw rommel"), "card draw")
    assert (state.event_points, state.total) == (3, 22)


@pytest.mark.rule("PB3.A", "PB3.B", "PB4.A")
@pytest.mark.parametrize("scenario", ["standard", "historical", "husky"])
def test_husky_opens_the_game_in_clear_weather(scenario):
    state = until(GAME.start(scenario), "card draw")
    assert (state.week, state.operation, state.weather) == (1, True, "clear")
    assert (len(state.hand("allied")), len(state.hand("german"))) == (2, 1)
    assert scenario == "husky" or 10 in state.hand("allied")


@pytest.mark.rule("PB3.C", "PB4.B", "PB4.C")
@pytest.mark.parametrize(
    ("scenario", "card", "opening", "drawn", "leaders"),
    [
        ("mainland", 10, (1, 1), (5, 5), [52, 48]),
        ("diadem", 26, (1, 1), (4, 4), [52, 48]),
        ("gothic-line", 12, (1, 0), (3, 3), [53, 49]),
    ],
)
def test_the_forced_operation_and_the_opening_hands(scenario, card, opening, drawn, leaders):
    state = until(GAME.start(scenario), "card draw")
    assert (state.week, state.discards, state.weather) == (1, {card}, "clear")
    assert (len(state.hand("allied")), len(state.hand("german"))) == opening
    assert [state.leader(side).number for side in GAME.sides] == leaders
    state = until(state, "strategic")
    assert (len(state.hand("allied")), len(state.hand("german"))) == drawn


@pytest.mark.rule("PB4.A")
def test_husky_set_up():
    state = GAME.start("husky")
    sites = targets(state, "place")
    roads = {hex for step in state.board.crossings("road") for hex in step}
    for hex in sites:
        assert not state.board[hex].tags & {"coastal", "town", "city", "south"}
        assert roads & {hex, *state.board.neighbours(hex)}
    assert_refused(state, "place 1370", rule="PB4.A")
    assert (state.purse("allied"), state.purse("german"), state.unit("GE-1FJ").losses) == (
        8,
        1,
        True,
    )
    state = play(state, f"place {min(sites)}, place {max(sites)}")
    assert len(targets(state, "draw")) == 44
    assert "26" not in targets(state, "draw")
    assert "26" in targets(until(state, "card draw"), "draw")


@pytest.mark.rule("PB3.A")
def test_italians_appear_just_before_the_allies_do():
    units = {"US-3": "reserve", "IT-18": "due", "IT-207": "due", "IT-209": "due", "GE-HG": "0870"}
    state = play(italy("allied deployment", units, turn=1, week=1), "invade sicily")
    assert [state.unit(id).place for id in ("IT-18", "IT-207", "IT-209")] == [
        "1073",
        "eliminated",
        "due",
    ]
    assert "1073" not in targets(state, "place")
    state = italy("allied movement", {"US-3": "2949", "IT-220": "due"}, alerted=["south"])
    state = play(state, "select US-3, move 2947")
    assert (state.unit("US-3").hex, state.unit("IT-220").hex) == ("2947", "2337")


@pytest.mark.rule("PB3.A", "PB3.C", "PB4.A")
@pytest.mark.parametrize(
    ("scenario", "turn", "road"), [("standard", 1, 1), ("husky", 1, 1), ("mainland", 3, 0.5)]
)
def test_first_turn_surprise(scenario, turn, road):
    units = {"GE-65": {"at": "0101", "losses": 1}, "GE-94": "reserve", "GE-44": "eliminated"}
    state = field(
        "german organization",
        units,
        scenario=scenario,
        turn=turn,
        week=1,
        hexes={"0101": "north_edge"},
        hexsides={"road": "0101/0102"},
    )
    assert (state.phase, state.reach("GE-65")["0102"]) == ("german movement", road)
    assert play(state, "end").turn == turn + 1


@pytest.mark.rule("PB3.B", "PB3.C")
def test_the_historical_campaigns_fix_the_invasion_and_have_no_flip_flop():
    assert until(GAME.start("historical"), "allied deployment").invaded == "sicily"
    assert GAME.scenario("historical").zones["GE-16Pz"] == ("south",)
    assert targets(until(GAME.start("mainland"), "allied deployment"), "invade") == {
        "south",
        "central",
    }
    for scenario in ("historical", "mainland"):
        assert (
            italy("checks", {}, scenario=scenario, turn=5, allied_control=ROME).phase == "card draw"
        )


@pytest.mark.rule("PB3.C")
def test_mainland_set_up():
    state = GAME.start("mainland")
    assert [len(state.troops(side, "set-up")) for side in GAME.sides] == [7, 8]
    assert targets(state, "place") == {"reserve", *state.board.hexes("island")}
    while not targets(state, "detach"):
        state = state.apply(state.actions()[0])
    site, division = max(targets(state, "place")), min(targets(state, "detach"))
    state = play(state, f"place {site}, detach {division}")
    assert (state.purse("german"), state.unit(division).losses, state.player) == (
        1,
        True,
        "chance",
    )
    assert (state.shipping, GAME.start("standard").shipping) == (35, 25)


@pytest.mark.rule("PB3.D")
@pytest.mark.parametrize(
    ("rome", "walled", "winner"),
    [(ROME, True, "allied"), ([], True, "german"), (ROME[:1], True, None), ([], False, None)],
)
def test_the_short_campaign_is_for_rome(rome, walled, winner):
    units = line("2371", "2272") if walled else {}
    state = italy(
        "victory",
        units,
        scenario="short",
        turn=12,
        allied_control=[*SICILY, *SOUTH, *rome],
        sheets=["sicily", "south", "central"],
    )
    assert state.result.winner == winner


@pytest.mark.rule("PB3.D")
@pytest.mark.parametrize(("units", "winner"), [(line("2371", "2272"), "german"), ({}, None)])
def test_a_clear_path_also_draws_a_german_sudden_death_in_the_short_campaign(units, winner):
    assert italy("victory", units, scenario="short", turn=6).result.winner == winner


@pytest.mark.rule("PB3.C", "PB3.D", "PB4.B")
@pytest.mark.parametrize(("scenario", "total"), [("mainland", 18), ("short", 18), ("diadem", 15)])
def test_a_set_up_with_no_high_water_mark_takes_it_from_the_total(scenario, total):
    assert until(GAME.start(scenario), "card draw").high_water == total


@pytest.mark.rule("PB4.A")
@pytest.mark.parametrize(
    ("turn", "units", "armistice", "winner"),
    [
        (1, {}, True, None),
        (2, {}, True, "allied"),
        (2, {"US-3": "2472"}, False, None),
        (3, {"US-3": "2472"}, False, "allied"),
        (3, {"US-3": "2271", "US-82Abn": "2472", "BR-Cdo": "2472"}, True, "german"),
    ],
)
def test_husky_victory(turn, units, armistice, winner):
    result = italy("victory", units, scenario="husky", turn=turn, armistice=armistice).result
    assert (result and result.winner) == winner


@pytest.mark.rule("PB4.B")
def test_diadem_set_up():
    state = GAME.start("diadem")

    def faces(side, box):
        return sorted(unit.face().values for unit in state.troops(side, box))

    assert faces("german", "reserve") == ["2-5", "2-6", "4-6", "4-6", "4-6"]
    assert faces("german", "garrison") == ["2-3", "2-3", "2-3", "2-3", "2-4", "2-4", "4-4", "4-6"]
    assert faces("allied", "reserve") == ["2-5", "4-6", "4-6", "5-6", "6-6"]
    assert [unit.id for unit in state.units.at("eliminated")] == ["GE-3PG", "GE-98"]
    assert len(state.allied_control & set(state.objectives("allied"))) == 6
    state = until(state, "card draw")
    forts = [unit for unit in state.view("allied").units.on_map() if unit.kind == "fort"]
    assert sorted(fort.rolled > 0 for fort in forts) == [False] * 5 + [True] * 5
    assert all(state.view("german").units[fort.id].rolled for fort in forts)
    ports = [depot.at for depot in state.depots if depot.kind == "port"]
    assert (ports[0], len(state.board.hexes("south") & ports), len(state.depots)) == ("2444", 3, 6)


@pytest.mark.rule("PB4.B")
def test_diadem_opens_three_southern_ports_however_many_markers_are_in_hand():
    state = until(italy("set-up", {}, scenario="diadem", turn=11, leaders=HISTORICAL), "card draw")
    assert sum(bool(depot.at) for depot in state.depots) == 3


@pytest.mark.rule("PB4.B", "PB4.C")
@pytest.mark.parametrize("scenario", ["diadem", "gothic-line"])
def test_the_late_scenarios_open_with_double_shock_and_no_deployment(scenario):
    state = until(GAME.start(scenario), "strategic")
    assert not {p for p in phases(state, "allied movement") if "organ" in p or "deploy" in p}
    state = until(state, "allied movement")
    assert state.purse("allied") > 0
    hex, unit = ("2947", "BR-4") if scenario == "diadem" else ("3223", "US-88")
    assert ("PB1.A", 1) in shifts(state.odds(hex, unit, support=["shock"]))
    later = italy(
        "allied deployment", {"US-3": "reserve"}, scenario=scenario, turn=state.turn + 1, week=1
    )
    assert not targets(later, "invade")


@pytest.mark.rule("PB4.C", "R27.7")
def test_gothic_line_set_up():
    state = until(GAME.start("gothic-line"), "allied movement")
    assert (state.high_water, state.depots, 34 in state.hand("allied")) == (24, (), True)
    assert len(state.allied_control & set(state.objectives("allied"))) == 7
    assert sum(unit.hidden for unit in state.units.on_map()) == 4
    assert not any(unit.out_of_supply for unit in state.units)
    end_run = field(
        "continuation", {}, scenario="gothic-line", turn=21, week=4, hands={"allied": [1]}
    )
    assert play(end_run, "choose offensive").week == 5
    assert [field("weather", {}, scenario="gothic-line", turn=t).phase for t in (21, 22)] == [
        "weather",
        "card draw",
    ]


@pytest.mark.rule("PB4.B", "PB4.C")
@pytest.mark.parametrize(
    ("scenario", "towns", "total", "winner"),
    [
        ("diadem", [], 20, "allied"),
        ("diadem", NORTH[:4], 4, "allied"),
        ("diadem", [*NORTH[:3], RAVENNA], 19, "german"),
        ("gothic-line", [], 25, "allied"),
        ("gothic-line", [*NORTH, RAVENNA], 5, "allied"),
        ("gothic-line", NORTH, 24, "german"),
    ],
)
def test_victory_in_the_north(scenario, towns, total, winner):
    given = {
        "scenario": scenario,
        "turn": GAME.scenario(scenario).last_turn,
        "advantage": "allied",
        "allied_control": towns,
        "event_points": total - len(set(towns) - {RAVENNA}),
    }
    assert italy("victory", line("2371", "2272"), **given).result.winner == winner
    assert italy("victory", {}, **given).result.winner == (winner if winner == "allied" else None)


@pytest.mark.rule("PB3.D", "PB4.B", "PB4.C")
@pytest.mark.parametrize(
    ("gap", "ridge", "winner"),
    [
        ("clear", "", None),
        ("lake", "", "german"),
        ("apennine", "", "german"),
        ("clear", "0102/0103", "german"),
    ],
)
def test_lakes_and_the_apennines_break_the_path(gap, ridge, winner):
    sketch = hexwar.Sketch(
        "0101-0104", {"0101": "north_edge", "0102": gap, "0104": "south_edge"}, {"ridge": ridge}
    )
    assert italy("victory", {}, scenario="diadem", turn=16, map=sketch).result.winner == winner


@pytest.mark.parametrize("scenario", ["diadem", "gothic-line"])
def test_the_german_line_is_whole_and_in_supply_at_the_start(scenario):
    start = until(GAME.start(scenario), "card draw")
    assert all(unit.hex in start.supply(unit.side) for unit in start.units.on_map())
    position = hexwar.Position.of(start)
    assert (
        GAME.position(position, phase="victory", turn=start.rules.last_turn).result.winner
        == "german"
    )
