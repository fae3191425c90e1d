"""A pack as one workbook."""

import datetime
import shutil
import subprocess
import sys
import zipfile
from importlib.resources import files
from pathlib import Path

import openpyxl
import pytest

import hexwar
from hexwar import MissingExtra, PackError
from hexwar.cli import main
from hexwar.packs import limits
from tests.packs.owner import TOY, changed, components, loaded, write

GAMES = ["june6", "kasserine", "noretreat", "salerno", "sicily"]
BOOK = Path("mine.xlsx")


@pytest.fixture(autouse=True)
def run(install, tmp_path, monkeypatch, capsys):
    install("toy", "tests.core.toy:Toy")
    monkeypatch.chdir(tmp_path)

    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def book(run):
    assert run("pack export toy mine.xlsx")[0] == 0
    return openpyxl.load_workbook(BOOK)


def toy_with(book):
    book.save(BOOK)
    return hexwar.load("toy", BOOK)


@pytest.mark.parametrize("name", ["kasserine", "noretreat", "salerno"])
def test_an_untouched_workbook_changes_nothing(run, name):
    run(f"pack export {name} mine.xlsx")
    assert hexwar.load(name, BOOK).pack == loaded(name).pack


def test_every_cell_is_text_and_none_a_formula(run):
    write(Path("old"), {"units.csv": changed("units.csv", "1st Tank", "=1+1")})
    run("pack export toy mine.xlsx --pack old")
    book = openpyxl.load_workbook(BOOK)
    assert (book["hexes"]["A2"].value, book["units"]["C2"].value) == ("0101", "=1+1")
    cells = [cell for sheet in book for row in sheet for cell in row if cell.value]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert hexwar.load("toy", BOOK).counters["tank"].name == "=1+1"


def test_only_reconstructed_cells_are_tinted(run):
    run("pack export kasserine mine.xlsx")
    sheet, chart = openpyxl.load_workbook(BOOK)["assault"], loaded("kasserine").tables[0].chart
    header, *rows = sheet.rows
    tinted = {
        (row[0].value, heading.value): cell.fill.fill_type == "solid"
        for row in rows
        for heading, cell in zip(header[1:], row[1:], strict=True)
    }
    assert tinted == {key: source == "reconstructed" for key, source in chart.sources.items()}
    assert set(tinted.values()) == {True, False}


def test_an_owners_edits_are_read(book):
    book["crt"]["B1"], book["crt"]["C1"], book["crt"]["B2"] = "1-1", datetime.time(2, 1), " de "
    book["units"]["D2"], book["units"]["E2"] = 7, 2.5
    book.create_sheet("Notes")["A1"] = "bought in 1994"
    book.create_sheet("Sheet2")
    game = toy_with(book)
    assert game.tables[0].chart["1", "1:1"] == "DE"
    assert (game.counters["tank"].strength, game.counters["tank"].movement) == (7, 2.5)


def test_an_owner_vouches_on_the_manifests_sheet(book):
    (cell,) = (cell for (cell,) in book["pack.toml"] if cell.value == "vouched = []")
    cell.value = 'vouched = ["crt.csv"]'
    assert toy_with(book).provenance["crt.csv"] == "printed"


def test_scenarios_stay_beside_it(run):
    raid = {"scenarios/raid.toml": changed("scenarios/raid.toml", "last_turn = 2", "last_turn = 3")}
    write(Path("old"), raid)
    run("pack export toy new/mine.xlsx --pack old")
    assert hexwar.load("toy", "new/mine.xlsx").scenario("raid").last_turn == 3


@pytest.mark.parametrize(
    ("value", "complaint"),
    [
        (datetime.date(2026, 1, 2), "units.csv, row 2, column movement: .* is a date"),
        ("=1+1", "units.csv, row 2: the formula =1\\+1 has no value"),
    ],
)
def test_a_spoilt_cell_is_named(book, value, complaint):
    book["units"]["E2"] = value
    with pytest.raises(PackError, match=complaint):
        toy_with(book)


def test_a_misnamed_sheet_is_a_fault(book):
    book["crt"].title = "ctr"
    with pytest.raises(PackError, match=r"ctr\.csv.*crt\.csv"):
        toy_with(book)


def test_an_export_overwrites_no_workbook(run, book):
    code, said = run("pack export toy mine.xlsx")
    assert (code, "--force" in said) == (2, True)


def test_the_unpacked_size_is_limited(book):
    with zipfile.ZipFile(BOOK, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(limits.WORKBOOK_BYTES))
    with pytest.raises(PackError, match="128 MB when it is unpacked"):
        hexwar.load("toy", BOOK)


def test_a_sheet_is_limited_as_its_file_is(book):
    book["crt"].cell(2, limits.COLUMNS + 1, "far out")
    with pytest.raises(PackError, match="more columns than the limit"):
        toy_with(book)


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("mine.zip", "unzip it"), ("mine.ods", "save it as mine.xlsx"), ("mine.xlsx", "no workbook")],
)
def test_another_kind_of_file_is_told_what_to_do(name, complaint):
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("crt.csv", TOY.pack.text("crt.csv"))
    with pytest.raises(PackError, match=complaint):
        hexwar.load("toy", name)


def test_a_workbook_needs_its_extra(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(MissingExtra, match="xlsx"):
        hexwar.load("toy", BOOK)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_a_round_trip_through_libreoffice_changes_nothing(book, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", BOOK]
    subprocess.run(command, check=True, capture_output=True)
    assert components(hexwar.load("toy", "saved/mine.xlsx")) == components(TOY)


@pytest.mark.parametrize("name", GAMES)
def test_the_maps_sources_are_credited_beside_it(name):
    credits = (files(f"hexwar_{name}") / "data" / "CREDITS.txt").read_text("utf-8")
    assert "GSHHG" in credits
    assert "GeoNames" in credits
