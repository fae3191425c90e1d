"""An owner's changes to the counters and charts."""

import pytest

from hexwar.errors import PackError
from tests.june6.positions import GAME


def changed(name, old, new):
    text = GAME.pack.text(name)
    assert old in text
    return type(GAME)(GAME.pack.with_files({name: text.replace(old, new, 1)}))


def test_a_scenario_chart_names_only_markers_that_exist():
    with pytest.raises(PackError, match="BR-94"):
        changed("scenario_turns.csv", "BR-49 BR-49", "BR-49 BR-94")


@pytest.mark.parametrize("back", ["4,,6", "4,4,"])
def test_a_reduced_side_needs_both_cohesion_and_allowance(back):
    with pytest.raises(PackError, match="a reduced side needs"):
        changed("units.csv", ",8,5,6,,1,,4,4,6,", f",8,5,6,,1,,{back},")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("named.csv", "GE-Cher", "GE-Chur", "GE-Chur"),
        ("named.csv", "longer_drop", "long_drop", "long_drop"),
        ("named.csv", "W3725", "Utah", "Utah"),
        ("plans.csv", "US-XIX", "US-XXI", "US-XXI"),
        ("plans.csv", "Isigny", "Isingy", "Isingy"),
        ("named.csv", "longer_drop,US-82\n", "", "longer_drop"),
    ],
)
def test_the_special_rules_name_only_what_exists(file, old, new, cause):
    with pytest.raises(PackError, match=cause):
        changed(file, old, new)


def test_the_pack_says_who_may_set_up_elsewhere_in_caen():
    def movable(game):
        state = game.start("campaign")
        chosen = (action.target for action in state.actions() if action.verb == "select")
        return {state.unit(id).formation for id in chosen}

    assert "GE-21Pz" in movable(GAME)
    assert "GE-21Pz" not in movable(changed("named.csv", "GE-21Pz", "GE-Lehr"))
