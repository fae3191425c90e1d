import json
from urllib.parse import urlsplit

import pytest

from hexwar.web.bodies import MOST_BYTES
from tests.web.asking import answer, board, click, play, request, toy

PATHS = ["", "about", "setup", "draft", "web/static/play.js", "render/drawing.js"]


@pytest.fixture
def server(serve):
    return serve(toy("draw bluff", "choose rest"))


def test_every_path_needs_a_token(server):
    root, token, _ = server.url.rsplit("/", 2)
    assert len(token) >= 22  # 128 bits.
    for path in PATHS:
        assert request(server.url + path)[0] == 200
        for wrong in ("", f"{token[:-1]}/", f"{token}x/"):
            assert request(f"{root}/{wrong}{path}")[0] == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Host": "other.example"},
        {"Host": "["},
    ],
)
def test_another_origin_or_host_name_is_refused(server, headers):
    move = {"version": board(server.url)["version"], "actions": ["select tank"]}
    assert request(server.url, **headers)[0] == 403
    assert request(f"{server.url}play", move, **headers)[0] == 403
    assert len(server.table.match.history) == 2


def test_our_own_origin_and_localhost_are_let_in(server):
    name = f"localhost:{urlsplit(server.url).port}"
    assert request(server.url, Host=name, Origin=f"http://{name}")[0] == 200


def test_no_file_outside_the_static_folder_is_served(server):
    assert request(f"{server.url}web/static/../guard.py")[0] == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b" " * (MOST_BYTES + 1), 413),
        (b"{", 400),
        (b"[]", 400),
        (b"null", 400),
        (b"[" * 100_000, 400),
        ({"version": "1"}, 400),
        ({"version": 1, "actions": "end"}, 400),
        ({"version": 1, "actions": [7]}, 400),
        ({"version": 1, "actions": ["\ud800"]}, 400),
    ],
    ids=range(9),
)
def test_a_bad_body_is_refused(server, body, status):
    assert request(f"{server.url}play", body)[0] == status


def test_a_seats_link_has_none_of_the_hosts_powers(server):
    red = server.links["red"]
    assert answer(f"{red}about")["host"] is None
    assert request(f"{red}draft")[0] == 403
    assert click(red, "settings", players={"blue": "random"})[0] == 403
    for path in ("examine", "keep", "play_on", "toml", "survey", "question", "flip"):
        assert request(red + path, {"position": {}})[0] == 403


def test_a_page_cannot_name_a_module_as_a_bot(server):
    assert click(server.url, "settings", players={"red": "hexwar:RandomBot"})[0] == 422
    assert server.table.players["red"] == "human"


def test_what_a_seat_receives_does_not_depend_on_the_others_secret_or_the_seed(serve):
    def received(card, seed):
        server = serve(toy(f"draw {card}", seed=seed))
        red = server.links["red"]
        tables = [
            board(red),
            click(red, "play", actions=["select tank"])[1],
            play(red, "choose rest"),
        ]
        for table in tables:
            table.get("log", {}).pop("edition", None)
        return json.dumps([answer(f"{red}about"), tables])

    assert received("bluff", 123456789) == received("boost", 2)


def test_a_seat_cannot_act_for_another(server):
    status, refusal = click(server.links["red"], "play", actions=["select tank"])
    assert (status, refusal["reason"]) == (422, "blue is to act, not red")
    play(server.links["blue"], "select tank")
    assert click(server.links["red"], "undo")[0] == 422
