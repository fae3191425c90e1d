"""The campaign, its variants, and the first week (PB2, PB3, PB7)."""

import pytest

from hexwar.testing import assert_refused, play
from tests.june6.playbook import idle, small, whole
from tests.june6.positions import GAME, targets

US, GE = "US-8/4", "GE-919/709"
HQS = {"US-HQ/4": "W3428", "GE-HQ/352": "E1011"}
CW, AMERICAN = "gold juno sword", "utah omaha"
WEST = ["west-coast"]
# The reconstructed chart takes a point for each of these that is overdue; taken now, they give 0.
LEVEL = {"Bayeux": 4, "Isigny": 5, "Carentan": 6}


def verdict(points, turn=13, options=(), **markers):
    state = small(
        {}, turn, "victory", options=options, victory_points=points, captured=LEVEL, **markers
    )
    return state.result and str(state.result)


@pytest.mark.rule("PB2.1", "PB2.61", "PB2.62", "PB2.63")
def test_the_levels_of_victory_on_30_june():
    assert verdict(21, turn=12) is None
    assert [verdict(points) for points in (13, 14, 20, 21)] == [
        "german minor victory",
        "allied limited victory",
        "allied limited victory",
        "allied major victory",
    ]
    assert [verdict(points, turn=11) for points in (9, 10)] == ["german major victory", None]


@pytest.mark.rule("PB2.64")
@pytest.mark.parametrize(("storms", "needed"), [(0, 15), (1, 14), (2, 13)])
def test_storms_move_the_levels(storms, needed):
    found = [verdict(n, options=["storm-handicap"], storms=storms) for n in (needed - 1, needed)]
    assert found == ["german minor victory", "allied limited victory"]


@pytest.mark.rule("PB2.65")
def test_the_players_may_agree_to_move_the_levels():
    assert verdict(15, options={"level-shift": "2"}) == "german minor victory"
    assert verdict(19, options={"level-shift": "-2"}) == "allied major victory"


@pytest.mark.rule("PB2.2", "PB2.5", "PB2.66")
def test_the_campaign_begins_on_both_sheets_with_no_points_and_given_markers():
    state = GAME.start("campaign")
    assert state.score() == {"allied": 0}
    assert {unit.hex[0] for unit in state.units.on_map()} == {"E", "W"}
    state = idle(state, lambda state: state.phase == "landing")
    assert [state.pool.count(m) for m in ("US-1", "BR-6Abn", "GE-21Pz", "US-corps")] == [1, 1, 2, 0]
    assert not any(state.bought.values())


@pytest.mark.rule("PB2.81", "PB2.82", "PB2.66")
def test_a_place_scores_by_the_turn_of_its_capture_and_costs_when_overdue():
    def gain(turn):
        state = small({US: {"at": "E2524", "arrived": True}}, turn, "reduced efficiency")
        before = state.score()["allied"]
        return play(state, f"select {US}, move E2424").score()["allied"] - before

    # Bayeux on the reconstructed chart: 2, 1, 1, 0, 0, and -1 from then on.
    assert [gain(2), gain(4)] == [1, 0]
    assert [small(HQS, turn, "initiative").score()["allied"] for turn in (5, 6)] == [0, -1]


def test_history_survives_the_checkpoint_and_falls_just_short_of_winning():
    def points(turn, taken, **markers):
        return small(HQS, turn, "initiative", captured=taken, **markers).score()["allied"]

    first_week = {"Bayeux": 2, "Isigny": 3, "Carentan": 4, "Caumont": 5}  # 1 each.
    cotentin = first_week | {"Barneville": 7, "Valognes": 8}  # 2 each.
    group = int(GAME.charts.victory["group-3", "11"])
    assert (group, points(5, first_week)) == (2, 4)
    assert points(11, cotentin, victory_points=group) == 10
    assert points(13, cotentin | {"Cherbourg": 12}, victory_points=group) == 13


# Each line of the schedule: turn, boxes, units, and free markers or "late" for reduced efficiency.
ALLIED_ARRIVALS = [
    (2, "utah", "US-HQ/VII US-4/VII", 2),
    (2, "utah", "US-HQ/90 US-357/90 US-358/90", 1),
    (2, "omaha", "US-HQ/V US-102/V", 2),
    (2, "omaha", "US-175/29 US-743+747/29", 0),
    (2, "omaha", "US-9/2 US-38/2", "late"),
    (2, "gold", "BR-HQ/XXX", 2),
    (2, "juno", "BR-HQ/I", 2),
    (2, "sword", "BR-4/51", "late"),
    (3, "utah", "US-HQ/VIII US-634/VIII", 2),
    (3, "omaha", "US-HQ/2 US-23/2 US-741+754/2", 2),
    (3, "gold", "BR-11Hus/XXX", 2),
    (3, "gold", "BR-7Ar", "late"),
    (3, "juno", "BR-HQ/51 BR-152/51 BR-153/51 BR-154/51", "late"),
    (3, "sword", "BR-Inns/I", 2),
    (4, "utah", "US-9", 1),
    (4, "utah", "US-106/VIII", "late"),
    (4, "omaha", "US-2Ar", 1),
    (4, "omaha", "US-749/V", "late"),
    (5, "utah", "US-79", 1),
    (5, "omaha", "US-HQ/XIX", 2),
    (5, CW, "BR-49", 2),
    (6, "omaha", "US-30", 2),
    (6, CW, "BR-HQ/VIII BR-2HHC/VIII BR-79Ar/VIII", 2),
    (6, CW, "BR-11Ar", 2),
    (7, CW, "BR-15", 2),
    (8, AMERICAN, "US-83", 2),
    (8, CW, "BR-31Tk", 2),
    (10, AMERICAN, "US-3Ar", 2),
    (10, AMERICAN, "US-712/90 US-703/VII", "late"),
    (10, CW, "BR-43", 1),
    (11, AMERICAN, "US-813/XIX", 2),
    (11, CW, "BR-HQ/XII BR-1RylDgn/XII", 2),
    (11, CW, "BR-53", 2),
    (11, CW, "BR-59", 2),
    (12, CW, "BR-32Gds", 2),
]
WEST_COAST_ARRIVALS = [
    (2, "west", "US-HQ/29 US-115/29 US-116/29", 1),
    (3, "west", "US-HQ/V US-102/V", 2),
    (3, "west", "US-175/29 US-743+747/29", 1),
    (3, "west", "US-9/2 US-38/2", "late"),
    (4, "west", "US-HQ/2 US-23/2 US-741+754/2", 1),
    (5, "west", "US-2Ar", 2),
    (5, "west", "US-749/V", "late"),
    (5, "utah", "US-79", 1),
    (8, "utah", "US-83", 2),
]
GERMAN_ARRIVALS = [
    (2, "A", "GE-346", 2, 5),
    (2, "B C", "GE-ISS", 2, 5),
    (2, "C D", "GE-Lehr", 2, 6),
    (3, "E F", "GE-IIFJ", 2, 5),
    (3, "E F", "GE-3FJ", 2, 6),
    (3, "E F", "GE-77", 2, 5),
    (3, "E F", "GE-17/17SS", 2, 7),
    (3, "E F", "GE-38/2Pz", 0, 7),
    (4, "A", "GE-LXXXI", 2, None),
    (4, "A B C", "GE-HQ/2Pz GE-3/2Pz GE-2/2Pz GE-304/2Pz GE-PzJg/2Pz", 1, 4),
    (4, "B C", "GE-XLVII", 2, None),
    (4, "E F", "GE-HQ/17SS GE-37/17SS GE-38/17SS GE-Stug/17SS", 2, 5),
    (4, "E F", "GE-HQ/275 GE-KG/275", 2, 5),
    (5, "E F", "GE-353", 2, 5),
    (6, "E F", "GE-983/275 GE-985/275 GE-Fus/275", 1, 5),
    (9, "B C", "GE-1SS", 2, 6),
    (10, "E F", "GE-2SS", 2, 6),
]


def due(names):
    """Some units, or all of a formation, waiting for their turn."""
    counters = GAME.counters.values()
    return {c.id: "due" for c in counters if {c.id, c.formation} & set(names.split())}


def assert_allied_arrival(turn, boxes, names, markers, scenario="campaign", options=()):
    units = due(names)
    marker = GAME.formations[GAME.counters[min(units)].formation].marker
    early = small(units, turn - 1, "allied reinforcement", scenario, options)
    assert {unit.place for unit in early.units} == {"due"}
    state = small(units, turn, "allied logistics", scenario, options, weather="heavy", air=1)
    assert len(state.pool) == (0 if markers == "late" else markers)
    state = small(units, turn, "allied reinforcement", scenario, options, pool=[marker])
    if " " in boxes:
        assert targets(state, "place") == set(boxes.split())
        state = state.apply(f"place {boxes.split()[-1]}")
    assert {(u.place, u.re) for u in state.units} == {(boxes.split()[-1], markers == "late")}


@pytest.mark.rule("PB2.71")
@pytest.mark.parametrize(("turn", "boxes", "names", "markers"), ALLIED_ARRIVALS)
def test_the_allied_schedule(turn, boxes, names, markers):
    assert_allied_arrival(turn, boxes, names, markers)


@pytest.mark.rule("PB2.85")
@pytest.mark.parametrize(("turn", "boxes", "names", "markers"), WEST_COAST_ARRIVALS)
def test_the_west_coast_schedule(turn, boxes, names, markers):
    assert_allied_arrival(turn, boxes, names, markers, options=WEST)


@pytest.mark.rule("PB3.4")
def test_the_first_week_has_the_arrivals_of_13_june():
    assert_allied_arrival(5, "utah", "US-79", 1, "first-week")
    assert targets(small(due("GE-353"), 5, "german entry", "first-week"), "place") == {"E", "F"}


@pytest.mark.rule("PB2.72")
@pytest.mark.parametrize(("turn", "areas", "names", "markers", "release"), GERMAN_ARRIVALS)
def test_the_german_schedule(turn, areas, names, markers, release):
    units = due(names)
    assert not targets(small(units, turn - 1, "german entry", air=1), "place")
    state = small(units, turn, "german entry")
    assert targets(state, "place") == set(areas.split())
    state = state.apply(f"place {areas[0]}")
    assert len(state.pool) == markers
    state = idle(
        state,
        lambda s: s.activation.units or (s.phase != "german logistics" and targets(s, "roll")),
    )
    if release is None:
        assert targets(state, "select") == set(units)
    else:
        assert targets(state.apply(f"roll {release}"), "select") == set(units)
        assert targets(state.apply(f"roll {release + 1}"), "choose") == {"enter"}


@pytest.mark.rule("PB2.83", "PB2.81")
def test_a_group_costs_points_and_brings_its_markers_and_resources():
    units = due("GE-16LW GE-84 GE-116Pz GE-2FJ GE-85 GE-503 GE-IISS GE-9SS GE-10SS")
    assert_refused(small(units, 5, "german entry"), "commit group-2", rule="PB2.83")
    early, late = (small(units, turn, "german entry").apply("commit group-1") for turn in (5, 9))
    assert early.victory_points > late.victory_points > 0
    state = play(early, *["place A"] * 3)
    assert {unit.formation for unit in state.units.at("A")} == {"GE-16LW", "GE-84", "GE-116Pz"}
    assert state.pool == ("GE-116Pz", "GE-116Pz", "GE-16LW", "GE-16LW", "GE-84", "GE-84")

    def points(**groups):
        return small(HQS, 6, "german logistics", groups=groups).apply("roll 5").resources["german"]

    assert [points(**{"group-1": turn}) - points() for turn in (5, 6)] == [3, 0]


def chit(side, number, turn, units=HQS, **markers):
    """The start of a clear turn, with a chit still face down."""
    state = small(units, turn, "initiative", chits={side: number}, **markers)
    return play(state, "roll 0, roll 9")


@pytest.mark.rule("PB2.84")
@pytest.mark.parametrize(
    ("side", "number", "turn", "points"),
    [
        ("allied", 2, 2, -3),
        ("allied", 3, 2, -1),
        ("allied", 4, 13, 0),
        ("allied", 5, 6, -3),
        ("allied", 6, 9, -1),
        ("german", 2, 5, 2),
        ("german", 4, 13, 0),
        ("german", 6, 6, 1),
    ],
)
def test_a_chit_is_paid_for_when_its_turn_comes(side, number, turn, points):
    assert chit(side, number, turn).victory_points == points
    if turn > 2:
        assert chit(side, number, turn - 1).victory_points == 0


@pytest.mark.rule("PB2.84")
def test_the_chits_that_change_resources_and_air():
    def resources(side, number):
        return chit(side, number, 5).apply("roll 5").resources["allied"]

    usual = resources("allied", 4)
    assert [resources("allied", 2) - usual, resources("german", 2) - usual] == [6, -4]
    assert chit("allied", 3, 2).air - chit("allied", 4, 2).air == 4
    state = small(HQS, 2, "initiative", chits={"allied": 3}).apply("roll 5")
    assert (state.weather, state.air) == ("light", 4 + 2)


@pytest.mark.rule("PB2.84")
def test_patton_raises_american_cohesion():
    def odds(**markers):
        units = {US: {"at": "E2004", "cohesion": 4}, GE: {"at": "E2005", "cohesion": 4}}
        return small(units, 6, "reduced efficiency", **markers).odds("E2005", US).drm

    assert odds(chits={"allied": 5}, shown=["allied"]) - odds() == 1


@pytest.mark.rule("PB2.84")
def test_the_collapse_in_the_east_takes_the_ss_away():
    state = chit("allied", 6, 9, due("GE-1SS GE-2SS GE-9SS GE-10SS GE-IISS"))
    assert {unit.formation for unit in state.units.at("due")} == {"GE-2SS"}


@pytest.mark.rule("PB2.84")
def test_jets_end_the_release_rolls():
    assert small(HQS, 1, "initiative", chits={"german": 5}).victory_points == 1
    markers = {"chits": {"german": 5}, "shown": ["german"], "pool": ["GE-346"], "lead": "GE-346"}
    state = small({"GE-857/346": "A"}, 2, "maximum efficiency", **markers)
    assert targets(state, "select") == {"GE-857/346"}


@pytest.mark.rule("PB2.84")
def test_an_abandoned_cherbourg_frees_its_garrison_and_is_worth_nothing_from_then_on():
    shown = {"chits": {"german": 6}, "shown": ["german"]}

    def worth(turn, **markers):
        taken = {**LEVEL, "Cherbourg": turn}
        return small(HQS, 7, "initiative", captured=taken, **markers).score()["allied"]

    assert worth(6) > worth(6, **shown) == 0
    assert worth(5, **shown) == worth(5)
    bound, free = (
        small({"GE-HQ/Cher": "W4910"}, 6, "reduced efficiency", **markers).reach("GE-HQ/Cher")
        for markers in ({}, shown)
    )
    assert "W4810" in set(free) - set(bound)


@pytest.mark.rule("PB2.84")
def test_free_drop_zones_keep_a_division_within_four_hexes():
    units = {"US-505/82": "utah", "US-507/82": "utah"}
    state = play(small(units, 1, "airdrop", chits={"allied": 1}), "choose 14, place E1431")
    apart = {state.board.grid.distance("E1431", hex) for hex in targets(state, "place")}
    assert (state.victory_points, max(apart)) == (-2, 4)


@pytest.mark.rule("PB2.84")
def test_a_drop_onto_the_hidden_12th_ss():
    units = {"BR-5Para/6Abn": "sword", "GE-25/12SS": "due"}
    state = small(units, 1, "airdrop", chits={"german": 1}, plan={"GE-25/12SS": "E1941"})
    state = play(state, "pass, place E1942")
    assert (state.victory_points, state.unit("GE-25/12SS").hex) == (2, "E1941")
    assert state.unit("BR-5Para/6Abn").losses


@pytest.mark.rule("PB2.84")
def test_a_misplaced_formation_appears_after_the_landing():
    units = {"US-16/1": "omaha", "GE-HQ/352": "E2012"}
    state = small(units, 1, "landing", chits={"german": 3}, plan={"GE-HQ/352": "E2917"})
    assert state.unit("GE-HQ/352").hex == "E2012"
    state = state.apply("end")
    assert (state.victory_points, state.unit("GE-HQ/352").hex) == (2, "E2917")


@pytest.mark.rule("PB2.85")
def test_one_division_sails_for_the_west_coast():
    state = play(whole("campaign", 1, "set-up", WEST), "end, choose vauville")
    force = due("US-1 US-2Rngr/V US-5Rngr/V US-5Arty/V")
    assert {unit.id for unit in state.units.at("west")} == set(force)
    assert not state.units.at("omaha")


@pytest.mark.rule("PB2.85")
@pytest.mark.parametrize(("beach", "row"), [("flamanville", 39), ("vauville", 49)])
def test_a_west_coast_beach_has_four_hexes_and_adds_one(beach, row):
    units = {"US-16/1": {"at": "west", "cohesion": 6}, "US-2Rngr/V": "west"}
    state = small(units, 1, "landing", options=WEST, west_beach=beach)
    hexes = {f"W{row + n}01" for n in range(4)}
    assert targets(state.apply("select US-2Rngr/V"), "move") > hexes
    state = state.apply("select US-16/1")
    assert targets(state, "move") == hexes
    landed = (play(state, f"move W{row}01, roll {roll}").unit("US-16/1") for roll in (5, 6))
    assert [unit.pinned for unit in landed] == [False, True]


@pytest.mark.rule("PB2.85")
@pytest.mark.parametrize(
    ("turn", "markers", "change"),
    [
        (2, {}, 0),
        (3, {}, 10 - (4 + 9)),
        (4, {}, 10 - (8 + 9)),
        (5, {}, -4),
        (9, {"captured": {"Cherbourg": 5}}, 4),
        (9, {"captured": {"Cherbourg": 7}}, 2),
        (9, {"captured": {"Cherbourg": 8}}, 0),
        (9, {"allied_control": ["E3118", "E3019", "E3020"]}, -4 + 4),
    ],
)
def test_resources_after_a_west_coast_landing(turn, markers, change):
    usual, west = (
        small(HQS, turn, "allied logistics", options=options, **markers).apply("roll 9")
        for options in ((), WEST)
    )
    assert west.resources["allied"] - usual.resources["allied"] == change


@pytest.mark.rule("PB7.1")
def test_historical_weather_ignores_the_die():
    state = small(HQS, 6, "initiative", options=["historical-weather"])
    assert {state.apply(f"roll {roll}").weather for roll in (0, 5, 9)} == {"storm"}  # PB5.81c


@pytest.mark.rule("PB2.85")
def test_omaha_takes_reinforcements_once_it_is_won_from_the_land():
    omaha = ["E3118", "E3019", "E3020"]
    state = small(due("US-83"), 8, "allied reinforcement", options=WEST, allied_control=omaha)
    assert targets(state, "place") == {"utah", "omaha"}
