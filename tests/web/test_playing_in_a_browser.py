import re

import pytest

import hexwar
from hexwar.render import html
from tests.core.toy import Toy
from tests.web.asking import about_to_leave_gela, panzers_to_move, toy
from tests.web.pointing import click_action, click_hex, named, press, press_button, settle, spot


def brief(state, done):
    """A quick way through a turn: one of each verb, and otherwise the way out of each phase."""
    actions = state.actions()
    wanted = [a for a in actions if a.verb == "select" and "move" not in done][-1:]
    new = wanted if state.phase_kind == "movement" else []
    new += [a for a in actions if a.verb not in done and a.verb not in ("end", "done", "pass")]
    out = [action for action in actions if action.verb in ("end", "done", "pass")]
    action = (new or out or actions)[0]
    done.add(action.verb)
    return action


@pytest.mark.parametrize("name", hexwar.games())
def test_a_turn_of_each_game_is_played_by_clicking(name, serve, visit):
    game = hexwar.load(name)
    server = serve(game.start(game.scenarios[0]))
    table, page, done = server.table, visit(server.url), set()
    turn = table.state.turn
    while table.state.turn == turn:
        action, before = brief(table.state, done), len(table.match.history)
        click_action(page, table.state, action)
        assert table.match.history[before].action == action
    assert "move" in done
    assert page.locator("#turn").inner_text().startswith(f"Turn {turn + 1} of")
    on_map = page.locator("#map [data-unit]").evaluate_all(
        "units => units.map((unit) => unit.parentNode.dataset.hex)"
    )
    assert sorted(on_map) == sorted(unit.hex for unit in table.state.units.on_map())


def test_a_stack_moves_and_attacks_with_the_odds_shown_first(serve, visit):
    server = serve(panzers_to_move())
    table, page = server.table, visit(server.url)
    board, start = table.state.board, table.state.units["GE-I79"].hex
    click_hex(page, board, start)
    press(page, f"#popup {named('data-unit', 'GE-I79')}")
    reach = [place for place in table.state.reach("GE-I79") if place in board.grid]
    assert page.locator("polygon.open").count() == page.locator("text.figure").count() >= len(reach)
    press(page, f"#decision {named('data-unit', 'GE-IIb2')}")
    click_hex(page, board, "2715")
    assert re.search(r"Rule \d", page.locator("#notice").inner_text())
    click_hex(page, board, "2816")
    assert [unit.id for unit in table.state.units.at("2816")] == ["GE-I79", "GE-IIb2"]
    press(page, "[data-action=end]")
    click_hex(page, board, "2715")
    click_hex(page, board, "2816")
    press_button(page, "The whole stack")
    page.locator("#popup .odds", has_text="5 against 4").wait_for()
    assert table.match.history[-1].action == ("add", "GE-I79")  # The last unit waits for a yes.
    press(page, "[data-confirm]")
    odds = page.locator("#decision .odds").inner_text()
    assert odds.startswith("3:1")
    assert "elite troops lead the attack" in odds
    assert "17%" in odds
    assert "Not final" in odds
    press(page, named("data-action", "main 16 Pz"))
    press(page, "[data-confirm]")
    click_action(
        page, table.state, table.state.actions()[-1]
    )  # The Allies withhold their aircraft.
    assert page.locator("#log [data-kind=combat] .die").count() == 1
    assert page.locator("#undo").is_disabled()


def test_an_attack_that_would_roll_at_once_waits_for_a_second_click(serve, visit):
    units = {"US-142": "2715", "GE-I79": "2816"}
    game = hexwar.load("salerno")
    start = game.position(scenario="tournament", turn=2, phase="german combat", units=units)
    server = serve(hexwar.Match(start, auto_roll=False))
    page = visit(server.url)
    click_hex(page, server.table.state.board, "2715")
    assert page.locator("#popup .odds").is_visible()
    assert not server.table.match.history
    press(page, "[data-confirm]")
    press_button(page, "6")
    assert page.locator("#log .die").all_inner_texts() == ["6"]


def test_a_newcomer_is_warned_and_told_what_the_words_mean(serve, visit):
    server = serve(hexwar.Match(about_to_leave_gela(), auto_roll=False))
    table, page = server.table, visit(server.url)
    press(page, "[data-action=end]")
    assert page.locator("#popup li").all_inner_texts() == ["16/1 returns to Africa"]
    assert not table.match.history
    press(page, "[data-confirm]")
    while table.state.player != hexwar.CHANCE:
        click_action(page, table.state, table.state.actions()[-1])
    press_button(page, "8")  # A dry storm.
    assert page.locator("#log .terms dt").all_inner_texts() == ["dry", "storm"]
    press_button(page, "Key")
    key = page.locator("#key").inner_text()
    assert "mountain" in key
    assert "out of supply" in key
    assert "_" not in key


def test_undo_a_hint_an_overlay_and_a_double_click(serve, visit):
    server = serve(panzers_to_move())
    table, page = server.table, visit(server.url)
    before = table.state
    press_button(page, "Hint")
    press_button(page, "Do that")
    assert table.state != before
    press_button(page, "Undo")
    assert table.state == before
    page.get_by_label("Overlay").select_option("zones allied")
    page.locator("[data-layer=tints] path").wait_for()
    page.locator("[data-action=end]").dblclick(delay=200)
    settle(page)
    assert table.state.phase == "german combat"


def test_the_largest_map_is_panned_and_zoomed(serve, visit):
    state = hexwar.load("june6").start("campaign")
    page = visit(serve(state).url)
    press_button(page, "Whole map")
    pane, whole = (page.locator(each).bounding_box() for each in ("#map", "#map > svg"))
    assert whole["width"] <= pane["width"] + 1
    assert whole["height"] <= pane["height"] + 1
    page.mouse.move(*spot(page, state.board, "E1838"))
    page.mouse.wheel(0, -900)
    page.wait_for_function("() => !document.querySelector('#map > .far')")
    x, y = spot(page, state.board, "E1838")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + (shift := 40 if x < 500 else -40), y)
    page.mouse.up()
    assert spot(page, state.board, "E1838")[0] == pytest.approx(x + shift, abs=2)


def test_a_seat_follows_a_bot_that_the_host_seats(serve, visit):
    server = serve(panzers_to_move())
    allied, host = visit(server.links["allied"]), visit(server.url)
    assert allied.locator("#player").text_content() == "Waiting for German"
    press_button(host, "Players and dice")
    host.get_by_label("German").select_option("random")
    allied.locator("#log [data-kind=move]").first.wait_for()


ODD = "<img src=x onerror=a()>"


def oddly_named():
    pack = Toy.bundled_pack()
    changes = {
        "units.csv": pack.files["units.csv"].replace("1st Tank", ODD),
        "hexes.csv": pack.files["hexes.csv"].replace("Città", ODD),
    }
    return toy("draw bluff", "choose rest", game=Toy(pack.with_files(changes)))


def test_names_from_a_pack_stay_text(serve, visit):
    server = serve(oddly_named())
    page = visit(server.url)
    click_hex(page, server.table.state.board, server.table.state.units["tank"].hex)
    assert page.locator("img").count() == 0
    assert page.locator("#drawings text", has_text=ODD).count() == 1
    assert page.locator("[data-layer=names] text", has_text="<img").count() == 1


def test_the_replay_page_draws_with_the_same_script(browser):
    page = browser.new_page()
    page.set_content(html(toy("draw bluff", "choose rest", "select tank", "move 0201")))
    page.locator("#map [data-unit=tank]").wait_for()
    page.keyboard.press("End")
    assert page.locator("[data-hex='0201'] [data-unit=tank]").count() == 1
    page.close()
