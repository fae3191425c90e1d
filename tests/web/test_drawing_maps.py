import pytest

import hexwar
from hexwar.cli import main
from hexwar.engine import MapFiles
from hexwar.web.server import Server
from tests.web.asking import answer, request
from tests.web.pointing import click_hex, press_button, settle, spot


@pytest.fixture
def draw(running):
    def draw(game, pack=None):
        server = Server("127.0.0.1", 0)
        server.offer_map(MapFiles(str(game), pack))
        return running(server).url

    return draw


@pytest.fixture
def folder(tmp_path):
    with pytest.raises(SystemExit):
        main(["new", str(tmp_path / "mine")])
    return tmp_path / "mine"


def layout(url):
    board = answer(f"{url}map")["board"]
    return {
        "hexes": {h["hex"]: {k: h[k] for k in ("terrain", "name", "tags")} for h in board["hexes"]},
        "hexsides": {" ".join(side["hexes"]): side["features"] for side in board["hexsides"]},
    }


def test_a_map_is_painted_saved_and_checked(draw, visit, folder):
    before = hexwar.load(folder)
    board, page = before.board, visit(draw(folder))
    press_button(page, "Woods")
    click_hex(page, board, "0101")
    click_hex(page, board, "0102")
    press_button(page, "Undo")
    press_button(page, "Town")
    click_hex(page, board, "0101")
    press_button(page, "Name a hex")
    click_hex(page, board, "0101")
    page.keyboard.type("=Città, <b>\n")
    page.locator("#map text", has_text="<b>").wait_for()
    press_button(page, "River")
    page.mouse.click(*spot(page, board, "0101", toward="0102"))
    press_button(page, "Road")
    page.mouse.move(*spot(page, board, "0101"))
    page.mouse.down()
    page.mouse.move(*spot(page, board, "0103"))
    page.mouse.up()
    press_button(page, "Save and check")
    assert page.locator("#sound").inner_text() == "The saved map has no faults."

    after = hexwar.load(folder).board
    assert after["0101"] == ("woods", {"town"}, "=Città, <b>")
    assert "'=Città" in (folder / "hexes.csv").read_text(encoding="utf-8")
    assert after["0102"] == board["0102"]
    assert after.features("0101", "0102") == {"river", "road"}
    assert after.features("0102", "0103") == {"road"}

    held = next(iter(before.start(before.scenarios[0]).units.on_map())).hex
    press_button(page, "Erase a hex")
    click_hex(page, board, held)
    press_button(page, "Save and check")
    page.locator("#faults li", has_text=held).first.wait_for()


def test_a_scan_is_lined_up_and_never_sent(draw, visit, folder):
    board, page, sent = hexwar.load(folder).board, visit(draw(folder)), []
    page.on("request", lambda asked: asked.post_data and sent.append(asked.url))
    scan = b'<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="800"/>'
    file = {"name": "scan.svg", "mimeType": "image/svg+xml", "buffer": scan}
    page.get_by_label("Your scan").set_input_files(file)
    page.locator("#lining-up").wait_for()

    def on_screen(point):
        return page.locator("#scanned").evaluate(
            """(scan, point) => {
                const { x, y } = new DOMPoint(...point).matrixTransform(scan.getScreenCTM());
                return [x, y];
            }""",
            point,
        )

    pins = {"0101": (150, 120), "0606": (720, 640), "0106": (110, 600)}
    for count, (hex, point) in enumerate(pins.items(), start=1):
        if count == 3:
            press_button(page, "Add a third hex")
        page.mouse.click(*on_screen(point))
        page.keyboard.type(f"{hex}\n")
        settle(page)
        for hex, point in list(pins.items())[: count if count > 1 else 0]:
            assert on_screen(point) == pytest.approx(spot(page, board, hex), abs=3)
    assert sent == []


def test_a_pack_is_made_and_unchanged_rows_stay_as_they_were(draw, tmp_path):
    url = draw("salerno", tmp_path / "pack")
    edited = layout(url)
    edited["hexes"]["2816"] |= {"name": "Ponte", "tags": ["town"]}
    answer(f"{url}keep", edited)
    old, new = hexwar.load("salerno").layout, hexwar.load("salerno", tmp_path / "pack").layout
    assert new.hexes == {**old.hexes, "2816": (old.hexes["2816"].terrain, {"town"}, "Ponte")}
    assert new.hexsides == old.hexsides
    assert sorted(p.name for p in (tmp_path / "pack").iterdir()) == ["hexes.csv", "hexsides.csv"]


def test_an_owners_title_and_notes_survive_and_the_map_can_grow(draw, folder):
    hexes = "My map\nHex;Terrain;Notes\n101;Clear;by the mill\n102;clear;\n"
    (folder / "hexes.csv").write_text(hexes)
    (folder / "hexsides.csv").write_text("hex,neighbour,feature\n")
    url = draw(folder)
    edited = layout(url)
    edited["hexes"]["0101"]["terrain"] = "woods"
    answer(f"{url}keep", edited | {"grow": "0101-0103"})
    assert (folder / "hexes.csv").read_text().splitlines() == [
        "My map,,",
        "Hex,Terrain,Notes",
        "0101,woods,by the mill",
        "102,clear,",
        "0103,clear,",
    ]


def test_a_file_that_another_program_has_changed_is_not_overwritten(draw, folder):
    url = draw(folder)
    edited = layout(url)
    (folder / "hexsides.csv").write_text("hex,neighbour,feature\n")
    for _ in range(2):
        assert "another program" in request(f"{url}keep", edited)[1]
    assert (folder / "hexsides.csv").read_text() == "hex,neighbour,feature\n"


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"hexes": {}}, "from 1 to"),
        ({"hexes": {"0101": {"terrain": "lava", "name": "", "tags": []}}}, "unknown terrain"),
        ({"hexsides": {"0101 0303": ["road"]}}, "do not touch"),
        ({"grow": "north"}, "north"),
    ],
)
def test_a_bad_map_is_not_saved(draw, folder, change, complaint):
    url, before = draw(folder), (folder / "hexes.csv").read_bytes()
    status, text = request(f"{url}keep", layout(url) | change)
    assert (status, complaint in text) == (422, True)
    assert (folder / "hexes.csv").read_bytes() == before
