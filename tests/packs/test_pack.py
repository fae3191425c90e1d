from fractions import Fraction

import pytest

from hexwar import PackError, Provenance
from hexwar.packs import cells
from tests.core.toy import Toy

TOY = Toy()
PRINTED, USER, RECONSTRUCTED = Provenance.PRINTED, Provenance.USER, Provenance.RECONSTRUCTED


def edited(name, old, new):
    assert old in TOY.pack.text(name)
    return Toy(TOY.pack.with_files({name: TOY.pack.text(name).replace(old, new)}))


def components(game):
    return game.counters, game.layout[:2], game.tables[0].chart.cells, game.tables[0].chart.sources


def test_the_manifest_gives_each_file_and_cell_its_provenance():
    assert (TOY.provenance["units.csv"], TOY.board.provenance) == (PRINTED, RECONSTRUCTED)
    sources = TOY.tables[0].chart.sources
    assert [sources[row, "3:1"] for row in "126"] == [PRINTED, RECONSTRUCTED, PRINTED]


def test_an_answer_rests_only_on_the_cells_that_it_could_read():
    table = TOY.tables[0]
    assert table.quote(2, 1).provenance == PRINTED
    assert table.quote(3, 1).provenance == RECONSTRUCTED
    assert table.quote(3, 1, drm=5).provenance == PRINTED


def test_only_what_a_user_changes_becomes_theirs():
    chart = edited("crt.csv", "6,DR,DE", "6,DR,DR").tables[0].chart
    assert [cell for cell, source in chart.sources.items() if source == USER] == [("6", "2:1")]
    counters = edited("units.csv", "Tank,4", "Tank,5").counters
    assert [id for id, counter in counters.items() if counter.provenance == USER] == ["tank"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", ";").replace("1.5", "1,5").encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"My own copy\n\n{text},,\n".replace(",", " , ").encode(),
        lambda text: text.replace("\n0", "\n").replace(":1", ":01:00").encode(),
    ],
    ids=["windows", "semicolons", "unicode text", "title and padding", "as numbers and times"],
)
def test_files_read_the_same_however_they_were_saved(tmp_path, save):
    for name in ("units.csv", "crt.csv", "hexes.csv", "hexsides.csv"):
        (tmp_path / name.title()).write_bytes(save(TOY.pack.text(name)))
    assert components(Toy(TOY.pack.overridden_by(tmp_path))) == components(TOY)


def test_a_chart_may_be_in_any_order():
    header, *rows = (line.split(",")[::-1] for line in TOY.pack.text("crt.csv").split())
    text = "\n".join(map(",".join, [header, *rows[::-1]])).lower()
    assert components(Toy(TOY.pack.with_files({"crt.csv": text}))) == components(TOY)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("1½", "3/2"),
        ("½", "1/2"),
        ("1 1/3", "4/3"),
        ("0.33", "1/3"),
        ("0.3", "3/10"),
        ("2.001", "2001/1000"),
        ("\u22121 1/2", "-3/2"),
        ("1E+00", "1"),
    ],
)
def test_numbers_as_people_type_them(typed, value):
    assert edited("units.csv", "1.5", typed).counters["scout"].movement == Fraction(value)


@pytest.mark.parametrize("typed", ["1,000", "1/0", "nan", "1e999999999", "two", ""])
def test_what_is_no_plain_number_is_refused(typed):
    with pytest.raises(ValueError, match=repr(typed)):
        cells.number(typed)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("units.csv", "Tank,4", "Tank,4.5", "row 2, column strength: expected a whole number"),
        ("units.csv", "Tank,4", "Tank,4¹", "row 2, column strength: expected a number"),
        ("units.csv", "Tank,4", "Tank,", "row 2, column strength: is empty"),
        ("units.csv", "foot,blue", "tank,blue", "row 3, column id: repeats row 2"),
        ("units.csv", "foot,blue", "foot,bleu", "row 3, column side: .* did you mean 'blue'"),
        ("units.csv", ",elite", ",elit", "row 1, column elit: did you mean 'elite'"),
        ("units.csv", ",elite", ",size", "column size: this column stands twice"),
        ("units.csv", ",strength", ",power", "no header row with the columns id, side, strength"),
        ("units.csv", "1st Tank", "Tank, 1", "row 2: has more cells than the header"),
        ("hexes.csv", "Città", '"Città', "row 20: a quotation mark is opened and not closed"),
        ("hexes.csv", "0202,hill", "0202,hil", "row 8, column terrain: .* did you mean 'hill'"),
        ("hexes.csv", "0202,hill", "201,hill", "row 8, column hex: repeats row 7"),
        ("hexsides.csv", "0101,0201", "0101,0301", "row 2, column neighbour: .* do not touch"),
        ("crt.csv", "3,NE", "3,XX", "row 4, column 1:1: unknown result 'XX'"),
        ("crt.csv", "3,NE,NE,DR\n", "", "row '3' is missing"),
        ("crt.csv", "3:1", "3:1,3:1", "column 3:1: this column stands twice"),
    ],
)
def test_a_fault_names_its_file_row_and_column(name, old, new, message):
    with pytest.raises(PackError, match=f"{name}.*{message}"):
        edited(name, old, new)


def test_every_fault_in_a_file_is_listed():
    with pytest.raises(PackError) as error:
        edited("units.csv", ",no", ",nope")
    assert [fault.row for fault in error.value.faults] == [2, 3, 5, 6]


@pytest.mark.parametrize("name", ["hexes.csv", "units.csv"])
def test_a_header_alone_is_no_map_and_no_army(name):
    with pytest.raises(PackError, match=f"{name}: lists no"):
        Toy(TOY.pack.with_files({name: TOY.pack.text(name).split()[0]}))


def test_a_folder_that_would_change_nothing_by_mistake_is_refused(tmp_path):
    with pytest.raises(PackError, match="no such folder"):
        TOY.pack.overridden_by(tmp_path / "nowhere")
    with pytest.raises(PackError, match="holds no CSV or TOML file"):
        TOY.pack.overridden_by(tmp_path)
    (tmp_path / "unit.csv").touch()
    with pytest.raises(PackError, match=r"did you mean 'units\.csv'"):
        TOY.pack.overridden_by(tmp_path)
