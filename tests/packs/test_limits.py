"""Packs, positions and records are only data, and only so much of it."""

import sys
import tracemalloc

import pytest
from attrs import evolve

from hexwar import HexwarError, Match, PackError, Position, RandomBot, Record, Sketch
from hexwar.grid import Numbering
from tests.core.toy import Toy
from tests.packs.owner import TOY, opened, with_files, write


class WideToy(Toy):
    numbering = Numbering(digits=3)


@pytest.mark.parametrize("link", ["crt.csv", "scenarios"])
def test_a_link_out_of_the_folder_is_not_followed(tmp_path, link):
    outside = write(tmp_path / "outside", TOY.pack.files)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / link).symlink_to(outside / link)
    with pytest.raises(PackError, match="leads out of the pack's folder"):
        TOY.pack.overridden_by(tmp_path / "mine")


def test_a_scenario_extends_nothing_outside_the_pack(tmp_path):
    write(tmp_path, {"other.toml": TOY.pack.text("scenarios/raid.toml")})
    with pytest.raises(PackError, match="unknown scenario"):
        opened(tmp_path / "mine", {"scenarios/mine.toml": 'extends = "../../other"'})


def test_nothing_that_a_file_names_is_imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(write(tmp_path, {"named_in_a_file.py": ""}))
    with pytest.raises(PackError, match="a pack for named_in_a_file"):
        opened(tmp_path, {"pack.toml": 'plugin = "named_in_a_file"'})
    with pytest.raises(HexwarError, match="unknown game"):
        Match.open(evolve(Match(TOY.start("raid")).record(), game="named_in_a_file:Game"))
    assert "named_in_a_file" not in sys.modules


@pytest.mark.parametrize(
    ("name", "megabytes", "read"),
    [
        ("hexes.csv", 16, lambda path: TOY.pack.overridden_by(path.parent)),
        ("position.toml", 2, Position.open),
        ("game.jsonl", 256, Record.open),
    ],
)
def test_a_file_past_its_size_is_refused_unread(tmp_path, name, megabytes, read):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 2**20 + 1)
    with pytest.raises(HexwarError, match=f"larger than the limit of {megabytes} MB"):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("hexes.csv", "hex,terrain\n" + "1,clear\n" * 101_000, "rows than the limit of 100,000"),
        ("units.csv", "id,side,strength,movement\n" + "a\n" * 10_001, "the limit of 10,000"),
        ("crt.csv", "a," * 1_001, "columns than the limit of 1,000"),
        ("scenarios/a.toml", "a = " + "[" * 100_000, "limit of 32 levels"),
        ("scenarios/a.toml", "a." * 100_000 + "a = 1", "limit of 32 levels"),
        ("scenarios/a.toml", "a." * 33 + "a = 1", "limit of 32 levels"),
        ("hexes.csv", "hex,terrain\n" + "x,clear\n" * 9_000, "no further, after 500 faulty rows"),
        ("crt.csv", b"PK\3\4\0\0", "is not text"),
    ],
    ids=range(8),
)
def test_a_pack_past_a_limit_is_refused(tmp_path, name, text, message):
    with pytest.raises(PackError, match=message):
        opened(tmp_path, {name: text})


def wide(columns, rows):
    hexes = [f"{c:03}{r:03}" for c in range(1, columns + 1) for r in range(1, rows + 1)]
    sides = (f"{hex},{int(hex) + 1},river\n" for hex in hexes if int(hex[3:]) < rows)
    scenario = 'title = ""\nlast_turn = 2\nposition.units = { tank = 5005, guard = 5007 }'
    return {
        "hexes.csv": "hex,terrain\n" + "".join(f"{hex},clear\n" for hex in hexes),
        "hexsides.csv": "hex,neighbour,feature\n" + "".join(sides),
        "scenarios/raid.toml": scenario,
    }


def played(texts):
    game = WideToy(WideToy.bundled_pack().with_files(texts))
    assert Match(game.start("raid"), 1).play([RandomBot(1), RandomBot(2)])
    return game


def test_a_map_of_twenty_thousand_hexes_loads_and_plays():
    assert len(played(wide(200, 100)).layout.hexes) == 20_000


def test_ten_times_the_hexes_take_about_ten_times_the_memory():
    def peak(texts):
        tracemalloc.start()
        try:
            played(texts)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(wide(50, 40)) < 15 * peak(wide(20, 10))


def test_a_position_past_a_limit_is_refused():
    with pytest.raises(HexwarError, match="hexes than the limit of 100,000"):
        WideToy(WideToy.bundled_pack().with_files(wide(9, 9))).position(map=Sketch("1001-999999"))
    with pytest.raises(HexwarError, match="units than the limit of 10,000"):
        TOY.position(units={f"u{n}": "0101" for n in range(10_001)})


def test_scenarios_extend_each_other_only_so_deep():
    with pytest.raises(PackError, match="limit of 32 levels"):
        with_files({f"scenarios/s{n}.toml": f'extends = "s{n + 1}"' for n in range(40)})
