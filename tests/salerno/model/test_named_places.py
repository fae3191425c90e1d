"""The rules find the areas, beaches and formations that they name in the pack."""

import pytest

import hexwar
from hexwar.errors import PackError
from tests.salerno.positions import GAME, targets

AREAS = GAME.pack.text("entry_areas.csv")
SPECIAL = "withdrawn_formation,follow_up_beach,first_row_in_naval_range\n"


def edited(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return hexwar.load("salerno", pack=folder)


def position(game, phase, turn, units):
    sketch = hexwar.Sketch("1600-4627", {"1802": "sea"}, {})
    return game.position(scenario="campaign", map=sketch, turn=turn, phase=phase, units=units)


@pytest.mark.parametrize(("edge", "may_leave"), [("N", False), ("e", True)])
def test_an_areas_edge_decides_whether_the_allies_may_leave_it(tmp_path, edge, may_leave):
    game = edited(tmp_path, "entry_areas.csv", AREAS.replace("N2,4,N1,N", f"N2,4,N1,{edge}"))
    assert bool(position(game, "allied movement", 5, {"US-143": "N2"}).reach("US-143")) is may_leave


def test_an_area_with_no_edge_lies_on_the_one_that_begins_its_name(tmp_path):
    game = edited(tmp_path, "entry_areas.csv", AREAS + "S4,,,\n")
    assert game.start("campaign").board.southern_areas == ("S1", "S2", "S3", "S4")


def test_an_unknown_edge_is_refused(tmp_path):
    with pytest.raises(PackError, match=r"entry_areas\.csv.*edge"):
        edited(tmp_path, "entry_areas.csv", AREAS.replace("N2,4,N1,N", "N2,4,N1,W"))


def test_the_pack_names_the_formation_that_is_withdrawn(tmp_path):
    game = edited(tmp_path, "special_rules.csv", SPECIAL + "26 Pz,Sugar,4\n")
    units = {"GE-KGDor": "3302", "GE-I9": "3502", "GE-II9": "3502"}
    state = position(game, "german initial", 14, units)
    assert targets(state, "withdraw") == {"GE-I9", "GE-II9"}


def test_the_pack_names_the_beach_of_the_follow_up_wave(tmp_path):
    game = edited(tmp_path, "special_rules.csv", SPECIAL + "16 Pz,uncle,4\n")
    state = position(game, "allied movement", 1, {"BR-138": "reserve", "US-100": "1625"})
    assert targets(state.apply("select BR-138"), "step") == {"2710"}


@pytest.mark.parametrize(("row", "in_range"), [(4, False), (1, True)])
def test_the_pack_says_how_far_north_the_ships_reach(tmp_path, row, in_range):
    game = edited(tmp_path, "special_rules.csv", SPECIAL + f"16 Pz,Sugar,{row}\n")
    assert ("1902" in position(game, "allied combat", 2, {}).board.in_naval_range) is in_range


def test_the_special_rules_have_one_row(tmp_path):
    with pytest.raises(PackError, match=r"special_rules\.csv.*one row"):
        edited(tmp_path, "special_rules.csv", SPECIAL + "16 Pz,Sugar,4\n26 Pz,Sugar,4\n")


@pytest.mark.parametrize(
    ("row", "kind"), [("61 Pz,Sugar,4", "formation"), ("16 Pz,Suger,4", "beach")]
)
def test_a_misspelt_name_is_refused(tmp_path, row, kind):
    with pytest.raises(PackError, match=rf"special_rules\.csv.*{kind}"):
        edited(tmp_path, "special_rules.csv", f"{SPECIAL}{row}\n")
