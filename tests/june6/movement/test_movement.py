import pytest

from hexwar.testing import assert_refused, play
from tests.june6.positions import at, field, targets

US, HQ, GE, TANKS = "US-8/4", "US-HQ/4", "GE-919/709", "US-70/4"
ROAD = {"primary_road": "/".join(f"E20{column:02}" for column in range(1, 21))}
RIVER = {"major_river": "E2004/E2005 E2004/E2104"}


@pytest.mark.parametrize(
    ("units", "map", "script", "number"),
    [
        pytest.param(
            {}, {}, f"select {US}, move E2011", "8.12", marks=pytest.mark.rule("8.12", "8.21")
        ),
        pytest.param(
            {}, {}, f"select {US}, move E2005, select {US}", "8.11", marks=pytest.mark.rule("8.11")
        ),
        pytest.param(
            {GE: "E2005"}, {}, f"select {US}, move E2005", "8.14", marks=pytest.mark.rule("8.14")
        ),
        pytest.param(
            {US: at("E2004", pinned=True)},
            {},
            f"select {US}",
            "8.22",
            marks=pytest.mark.rule("8.22"),
        ),
        pytest.param(
            {},
            {"cliff": "E2004/E2005"},
            f"select {US}, step E2005",
            "8.43",
            marks=pytest.mark.rule("8.43"),
        ),
        pytest.param(
            {"US-12/4": "E2005", "US-22/4": "E2005"},
            {},
            f"select {US}, move E2005",
            "9.12",
            marks=pytest.mark.rule("9.11", "9.12"),
        ),
        pytest.param(
            dict.fromkeys((HQ, "US-746/VII", "US-749/V"), "E2005"),
            {},
            f"select {TANKS}, move E2005",
            "9.14",
            marks=pytest.mark.rule("9.13", "9.14"),
        ),
        pytest.param(
            {GE: "E2005"}, {}, f"select {US}, step E2104", "11.13", marks=pytest.mark.rule("11.13")
        ),
        pytest.param(
            {GE: "E2006"},
            {},
            f"select {TANKS}, move E2005",
            "11.14",
            marks=pytest.mark.rule("11.14"),
        ),
        pytest.param(
            {US: at("E2004", disorder=1), GE: "E2006"},
            {},
            f"select {US}, move E2005",
            "13.12",
            marks=pytest.mark.rule("13.12"),
        ),
        pytest.param(
            {GE: "E2006"}, ROAD, f"select {US}, strategic", "8.24", marks=pytest.mark.rule("8.24")
        ),
        pytest.param(
            {GE: "E2008"},
            ROAD,
            f"select {US}, strategic, move E2007",
            "8.24",
            marks=pytest.mark.rule("11.15"),
        ),
        pytest.param(
            {HQ: at("E2001", isolated=True)},
            ROAD,
            f"select {US}, strategic",
            "22.26",
            marks=pytest.mark.rule("22.26"),
        ),
        pytest.param(
            {HQ: "E2012"},
            RIVER,
            f"select {US}, cross E2005",
            "20.21",
            marks=pytest.mark.rule("8.44", "20.21"),
        ),
        pytest.param(
            {},
            RIVER | ROAD,
            f"select {US}, strategic, cross E2104",
            "20.25",
            marks=pytest.mark.rule("20.25"),
        ),
        pytest.param(
            {},
            RIVER,
            "build E2004, across E2104, build E2004",
            "20.13",
            marks=pytest.mark.rule("20.11", "20.13", "20.15"),
        ),
        pytest.param(
            {GE: "E2006"},
            {"major_river": "E2004/E2005"},
            "build E2004",
            "20.51",
            marks=pytest.mark.rule("20.51"),
        ),
        pytest.param(
            {GE: "E2005", TANKS: "E2004", "US-12/4": "E2006"},
            RIVER,
            f"attack E2005, add {TANKS}",
            "12.32",
            marks=pytest.mark.rule("12.32", "20.31"),
        ),
        pytest.param(
            {GE: "E2005", TANKS: "E2004", "US-12/4": "E2006"},
            {"bluff": "E2004/E2005"},
            f"attack E2005, add {TANKS}",
            "12.31",
            marks=pytest.mark.rule("12.31"),
        ),
        pytest.param(
            {"US-749/V": "E2002"},
            {},
            "attach US-749/V",
            "6.13",
            marks=pytest.mark.rule("6.11", "6.12", "6.13"),
        ),
        pytest.param(
            {"US-39/9": "E2002"}, {}, "select US-39/9", "7.11", marks=pytest.mark.rule("7.11")
        ),
        pytest.param(
            {US: at("E2004", disorder=1)},
            {},
            f"select {US}, move E2005, recover {US}",
            "21.22",
            marks=pytest.mark.rule("21.22", "7.3"),
        ),
        pytest.param(
            {US: at("E2004", disorder=1), HQ: at("E2001", isolated=True)},
            {},
            f"recover {US}",
            "21.23",
            marks=pytest.mark.rule("21.23"),
        ),
        pytest.param(
            {US: at("E2004", losses=1)},
            {},
            f"replace {US}",
            "21.35",
            marks=pytest.mark.rule("5.35", "21.35"),
        ),
        pytest.param(
            {US: at("E2004", losses=1, kind="glider")},
            {},
            f"replace {US}",
            "21.32",
            marks=pytest.mark.rule("21.32"),
        ),
    ],
)
def test_what_an_active_division_may_not_do(units, map, script, number):
    state = field({US: "E2004", HQ: "E2001", TANKS: "E2003", **units}, "US-4", hexsides=map)
    assert_refused(state, script, rule=number)


@pytest.mark.rule("11.11", "11.12", "8.41", "8.42")
def test_a_zone_costs_a_point_and_ends_the_move():
    state = field({US: "E2004", TANKS: "E2003", GE: "E2006"}, "US-4", hexes={"E2002": "marsh"})
    assert (state.reach(US)["E2005"], "E2002" in state.reach(TANKS)) == (2, False)
    assert not targets(play(state, f"select {US}, step E2005"), "step")


@pytest.mark.rule("8.46", "8.23")
def test_roads():
    state = field({US: "E2004", "US-12/4": "E2003", HQ: "E2005"}, "US-4", hexsides=ROAD)
    assert state.reach(US)["E2003"] == 2
    assert state.reach(HQ, strategic=True)["E2019"] == 7


@pytest.mark.rule("8.47", "10.13", "9.2")
def test_landing_takes_half_the_allowance_and_leaves_a_beachhead():
    state = field({US: at("omaha", move=5)}, "US-4", turn=1)
    assert (state.reach(US)["E3019"], state.reach(US)["E2919"]) == (4, 5)
    assert play(state, f"select {US}, move E2919").beachheads


@pytest.mark.rule("19.11", "19.12", "19.13", "19.14")
@pytest.mark.parametrize(
    ("move", "hex", "left"), [(4, "E2006", 0), (3, "E2005", 0), (1, "E2005", 1)]
)
def test_delay_points(move, hex, left):
    state = field({US: at("E2004", move=move)}, "US-4", delay_points=["E2006"])
    assert state.reach(US).get("E2006") == (4 if move == 4 else None)
    assert len(play(state, f"select {US}, move {hex}").delay_points) == left


@pytest.mark.rule("20.42", "20.44", "20.45", "20.52")
def test_bridges_change_the_graph():
    state = field(
        {US: "E2004", HQ: "E2002"}, "US-4", hexsides={"major_river": "E2004/E2005"} | ROAD
    )
    blown = play(state, "blow E2004")
    built = play(blown, "build E2004")
    assert [s.graph(HQ).has_edge("E2004", "E2005") for s in (state, blown, built)] == [
        True,
        False,
        True,
    ]
