"""An ordinary file gives the same result as a clean one."""

from fractions import Fraction

import pytest

from hexwar import PackError, Position, PositionError
from hexwar.packs import cells
from hexwar.packs.characters import decode
from hexwar.packs.spreadsheet import guarded, unguarded
from tests.packs.owner import TOY, changed, components, loaded, opened, saved, table, with_files

SHEETS = ("units.csv", "crt.csv", "hexes.csv", "hexsides.csv")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("0"), ord("z"))}


def rows(change):
    return lambda text: saved(change(table(text)))


FORMS = {
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "a sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "capitals": str.upper,
    "small letters": str.lower,
    "stray spaces": lambda text: text.replace(",", " \u00a0, "),
    "empty rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "empty columns": rows(lambda rows: [["", row[0], "", *row[1:], ""] for row in rows]),
    "a title": lambda text: f"The toy; my copy\n\n{text}",
    "columns in another order": rows(lambda rows: [row[::-1] for row in rows]),
    "rows in another order": rows(lambda rows: [rows[0], *sorted(rows[1:], reverse=True)]),
    "notes": rows(lambda rows: [[*rows[0], "備考"], *([*r, "seen,\nfine"] for r in rows[1:])]),
    "full-width characters": lambda text: text.translate(FULL_WIDTH),
    "lost zeros": lambda text: text.replace("\n0", "\n").replace(",0", ","),
    "flags as words": lambda text: text.replace("yes", "TRUE").replace(",no", ",FALSE"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_game(tmp_path, form):
    texts = {name: FORMS[form](TOY.pack.text(name)) for name in SHEETS}
    assert components(opened(tmp_path, texts)) == components(TOY)


@pytest.mark.parametrize("text", ["第1戦車師団", "カセリーヌ", "1,\uff0d2,\uff13", "第1SS装甲師団"])
def test_shift_jis_is_recognised(text):
    assert decode(f"tank,{text},4\n".encode("cp932")) == f"tank,{text},4\n"


@pytest.mark.parametrize(
    "text", ["Béja", "Dörnemann", "Évreux", "½", "A1\u2013D1", "Queen\u2019s", "Sbeïtla", "ça"]
)
def test_windows_1252_is_not_taken_for_shift_jis(text):
    assert decode(f"tank,{text},4\n".encode("cp1252")) == f"tank,{text},4\n"


def test_a_japanese_owners_counters(tmp_path):
    text = changed("units.csv", "1st Tank,4", "第\uff11戦車,\uff15").encode("cp932")
    tank = opened(tmp_path, {"units.csv": text}).counters["tank"]
    assert (tank.name, tank.strength) == ("第1戦車", 5)


@pytest.mark.parametrize("dash", "\u2212\u2013\u2014\u2015\uff0d\u30fc")
def test_any_dash_is_a_minus(dash):
    salerno = loaded("salerno")
    text = changed("airdrop.csv", "-", dash, "eliminated", "safe", game=salerno)
    assert with_files({"airdrop.csv": text}, salerno).charts.airdrop[-2, "result"] == "safe"


@pytest.mark.parametrize(
    "odds", ["3-1", "3 to 1", "3 : 1", "3:01", "03:01:00", "3:01:00 AM", "3\u20131", "'3:1", "3対1"]
)
def test_each_way_to_write_a_ratio(odds):
    assert components(with_files({"crt.csv": changed("crt.csv", "3:1", odds)})) == components(TOY)


@pytest.mark.parametrize("half", ["1/2", "0.5", '"0,5"', "½", "'1/2", ".50"])
@pytest.mark.parametrize("third", ["0.333", "⅓"])
def test_each_way_to_write_a_cost(half, third):
    salerno = loaded("salerno")
    text = changed("movement.csv", "1/2", half, "1/3", third, game=salerno)
    pack = salerno.bundled_pack().with_files({"movement.csv": text})
    chart = pack.chart("movement.csv", lambda cell: str(cells.number(cell)))
    assert [chart[road, "mechanized"] for road in ("minor_road", "major_road")] == ["1/2", "1/3"]
    assert chart.provenance == "printed"


@pytest.mark.parametrize("corner", ["Die roll", ""])
def test_a_charts_corner_may_say_anything(corner):
    game = with_files({"crt.csv": changed("crt.csv", "roll", corner)})
    assert components(game) == components(TOY)


def test_excels_unicode_text_stands_for_the_csv_file(tmp_path):
    text = changed("crt.csv", "1,AE,AE", "1,DE,AE", ",", "\t").encode("utf-16")
    assert opened(tmp_path, {"CRT.txt": text}).tables[0].chart[1, "1:1"] == "DE"


def test_rows_that_a_sort_has_put_above_the_header_are_not_taken_for_a_title():
    text = saved(sorted(table(TOY.pack.text("units.csv"))))
    with pytest.raises(PackError, match=r"row 1: stands above the header.*\n.*row 2: stands above"):
        with_files({"units.csv": text})


def test_codes_that_differ_only_in_case_stay_apart():
    pack = TOY.pack.with_files({"crt.csv": changed("crt.csv", "6,DR", "6,Dr")})
    chart = pack.chart(
        "crt.csv", lambda t: cells.one_of("result", ["AE", "NE", "DR", "Dr", "DE"], t)
    )
    assert (chart[5, "1:1"], chart[6, "1:1"]) == ("DR", "Dr")


DATES = ["2-Jan", "Jan-02", "02. Jan", "1/2/2026", "01/02/26", "2026-01-02", "1月2日", "46024"]


@pytest.mark.parametrize("date", DATES)
@pytest.mark.parametrize(
    ("name", "old", "new", "where"),
    [
        ("units.csv", "1.5", "{}", "row 4, column movement"),
        ("crt.csv", "3,NE", "3,{}", "row 4, column 1:1"),
        ("crt.csv", "2:1", "{}", "row 1"),
        ("crt.csv", "\n3,", "\n{},", "row 4, column roll"),
    ],
)
def test_a_value_that_became_a_date_names_that_cause(date, name, old, new, where):
    with pytest.raises(PackError, match=f"{name}, {where}.* is a date, which a spreadsheet makes"):
        with_files({name: changed(name, old, new.format(date))})


def test_a_date_does_not_pass_for_a_name():
    salerno = loaded("salerno")
    with pytest.raises(PackError, match="column name: 'Jan-42' is a date"):
        with_files(
            {"units.csv": changed("units.csv", ",1/142,", ",Jan-42,", game=salerno)}, salerno
        )


def test_a_value_that_ran_as_a_formula_names_that_cause():
    with pytest.raises(PackError, match="took the value for a formula"):
        with_files({"crt.csv": changed("crt.csv", "3,NE", "3,#NAME?")})


@pytest.mark.parametrize(
    "cell", ["=1+1", "+1", "-A", "@x", "1-2", "1/2", "(1)", "1E3", "1 Mar", "1 A", "1.5", "'t Zand"]
)
def test_what_a_spreadsheet_would_change_is_exported_as_text(cell):
    assert (guarded(cell), unguarded(f"'{cell}")) == (f"'{cell}", cell)


@pytest.mark.parametrize("cell", ["DR2", "A1/D1", "-", "-2", "0101", "3:1", "E1001", "1 Marines"])
def test_other_cells_are_exported_bare(cell):
    assert guarded(cell) == cell


CLEAN = 'phase = "blue movement"\nturn = 2\noptions.open = true\nunits.tank = "0101"\n'


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper(),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        ("# 戦車\n" + CLEAN.replace("0101", "0101".translate(FULL_WIDTH))).encode("cp932"),
        CLEAN.replace('"0101"', "0101"),
        CLEAN.replace('"0101"', "\u201c0101\u201d").encode("cp1252"),
        CLEAN.replace("2", "\uff12").replace(" = ", "\u3000\uff1d "),
        CLEAN.replace("2", "2.0").replace("blue movement", " Blue_Movement "),
    ],
)
def test_a_position_as_people_type_it(tmp_path, typed):
    (tmp_path / "p.toml").write_bytes(typed if isinstance(typed, bytes) else typed.encode())
    assert TOY.position(Position.open(tmp_path / "p.toml")) == TOY.position(
        phase="blue movement", turn=2, options={"open": True}, units={"tank": "0101"}
    )


def test_a_positions_own_words_may_be_in_any_case():
    state = TOY.position(
        scenario="Campaign",
        units={"Tank": {"At": "Reserve", "Movement": "0,5"}},
        map=Position.from_plain({"Map": {"Area": "101-202", "Hexes": {"101": "Hill"}}}).map,
    )
    tank = state.units["tank"]
    assert (tank.box, tank.counter.movement) == ("reserve", Fraction(1, 2))
    assert (state.scenario, state.board["0101"].terrain) == ("campaign", "hill")


def test_a_unit_that_is_placed_twice_is_refused():
    with pytest.raises(PositionError, match="'tank' is given twice"):
        TOY.position(units={"tank": "0101", "Tank": "0102"})


def test_every_mistake_in_a_position_is_named_at_once():
    with pytest.raises(PositionError, match=r"'0909'.*'tnak'.*'paln'.*guard stands in 0104"):
        TOY.position(units={"tnak": "0101", "foot": "0909", "guard": "0104"}, markers={"paln": ""})
