import pytest

import hexwar
from hexwar import Position
from tests.web.asking import answer, panzers_to_move, play, request, toy
from tests.web.pointing import click_hex, named, press_button, settle, spot


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()
    settle(page)


def test_a_position_is_edited_saved_asked_about_and_played_on(serve, visit, tmp_path):
    game = hexwar.load("salerno")
    units = {"US-142": "2715", "GE-I79": "2917"}
    start = game.position(scenario="tournament", turn=2, phase="german movement", units=units)
    server = serve(start, position=tmp_path / "table.toml")
    page, board = visit(f"{server.url}setup"), game.board

    drag(page, spot(page, board, "2917"), spot(page, board, "2715"))
    assert "enemy" in page.locator("#faults").inner_text()
    assert page.locator("#play-on").is_disabled()
    press_button(page, "Undo")
    drag(page, spot(page, board, "2917"), spot(page, board, "2816"))
    page.get_by_label("Find a counter").fill("GE-IIb2")
    spare = page.locator(f"#spares {named('data-unit', 'GE-IIb2')}").bounding_box()
    drag(page, (spare["x"] + 9, spare["y"] + 9), spot(page, board, "2816"))
    click_hex(page, board, "2715")
    press_button(page, "Who can attack it?")
    assert "5 against 4 at 3:1" in page.locator("#unit-answer").inner_text()

    press_button(page, "Flip")
    page.get_by_label("Order").select_option("disrupted")
    settle(page)
    page.get_by_label("Turn", exact=True).select_option("3")
    settle(page)
    page.get_by_label("About to begin").select_option("german combat")
    settle(page)
    press_button(page, "Which attacks are best?")
    assert page.locator("#phase-answer").inner_text().startswith("2715 with")
    page.get_by_text("Tracks and markers").click()
    page.get_by_label("Supply points").fill("german = 5")
    page.keyboard.press("Enter")
    settle(page)
    press_button(page, "Save")
    saved = Position.open(tmp_path / "table.toml")
    assert (saved.turn, saved.phase) == (3, "german combat")
    assert saved.markers["supply_points"] == {"german": 5}
    assert saved.units == {
        "US-142": {"at": "2715", "losses": 1, "order": "disrupted"},
        "GE-I79": "2816",
        "GE-IIb2": "2816",
    }

    page.get_by_role("button", name="Play from here").click()
    page.locator("polygon.target[data-light='2715']").wait_for()
    assert server.table.state == game.position(saved)


@pytest.mark.parametrize("name", hexwar.games())
def test_each_game_offers_a_sound_draft_whose_counters_flip(serve, name):
    game = hexwar.load(name)
    state = game.start(game.scenarios[0])
    url = serve(state).url
    position = answer(f"{url}draft")["position"]
    assert answer(f"{url}examine", {"position": position})["faults"] == []
    unit = next(unit for unit in state.units.on_map() if unit.steps == 2)
    flipped = answer(f"{url}flip", {"position": position, "unit": unit.id})
    assert unit.replace(**flipped).steps == 1


def test_a_draft_does_not_depend_on_another_seats_secret(serve):
    first, second = (
        answer(f"{serve(toy(f'draw {card}')).url}draft") for card in ("bluff", "boost")
    )
    assert first == second


def test_nothing_is_written_where_the_command_line_did_not_say(serve, tmp_path):
    server = serve(panzers_to_move(), record=tmp_path / "game.jsonl")
    play(server.url, "select GE-I79", "move 2816")
    kept, draft = (tmp_path / "game.jsonl").read_bytes(), answer(f"{server.url}draft")
    for path, complaint in {"keep": "--position FILE", "play_on": "would overwrite"}.items():
        status, text = request(server.url + path, {"position": draft["position"]})
        assert (status, complaint in text) == (422, True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [kept]
