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
