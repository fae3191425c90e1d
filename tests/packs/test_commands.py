"""`hexwar pack export` and `hexwar pack check`."""

import json
from pathlib import Path

import pytest

from hexwar.cli import main
from tests.packs.owner import TOY, changed, loaded, saved, table, write


@pytest.fixture
def run(install, tmp_path, monkeypatch, capsys):
    install("toy", "tests.core.toy:Toy")
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def check(run):
    def check(texts, game="toy"):
        write(Path("mine"), texts)
        code, out = run(f"pack check {game} mine --json")
        answer, _ = json.JSONDecoder().raw_decode(out)
        assert code == (2 if answer["faults"] else 0)
        return answer

    return check


def listed(faults):
    return [tuple(fault[key] for key in ("file", "row", "column", "problem")) for fault in faults]


def test_an_edited_export_is_played(run):
    assert "reconstructed figures: crt.csv, hexes.csv." in run("pack export toy mine")[1]
    write(Path("mine"), {"crt.csv": changed("crt.csv", "2,AE,NE,DR", "2,AE,NE,AE")})
    Path("mine/units.csv").unlink()
    code, out = run("pack check toy mine")
    assert code == 0
    assert "crt.csv (1 of 18)" in out
    assert "Still reconstructed: crt.csv (8 of 18), hexes.csv." in out
    assert json.loads(run("odds toy 3 1 --pack mine --json")[1])["outcomes"]["AE"] == "1/6"


def test_export_overwrites_nothing_unasked(run):
    write(Path("mine"), {"Units.csv": "my work"})
    code, out = run("pack export toy mine")
    assert (code, "already holds units.csv" in out) == (2, True)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["my work"]
    assert run("pack export toy mine --force")[0] == 0
    assert Path("mine/Units.csv").read_text().startswith("id,side")


def test_an_owners_pack_is_exported_whole(run):
    text = "My table\n" + changed("crt.csv", "2,AE,NE,DR", "2,AE,NE,AE", ",", ";")
    write(Path("mine"), {"crt.csv": text, "pack.toml": "vouched = ['crt.csv']"})
    run("pack export toy copy --pack mine")
    answer = json.loads(run("odds toy 3 1 --pack copy --json")[1])
    assert (answer["outcomes"]["AE"], answer["provenance"]) == ("1/6", "printed")


def test_every_fault_is_listed_at_once_and_none_causes_another(check):
    answer = check(
        {
            "crt.csv": changed("crt.csv", "2,AE,NE,DR", "2,AE,NE,DRR", "5,DR,", "5,,"),
            "hexes.csv": changed("hexes.csv", "0101,clear", "0101,claer"),
            "hexsides.csv": changed("hexsides.csv", "0101,0201", "0101,0301"),
            "units.csv": changed("units.csv", "Tank,4", "Tank,four") + "Guard,red,,1,1,1,no\n",
            "scenarios/raid.toml": changed("scenarios/raid.toml", "0302", "0104", "militia", "mob"),
            "scenarios/mine.toml": "title = ",
            "unit.csv": "",
        }
    )
    faults = [f for f in listed(answer["faults"]) if f[0] != "scenarios/campaign.toml"]
    assert faults == [
        ("crt.csv", 3, "3:1", "unknown result 'DRR'; did you mean 'DR'?"),
        ("crt.csv", 6, "1:1", "is empty; expected a value such as AE"),
        ("hexes.csv", 2, "terrain", "unknown terrain 'claer'; did you mean 'clear'?"),
        ("hexsides.csv", 2, "neighbour", "hexes 0101 and 0301 do not touch"),
        ("scenarios/mine.toml", None, None, "not valid TOML: Invalid value (at end of document)"),
        ("scenarios/raid.toml", 6, None, "foot stands in 0104, which is lake"),
        (
            "scenarios/raid.toml",
            8,
            None,
            "unknown unit 'mob'; choose from tank, foot, scout, guard, militia",
        ),
        ("unit.csv", None, None, "unknown file 'unit.csv'; did you mean 'units.csv'?"),
        ("units.csv", 2, "strength", "expected a number, not 'four'"),
        ("units.csv", 7, "id", "repeats row 5"),
    ]


def test_a_map_that_floods_a_bundled_set_up_is_a_fault(check):
    faults = check({"hexes.csv": changed("hexes.csv", "0302,clear", "0302,lake")})["faults"]
    assert ("scenarios/raid.toml", 6, None, "foot stands in 0302, which is lake") in listed(faults)


def test_what_contradicts_a_printed_figure_draws_a_warning(check):
    answer = check(
        {
            "crt.csv": changed("crt.csv", "1,AE,AE", "1,NE,AE", "3,NE,NE", "3,AE,NE"),
            "units.csv": changed("units.csv", "Tank,4", "Tank,5"),
            "hexsides.csv": changed("hexsides.csv", "0101,0201,road\n", ""),
            "scenarios/raid.toml": changed("scenarios/raid.toml", "0302", "0301"),
        }
    )
    assert answer["faults"] == []
    assert listed(answer["warnings"]) == [
        ("crt.csv", 2, "1:1", "NE contradicts the printed AE"),
        ("hexsides.csv", None, None, "lacks the printed row 0101,0201,road"),
        ("scenarios/raid.toml", 6, None, "position.units.foot contradicts the printed 0302"),
        ("units.csv", 2, "strength", "contradicts the printed 4"),
    ]


def test_a_reconstructed_row_may_list_its_printed_figures(check):
    header, *rows = table(loaded("kasserine").pack.text("units.csv"))
    number, row = next((n, r) for n, r in enumerate(rows, start=2) if r[0] == "US-84-A20")
    row[header.index("cas")], row[header.index("name")] = "1", "Bostons"
    warnings = check({"units.csv": saved([header, *rows])}, "kasserine")["warnings"]
    assert listed(warnings) == [("units.csv", number, "cas", "contradicts the printed 2")]


def test_a_code_that_a_plugin_reads_by_pattern_gets_its_nearest_match(check):
    text = changed("assault.csv", "A1/D1R", "A1/D1RR", game=loaded("kasserine"))
    faults = check({"assault.csv": text}, "kasserine")["faults"]
    assert faults[0]["problem"].endswith("not 'A1/D1RR'; did you mean 'A1/D1R'?")


def test_what_is_not_read_draws_a_warning(check):
    header, *rows = table(TOY.pack.text("hexes.csv"))
    hexes = saved([[*header[:-1], "height"], *([*row[:-1], "3"] for row in rows)])
    answer = check({"hexes.csv": hexes, "scan.png": "", "pack.toml": "author = 'me'"})
    assert [warning[::2] for warning in listed(answer["warnings"])] == [
        ("hexes.csv", "height"),
        ("hexes.csv", "town"),
        ("pack.toml", None),
        ("scan.png", None),
    ]


def test_a_column_that_only_the_plugin_reads_draws_no_warning(check):
    header, *rows = table(loaded("salerno").pack.text("hexes.csv"))
    rows = [[*row, "9" if row[0] == "2202" else ""] for row in rows]
    answer = check({"hexes.csv": saved([[*header, "victory points"], *rows])}, "salerno")
    assert (answer["warnings"], answer["provenance"]["hexes.csv"]["user"]) == ([], 1)


def test_work_that_was_saved_as_a_workbook_is_not_passed_over(run):
    run("pack export toy mine")
    Path("mine/crt.xlsx").touch()
    code, out = run("odds toy 3 1 --pack mine")
    assert (code, "crt.xlsx: is a workbook, which is not read: save it as crt" in out) == (2, True)


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        (lambda c, r: (f"0{c}0{r}", f"0{c + 1}0{r - 1 if c % 2 else r + 1}"), "the even columns"),
        (lambda c, r: (f"0{r}0{c}", f"0{r + 1 if c % 2 else r - 1}0{c + 1}"), "the row first"),
    ],
)
def test_many_hexsides_that_fail_suggest_the_numbering_that_fits(check, step, advice):
    rows = [[*step(column, row), "river"] for column in (1, 2, 3, 4) for row in (2, 3, 4)]
    faults = check({"hexsides.csv": saved([["hex", "neighbour", "feature"], *rows])})["faults"]
    assert advice in faults[-1]["problem"].partition(";")[0]


def test_a_pack_of_another_game_is_refused(run):
    run("pack export toy mine")
    code, out = run("pack check salerno mine")
    assert (code, "not for hexwar_salerno" in out) == (2, True)
