import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import hexwar
from hexwar import Match, UnknownName
from hexwar.cli import main
from hexwar.pieces import Units
from hexwar.render import html
from hexwar.render.replay.timeline import Scene, merge_hidden_actions
from tests.core.toy import Toy
from tests.core.toy.state import ToyState

FIGHT = ["select tank", "move 0201", "end", "attack 0303", "roll 6"]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.words = [], [], []
        self.feed(markup)
        self.timeline = json.loads(next(text for text in self.words if text.startswith('{"views"')))
        self.views = {
            name: [Scene(*self.timeline["scenes"][n]) for n in track]
            for name, track in self.timeline["views"]
        }

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.words.append(data)


def played(card="bluff", plan="rest", then=FIGHT[:3], game=None, seed=1):
    match = Match((game or Toy()).start("raid"), seed, auto_roll=False)
    match.script([f"draw {card}", f"choose {plan}", *then])
    return match


def places(scenes):
    found = {unit[0]: unit[1:2] for scene in scenes for unit in scene.units}
    return {id: place[0] for id, place in found.items() if place}


def test_the_scenes_lead_to_each_state_of_a_real_game():
    match = Match(hexwar.load("salerno").start("avalanche"), seed=3)
    while match.state.turn < 3:
        match.apply(match.state.actions()[len(match.history) % len(match.state.actions())])
    page = Page(html(match))
    scenes = page.views["referee"]
    assert [scene.action for scene in scenes[1:]] == [str(past.action) for past in match.history]
    for count, past in enumerate(match.history, start=2):
        assert places(scenes[:count]) == {unit.id: unit.place for unit in past.state.units}
    assert page.attributes.count(("data-layer", "terrain")) == 1


def test_an_event_comes_with_its_rule_and_its_trace():
    page = Page(html(played(then=FIGHT)))
    (rule, text, trace), *_ = page.views["referee"][-1].events
    assert (rule, text[-2:]) == ("3.3", "DR")
    assert trace[:2] == ["attack +2: foot (3.1)", "defense +2: guard (3.1)"]
    assert page.timeline["rules"] == [["2", "Movement"]]


def test_the_referees_page_has_every_view():
    views = Page(html(played())).views
    assert {name: [scene.action for scene in scenes[1:3]] for name, scenes in views.items()} == {
        "referee": ["draw bluff", "choose rest"],
        "blue": ["draw bluff", "?"],
        "red": ["?", "choose rest"],
    }


def test_a_seats_page_does_not_depend_on_the_others_secrets_or_the_seed():
    assert html(played("bluff", seed=1), seat="red") == html(played("boost", seed=2), seat="red")
    assert html(played(plan="dig"), seat="blue") == html(played(plan="rest"), seat="blue")
    assert "boost" in html(played("boost"), seat="blue")
    assert "boost" not in html(played("boost"), seat="red")


def test_a_seats_page_has_no_trace_of_a_unit_out_of_its_sight(monkeypatch):
    def redacted(state, seat):
        return state.replace(units=Units(u for u in state.units if u.hex not in ("0404", "0201")))

    monkeypatch.setattr(ToyState, "redacted", redacted)
    markup = html(played(), seat="blue")
    assert "militia" not in markup.casefold()
    assert places(Page(markup).views["blue"]) == {"foot": "0302", "guard": "0303"}


def test_a_run_of_unseen_actions_is_not_counted():
    unseen, seen = Scene("red", "?", 0, (), (), ()), Scene("red", "pass", 0, (), (), ())
    assert merge_hidden_actions([seen, seen, unseen, unseen, unseen, seen]) == [
        seen,
        seen,
        unseen,
        seen,
    ]


def test_a_match_that_began_in_mid_turn_is_told_from_its_position():
    assert html(Match(played().state, auto_roll=False)) == html(played())


def test_names_from_a_pack_stay_text():
    odd = "</script><!--<b>$data&amp;"
    pack = Toy.bundled_pack()
    changes = {
        "units.csv": pack.files["units.csv"].replace("1st Tank", odd),
        "hexes.csv": pack.files["hexes.csv"].replace("Città", odd),
    }
    page = Page(html(played(game=Toy(pack.with_files(changes)).variant(odd))))
    assert page.tags.count("script") == 2
    assert "b" not in page.tags
    assert page.words.count(odd) == 2  # On the counter and on the map.
    assert f"A toy ({odd}) · raid" in page.words
    assert page.timeline["looks"][0][2] == f"tank: {odd}"


def test_the_page_asks_for_nothing_else():
    markup = html(played())
    assert not [name for name, _ in Page(markup).attributes if name in ("src", "href")]
    assert set(re.findall(r"https?://[^\"]+", markup)) == {"http://www.w3.org/2000/svg"}


def test_bad_input_is_named():
    with pytest.raises(UnknownName, match="green"):
        html(played(), seat="green")
    with pytest.raises(TypeError, match=r"Match\.open"):
        html("game.jsonl")


@pytest.fixture
def replay(install, capsys, tmp_path, monkeypatch):
    install("toy", "tests.core.toy:Toy")
    monkeypatch.chdir(tmp_path)
    played().save("game.jsonl")

    def replay(flags):
        with pytest.raises(SystemExit) as ended:
            main(["replay", "game.jsonl", *flags.split()])
        return ended.value.code, "".join(capsys.readouterr())

    return replay


def test_the_command_writes_the_page(replay):
    status, out = replay("--html red.html --seat red --json")
    assert (status, json.loads(out)["html"]) == (0, "red.html")
    assert list(Page(Path("red.html").read_text(encoding="utf-8")).views) == ["red"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--seat red", "--seat needs --html"),
        ("--html out.html --seat green", "unknown seat"),
        ("--html nowhere/out.html", "no folder"),
        ("--html game.jsonl", "the record itself"),
    ],
)
def test_a_mistake_writes_nothing(replay, flags, complaint):
    status, out = replay(flags)
    assert status == 2
    assert complaint in out
    assert not Path("out.html").exists()
    assert len(Match.open("game.jsonl", auto_roll=False).history) == 5
