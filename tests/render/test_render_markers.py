"""Markers on hexes: what each game lists, and how pictures and the replay page draw them."""

from xml.etree import ElementTree

import pytest

import hexwar
from hexwar.render import html, svg
from hexwar.values import FrozenMap
from tests.core.toy import Toy
from tests.core.toy.state import ToyState
from tests.render.test_render import drawn, part, texts
from tests.render.test_render_replay import FIGHT, Page, played

NASTY = "</text><script>&"


def test_a_state_has_no_markers_unless_its_game_gives_some():
    state = Toy().start("raid")
    assert state.hex_markers() == {}
    assert len(part(drawn(state), "layer", "markers")) == 0


def test_markers_are_drawn_as_text_within_the_area(monkeypatch):
    marked = {"0101": ("mines", NASTY), "0303": ("fort",)}
    monkeypatch.setattr(ToyState, "hex_markers", lambda _: marked)
    picture = drawn(Toy().start("raid"), area="0101-0202")
    assert texts(part(picture, "markers", "0101")) == ["mines", NASTY]
    assert part(picture, "markers", "0303") is None
    assert Page(html(played())).tags.count("script") == 2  # The timeline and the player.


def test_a_seat_is_shown_only_the_markers_that_it_knows(monkeypatch):
    monkeypatch.setattr(ToyState, "hex_markers", lambda s: {"0101": (f"mined {s.scenario}",)})
    monkeypatch.setattr(ToyState, "redacted", lambda s, seat: s.replace(scenario="?"))
    match = played()
    assert "mined raid" in svg(match.state)
    for markup in (svg(match.state.view("blue")), html(match, seat="blue")):
        assert "mined ?" in markup
        assert "mined raid" not in markup


def test_the_replay_page_lays_markers_and_takes_them_up(monkeypatch):
    monkeypatch.setattr(ToyState, "hex_markers", lambda s: {s.unit("tank").place: ("dust",)})
    match = played(then=FIGHT[:2])
    markup, start = html(match), match.history[0].state.unit("tank").place
    changes = [scene.hexes for scene in Page(markup).views["referee"] if scene.hexes]
    assert changes == [[[start, 0]], [[start], ["0201", 0]]]
    board = ElementTree.fromstring(markup[markup.index("<svg") : markup.index("</svg>") + 6])
    assert texts(board.find(".//*[@id='words0']")) == ["dust"]


@pytest.mark.parametrize(
    ("name", "markers", "words"),
    [
        ("salerno", {"allied_control": ["0303"], "city_battles": ["0303"]}, "Allied, city battle"),
        ("june6", {"delay_points": ["E0303"], "blown": ["E0303/E0304"]}, "delay, blown E0304"),
        (
            "kasserine",
            {"control": {"0303": "axis"}, "strongpoints": {"0303": "axis"}},
            "Axis, strongpoint",
        ),
        ("sicily", {"strongpoints": {"0303": "axis"}}, "strongpoint"),
        (
            "noretreat",
            {
                "allied_control": ["0303"],
                "depots": [{"kind": "port", "nation": "us", "at": "0303"}],
            },
            "Allied, US port",
        ),
    ],
)
def test_each_game_lists_its_markers(name, markers, words):
    sheet = "E" if name == "june6" else ""
    game, field = hexwar.load(name), hexwar.Sketch(f"{sheet}0101-{sheet}0505")
    state = hexwar.Position(map=field, markers=markers).unsettled(game)
    assert state.hex_markers() == {f"{sheet}0303": tuple(words.split(", "))}


def test_a_face_down_artillery_marker_does_not_name_its_gun():
    state = hexwar.load("kasserine").start("faid-pass")
    unit = next(unit for unit in state.units.on_map() if unit.side == "allied")
    view = state.replace(fire=FrozenMap({unit.id: unit.hex})).view("axis")
    assert view.known.hex_markers()[unit.hex][-1] == "artillery"
