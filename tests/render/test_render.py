import re
import struct
import sys
from itertools import product
from math import sqrt
from xml.etree import ElementTree

import pytest
from attrs import frozen

from hexwar import Sketch, UnknownName
from hexwar.board import Badge, Board, Box, Layout, MapKey, Stroke
from hexwar.errors import MissingExtra, UsageError
from hexwar.grid import Numbering
from hexwar.pieces import Face, Units
from hexwar.render import png, svg
from tests.core.toy import Toy
from tests.core.toy.state import ToyState, ToyUnit

SVG = "{http://www.w3.org/2000/svg}"
RADIUS = 40
SHAPES = ("dot", "blocks", "star", "anchor", "cross", "flag", "trees", "area")
SYMBOLS = """infantry armor motorized recon artillery rocket airborne glider engineer commando
    antitank antiair mountain headquarters garrison fort supply naval"""
KEY = MapKey(
    terrain={"clear": "#eeeecc", "sea": "#0000ff"},
    features={
        "river": Stroke("#3377cc", 3),
        "ridge": Stroke("#775533", 5, pattern="ridge"),
        "road": Stroke("#884422", 2, "across"),
        "old_trail": Stroke("#222222", 2, "across", "dashed"),
    },
    tags={shape: Badge(shape) for shape in (*SHAPES, "none")},
    water=("sea",),
)
NUMBERINGS = [
    Numbering(top=top, shifted=shifted, columns_run=columns, rows_run=rows)
    for top, shifted, columns, rows in product(
        ("flat", "pointy"), ("odd", "even"), ("right", "left"), ("down", "up")
    )
]


@frozen(slots=False, kw_only=True)
class Faced(ToyUnit):
    shows: Face

    def face(self):
        return self.shows


def board(numbering=NUMBERINGS[0], boxes=(), **sketch):
    layout = Sketch("0101-0404", **sketch).layout(numbering, KEY, Layout({}, {}))
    return Board(numbering, KEY, layout, boxes)


def showing(face):
    state = Toy().start("raid")
    counter = state.game.counters["tank"]
    unit = Faced(id="tank", side="blue", counter=counter, hex="0202", shows=face)
    return state.replace(units=Units([unit]))


def drawn(subject, **style):
    return ElementTree.fromstring(svg(subject, **style))


def part(picture, kind, name):
    return picture.find(f".//*[@data-{kind}='{name}']")


def texts(element):
    return [text.text for text in element.iter(f"{SVG}text")]


def units_in(element):
    return [found.get("data-unit") for found in element.iterfind(".//*[@data-unit]")]


def centres(picture):
    """Each hex's centre, which lies 24.5 below its number."""
    numbers = part(picture, "layer", "numbers").iter(f"{SVG}text")
    return {n.text: complex(float(n.get("x")), float(n.get("y")) + 24.5) for n in numbers}


def points(element):
    figures = [float(n) for n in re.findall(r"-?[\d.]+", element[0].get("d"))]
    return [complex(x, y) for x, y in zip(figures[::2], figures[1::2], strict=True)]


def passes(course, point):
    return any(abs(at - point) < 0.3 for at in course)


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_a_river_follows_its_hexside_and_a_road_joins_the_centres(numbering):
    picture = drawn(board(numbering, hexsides={"river": "0202/0203", "road": "0202/0203"}))
    a, b = centres(picture)["0202"], centres(picture)["0203"]
    assert abs(b - a) == pytest.approx(sqrt(3) * RADIUS, abs=0.2)
    half_side = (b - a) / abs(b - a) * 1j * RADIUS / 2
    river, road = (points(part(picture, "feature", name)) for name in ("river", "road"))
    assert passes(river, (a + b) / 2 + half_side)
    assert passes(river, (a + b) / 2 - half_side)
    assert passes(road, a)
    assert passes(road, b)


@pytest.mark.parametrize("numbering", NUMBERINGS)
def test_numbers_run_as_the_numbering_says_and_stay_on_the_page(numbering):
    picture = drawn(board(numbering))
    at = centres(picture)
    assert (at["0301"].real > at["0101"].real) == (numbering.columns_run == "right")
    assert (at["0103"].imag > at["0101"].imag) == (numbering.rows_run == "down")
    assert all(0 < c.real < float(picture.get("width")) for c in at.values())
    assert all(0 < c.imag < float(picture.get("height")) for c in at.values())


def test_a_side_road_meets_the_main_road_where_that_bends():
    picture = drawn(board(hexsides={"road": "0201/0202/0302", "old_trail": "0202/0203"}))
    road, trail = (points(part(picture, "feature", name)) for name in ("road", "old_trail"))
    centre = centres(picture)["0202"]
    junction = min(trail[2::3], key=lambda end: abs(end - centre))
    assert passes(road, junction)


def test_the_key_lists_what_is_shown_and_nothing_else():
    subject = board(hexes={"0101": "star none", "0404": "sea"}, hexsides={"old_trail": "0101/0102"})
    whole, cropped = drawn(subject), drawn(subject, area="0303-0404")
    assert texts(part(whole, "section", "Key")) == ["Key", "clear", "sea", "old trail", "star"]
    assert texts(part(cropped, "section", "Key")) == ["Key", "clear", "sea"]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_badge_is_drawn(shape):
    assert len(part(drawn(board(hexes={"0202": shape})), "tag", shape)) > 0


def test_an_area_is_outlined_only_on_its_border():
    outline = part(drawn(board(hexes={"0202": "area", "0203": "area"})), "tag", "area")
    assert outline.find(f".//{SVG}path").get("d").count("M") == 10


def test_a_box_that_touches_the_map_is_named_there():
    picture = drawn(board(boxes=[Box("north_road", ("0201",)), Box("reserve")]))
    assert texts(part(picture, "layer", "entrances")) == ["north road"]


@pytest.mark.parametrize(
    ("area", "hexes"),
    [
        ("0202-0303", ["0202", "0203", "0302", "0303"]),
        ("303-202", ["0202", "0203", "0302", "0303"]),
        ("0403-0909", ["0403", "0404"]),
        (["0101", "0404"], ["0101", "0404"]),
    ],
)
def test_cropping(area, hexes):
    assert sorted(centres(drawn(board(), area=area))) == hexes


def test_a_river_on_the_edge_of_a_crop_is_kept():
    picture = drawn(board(hexsides={"river": "0202/0203"}), area="0203")
    assert part(picture, "feature", "river") is not None


def test_bad_input_is_named():
    with pytest.raises(UsageError, match="no hex"):
        svg(board(), area="2020-3030")
    with pytest.raises(UnknownName, match="north"):
        svg(board(), area="north-0202")
    with pytest.raises(TypeError, match="a Board, a State or a View"):
        svg(Toy())


def test_the_heading_gives_turn_phase_and_provenance():
    state = Toy().position(turn=2, phase="red movement", units={"guard": "0303"})
    assert texts(drawn(state))[:2] == [
        "A toy · raid · turn 2, red movement",
        "Map: reconstructed. Counter values: printed.",
    ]
    assert texts(drawn(state, title="Mine"))[0] == "Mine"


def test_stacks_and_boxes_show_every_unit():
    state = Toy().position(units={"tank": "0101", "foot": "0101", "scout": "reserve"})
    picture = drawn(state)
    assert units_in(part(picture, "hex", "0101")) == ["foot", "tank"]
    assert units_in(part(picture, "tray", "0101")) == ["tank", "foot"]
    assert units_in(part(picture, "tray", "reserve")) == ["scout"]
    assert units_in(drawn(state, margins=False)) == ["foot", "tank"]


def test_a_view_shows_only_what_its_seat_knows(monkeypatch):
    def redacted(state, seat):
        return state.replace(units=Units(state.units.of(seat)))

    monkeypatch.setattr(ToyState, "redacted", redacted)
    assert sorted(units_in(drawn(Toy().start("raid").view("red")))) == ["guard", "militia"]


def test_a_counter_shows_its_face():
    face = Face("2 Pz", "5-4-6", "armor", "II", "#202020", marks=("isolated",))
    full = part(drawn(showing(face)), "unit", "tank")
    reduced = part(drawn(showing(face._replace(reduced=True))), "unit", "tank")
    assert texts(full) == ["2 Pz", "II", "5-4-6", "isolated"]
    assert full.find(f"{SVG}text").get("fill") == "#ffffff"
    assert full.find("*[@class='reduced']") is None
    assert reduced.find("*[@class='reduced']") is not None


def test_symbols_differ_and_an_unknown_one_is_an_empty_box():
    words = [*SYMBOLS.split(), "infantry mechanized", "armor cavalry", ""]
    pictures = {word: svg(showing(Face("A", symbol=word))) for word in words}
    assert len(set(pictures.values())) == len(words)
    assert svg(showing(Face("A", symbol="zeppelin"))) == pictures[""]


def test_mechanized_alone_is_infantry_and_not_armor():
    alone, infantry = (showing(Face("A", symbol=s)) for s in ("mechanized", "mechanized infantry"))
    assert svg(alone) == svg(infantry)


def test_text_is_never_markup():
    odd = '<b>Ox & "Bucks"</b>'
    picture = drawn(showing(Face(odd, odd, odd, odd, odd, marks=(odd, "a\x0bb"))), title=odd)
    assert texts(part(picture, "unit", "tank")) == [odd, odd, odd, odd, "a\ufffdb"]
    assert picture.find(f".//{SVG}b") is None


def test_boards_and_states_draw_themselves():
    state = Toy().start("raid")
    assert state._repr_svg_() == svg(state)
    assert "Città" in texts(ElementTree.fromstring(state.board._repr_svg_()))


def test_a_png_is_the_svg_enlarged():
    pytest.importorskip("resvg_py")
    picture, data = drawn(board()), png(board(), scale=2)
    assert data.startswith(b"\x89PNG")
    size = (2 * int(picture.get("width")), 2 * int(picture.get("height")))
    assert struct.unpack(">II", data[16:24]) == size


def test_a_png_is_never_made_without_its_text(monkeypatch):
    resvg = pytest.importorskip("resvg_py")
    convert = resvg.svg_to_bytes
    monkeypatch.setattr(resvg, "svg_to_bytes", lambda **kw: convert(**kw, skip_system_fonts=True))
    with pytest.raises(UsageError, match="font"):
        png(board())


def test_png_names_the_extra_that_it_needs(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(MissingExtra, match="`png` extra"):
        png(board())
