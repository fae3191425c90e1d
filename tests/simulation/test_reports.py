"""Results as a data frame, a notebook's table and a plot."""

import sys
from xml.etree.ElementTree import fromstring

import pytest

import hexwar
from hexwar import compare, simulate, sweep
from tests.simulation.simulated import Idle, Scored, Striker, all_de

GAME = Scored()
OPEN = GAME.start("raid", {"open": True})
DEADLY = all_de(GAME).start("raid", {"open": True})  # On turn 2, blue scores 10.
SETTINGS = {"bots": [Striker, Idle], "jobs": 1, "measures": {"by_turn": lambda _: {1: 4, 2: 5}}}


@pytest.fixture
def ax():
    return pytest.importorskip("matplotlib.figure").Figure().subplots()


def test_a_data_frame_has_a_row_for_each_figure():
    pytest.importorskip("pandas")
    found = simulate(DEADLY, 3, **SETTINGS)
    assert found.to_pandas().loc["vp_blue"].to_dict() == {
        "value": 10,
        "low": 10,
        "high": 10,
        "n": 3,
    }
    assert found.to_pandas().loc["red wins", "value"] == 1
    assert found.to_pandas("by_turn")["value"].to_dict() == {1: 4, 2: 5}
    assert simulate(DEADLY, 1, **SETTINGS).to_pandas()["low"].isna()["vp_blue"]
    with pytest.raises(hexwar.UnknownName, match="by_turn"):
        found.to_pandas("by_tun")


def test_a_data_frame_of_variants_is_indexed_by_variant():
    pytest.importorskip("pandas")
    compared = compare(OPEN, DEADLY, 2, **SETTINGS).to_pandas()["value"].unstack()
    assert compared["vp_blue"].to_dict() == {"base": 0, "variant": 10, "difference": 10}
    swept = sweep({0: OPEN, 5: DEADLY}, 2, **SETTINGS).to_pandas()["value"].unstack()
    assert swept["vp_blue"].to_dict() == {0: 0, 5: 10}


def test_a_notebooks_table_keeps_a_label_as_text():
    page = fromstring(f"<div>{sweep({'<b>&': DEADLY}, 2, **SETTINGS)._repr_html_()}</div>")
    assert [cell.text for cell in page.find(".//thead/tr")][1:] == [
        "blue wins",
        "red wins",
        "vp_blue",
    ]
    label, *_, points = page.find(".//tbody/tr")
    assert (label.text, points.text) == ("<b>&", "10.00 (10.00 to 10.00)")
    assert "<th>difference</th>" in compare(OPEN, DEADLY, 1, **SETTINGS)._repr_html_()
    assert "<th>vp_blue</th><td>10.00</td>" in simulate(DEADLY, 1, **SETTINGS)._repr_html_()


def test_win_rates_are_drawn_with_their_intervals(ax):
    # Wilson's interval for 4 wins in 4 begins at 4 / (4 + 1.96²).
    assert simulate(DEADLY, 4, **SETTINGS).plot_wins(ax) is ax
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["blue wins", "red wins"]
    (bar,) = ax.collections[1].get_segments()
    assert list(bar[:, 1]) == pytest.approx([0.5101, 1], abs=1e-4)


def test_a_sweep_of_numbers_is_a_curve(ax):
    campaign = GAME.start("campaign", {"open": True})  # A draw.
    sweep({2: campaign, -1: DEADLY}, 1, **SETTINGS).plot_wins(ax)
    assert ax.lines[1].get_xydata().tolist() == [[-1, 1], [2, 0]]


def test_points_are_drawn_by_turn(ax):
    compare(OPEN, DEADLY, 2, **SETTINGS).plot_points(ax)
    assert [line.get_xydata().tolist() for line in ax.lines] == [
        [[1, 0], [2, 0]],
        [[1, 0], [2, 10]],
    ]


def test_a_label_is_no_formula(ax):
    sweep({r"$\nonsense$": OPEN}, 1, **SETTINGS).plot_wins(ax).figure.draw_without_rendering()
    assert len(ax.get_xticklabels()) == 1


@pytest.mark.parametrize(
    ("module", "method"), [("pandas", "to_pandas"), ("matplotlib", "plot_wins")]
)
def test_a_missing_extra_is_named(module, method, monkeypatch):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(hexwar.MissingExtra, match=f"`plots` extra: pip install {module}"):
        getattr(simulate(OPEN, 1), method)()
