from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import hexwar
from hexwar import Sketch, UnknownName
from hexwar.cli import main
from hexwar.errors import UsageError
from hexwar.render import overlays, svg
from tests.core.toy import Toy
from tests.render.test_render import SVG, board, centres, drawn, part, passes, texts


def corners(path):
    shapes = (shape.rstrip("Z").split() for shape in path.get("d").split("M")[1:])
    pairs = (zip(shape[::2], shape[1::2], strict=True) for shape in shapes)
    return [[complex(float(x), float(y)) for x, y in shape] for shape in pairs]


def covered(picture, path):
    """The hexes on whose centres a path's hexagons lie."""
    middles = [sum(shape) / 6 for shape in corners(path)]
    return sorted(hex for hex, centre in centres(picture).items() if passes(middles, centre))


def labels(picture):
    return {label.get("data-label"): texts(label)[0] for label in part(picture, "layer", "labels")}


def salerno(**units):
    units = {id.replace("_", "-"): hex for id, hex in units.items()}
    return hexwar.load("salerno").position(turn=3, phase="allied movement", units=units)


def test_reach_prints_each_cost():
    # The scouts have 1.5 points. The road costs a half a hex, clear ground 1, a hill or river 2.
    state = Toy().position(units={"scout": "0101", "guard": "0505"})
    picture = drawn(state, overlays=overlays.reach(state, "scout"))
    costs = {"0201": "0.5", "0301": "1", "0401": "1.5"}
    assert labels(picture) == costs
    assert covered(picture, part(picture, "rings", "scout")[0]) == ["0101"]


def test_zones_need_no_bonds():
    state = Toy().position(units={"tank": "0101", "guard": "0505"})
    picture = drawn(state, overlays=[overlays.zones(state.view("red"), "blue")])
    assert covered(picture, part(picture, "tint", "zone of control")) == ["0102", "0201", "0202"]
    assert texts(part(picture, "section", "Zones: blue")) == ["Zones: blue", "zone of control"]


@pytest.mark.parametrize(("other", "gap"), [("2404", ["2403"]), ("2602", ["2501", "2502"])])
def test_a_bond_runs_through_its_hex_or_along_its_hexside(other, gap):
    state = salerno(GE_I64="2402", GE_II64=other, US_143="2616")
    picture = drawn(state, overlays=overlays.zones(state, "german"), area="2301-2705")
    at = centres(picture)
    course = [point for leg in corners(part(picture, "lines", "bond")[0]) for point in leg]
    for point in (at["2402"], sum(at[hex] for hex in gap) / len(gap), at[other]):
        assert passes(course, point)


def test_supply_shows_each_line_and_who_has_none():
    state = salerno(US_BH531R="2616", US_143="2816", US_142="3510", GE_I64="2402")
    picture = drawn(state, overlays=overlays.supply(state, "allied"))
    course = [point for leg in corners(part(picture, "lines", "supply line")[0]) for point in leg]
    assert passes(course, centres(picture)["2816"])
    assert passes(course, centres(picture)["2616"])
    assert "2616" in covered(picture, part(picture, "rings", "source")[0])
    assert covered(picture, part(picture, "rings", "no line")[0]) == ["3510"]
    supplied = covered(picture, part(picture, "tint", "in supply"))
    assert "2816" in supplied
    assert "3510" not in supplied


def test_heat_shades_from_the_lowest_figure_to_the_highest():
    figures = {"101": -2, "0202": Fraction(1, 3), "0303": 1250}
    picture = drawn(board(), overlays=overlays.heat(figures, "Losses"))
    assert labels(picture) == {"0101": "-2", "0202": "0.333", "0303": "1250"}
    assert covered(picture, part(picture, "tint", "1250")) == ["0303"]
    assert part(picture, "tint", "-2").get("fill") != part(picture, "tint", "1250").get("fill")
    assert texts(part(picture, "section", "Losses")) == ["Losses", "-2", "1250"]


@pytest.mark.parametrize("figures", [{}, {"0101": 0}, {"0101": 5, "0404": 5}])
def test_heat_needs_no_spread(figures):
    assert labels(drawn(board(), overlays=overlays.heat(figures))).keys() == figures.keys()


def test_highlight_picks_out_some_hexes_and_says_what_they_are():
    picture = drawn(board(), overlays=overlays.highlight(["101", "0303"], "Plan", "a goal"))
    assert covered(picture, part(picture, "rings", "a goal")[0]) == ["0101", "0303"]
    assert texts(part(picture, "section", "Plan")) == ["Plan", "a goal"]


def test_an_overlay_is_cropped_with_the_map():
    picture = drawn(board(), overlays=overlays.heat({"0101": 1, "0404": 2}), area="0101-0202")
    assert labels(picture) == {"0101": "1"}
    assert len(part(picture, "layer", "tints")) == 1


def test_an_overlays_title_stays_text():
    odd = '<script>alert("&")</script>'
    picture = drawn(board(), overlays=overlays.heat({"0101": 1}, odd))
    assert odd in texts(picture)
    assert picture.find(f".//{SVG}script") is None


def test_bad_overlays_are_named():
    state = Toy().start("raid")
    for figure in (float("nan"), float("inf"), "many", None):
        with pytest.raises(UsageError, match="0101 must be a finite number"):
            overlays.heat({"0101": figure})
    with pytest.raises(UnknownName, match="0909"):
        svg(state, overlays=overlays.heat({"0909": 1}))
    with pytest.raises(UnknownName, match="green"):
        overlays.zones(state, "green")
    with pytest.raises(UsageError, match="toy has no supply rules"):
        overlays.supply(state, "red")
    with pytest.raises(TypeError, match="expected an overlay"):
        svg(state, overlays={"0101": 1})


def test_a_long_name_lies_between_a_counter_and_the_next_number():
    plain = Sketch("0101-0404").layout(Toy.numbering, Toy.key, Toy().layout)
    town = plain.hexes["0202"]._replace(name="Santa Maria della Pace sul Monte")
    picture = drawn(Toy().build_board(plain._replace(hexes={**plain.hexes, "0202": town})))
    lines = list(part(picture, "layer", "names").iter(f"{SVG}text"))
    assert " ".join(line.text for line in lines) == town.name
    for line in lines:
        baseline = float(line.get("y")) - centres(picture)["0202"].imag
        # A counter and its shadow end 23.5 below the centre, and the next number begins at 39.
        assert baseline - 0.75 * float(line.get("font-size")) > 23.5
        assert baseline < 39


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        out, err = capsys.readouterr()
        assert ended.value.code == status, err
        return err if status else out

    return run


def test_the_command_lays_every_overlay(run):
    Path("heat.csv").write_text("Hex,Risk\n2707, 1/4\n\n3012,2.5\n", encoding="utf-8-sig")
    asked = "--heat heat.csv --supply german --zones german --zones allied --reach GE-I64"
    out = run(f"render salerno avalanche --seat german --no-margins {asked}")
    sections = ElementTree.fromstring(out).iterfind(".//*[@data-section]")
    assert [texts(section)[0] for section in sections] == [
        "Risk",
        "Supply: german",
        "Zones: german",
        "Zones: allied",
        "Reach of GE-I64, in movement points",
    ]
    bare = ElementTree.fromstring(run("render salerno --heat heat.csv --area 2707-3012"))
    assert labels(bare) == {"2707": "0.25", "3012": "2.5"}


def test_a_seat_can_see_a_position_before_its_phase_begins(run):
    Path("alone.toml").write_text('game = "salerno"\nturn = 3\n[units]\nGE-I64 = "2402"\n')
    assert "turn 3, start (as allied sees it)" in run("render alone.toml --seat allied")


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("", "must begin with two headings"),
        ("2707,1\n", "must begin with two headings"),
        ("hex,n\n2707\n", "line 2: expected a hex and a figure"),
        ("hex,n\n2707,1\n9999,1\n", "line 3: unknown hex '9999'"),
        ("hex,n\n2707,1\n2707,2\n", "line 3: 2707 has a figure already"),
        ("hex,n\n2707,1/0\n", "line 2: '1/0' is not a number"),
        ("hex,n\n2707,nan\n", "finite number"),
    ],
)
def test_a_faulty_heat_file(run, rows, complaint):
    Path("heat.csv").write_text(rows)
    assert complaint in run("render salerno --heat heat.csv", status=2)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("render salerno --zones german", "--zones needs a scenario"),
        ("render salerno avalanche --reach GE-I46", "did you mean"),
        ("render salerno avalanche --supply axis", "unknown side"),
        ("render salerno --heat absent.csv", "cannot read absent.csv"),
        ("odds salerno -3 2", "a strength cannot be less than nothing"),
        ("odds salerno 3 -12 --shift -1", "a strength cannot be less than nothing"),
    ],
)
def test_mistakes(run, line, complaint):
    assert complaint in run(line, status=2)


def test_a_shift_may_still_be_negative(run):
    assert ": 2:1" in run("odds salerno 6 2 --shift -1")
