"""Vouching, and packs and records that outlive the release that made them."""

import pickle
import sys

import pytest
from attrs import evolve

from hexwar import Match, PackError, Provenance, Record
from hexwar.engine.audit import audit
from hexwar.packs import Pack
from tests.core.toy import Toy
from tests.packs.owner import TOY, changed, components, export, saved, table, with_files, write

PRINTED, USER, RECONSTRUCTED = Provenance.PRINTED, Provenance.USER, Provenance.RECONSTRUCTED
UNITS = '["units.csv"]\nprovenance ='
VOUCHED = {"pack.toml": 'vouched = ["crt.csv"]'}
MY_TABLE = {"crt.csv": changed("crt.csv", "3,NE,NE", "3,AE,NE")}


def test_a_table_that_is_vouched_for_is_printed_whether_or_not_it_changed():
    for game in with_files(VOUCHED), with_files(VOUCHED | MY_TABLE):
        assert game.tables[0].chart.provenance == game.provenance["crt.csv"] == PRINTED
        assert components(pickle.loads(pickle.dumps(game))) == components(game)


def test_vouching_does_not_overrule_a_printed_figure():
    game = with_files(VOUCHED | {"crt.csv": changed("crt.csv", "1,AE,AE", "1,DE,AE")})
    sources = game.tables[0].chart.sources
    assert [cell for cell in sources if sources[cell] != PRINTED] == [("1", "1:1")]


def test_a_map_with_one_hex_changed_is_still_reconstructed_until_it_is_vouched_for():
    texts = {"hexes.csv": changed("hexes.csv", "0202,hill", "0202,clear")}
    assert with_files(texts).board.provenance == RECONSTRUCTED
    assert with_files(texts | {"pack.toml": 'vouched = "Hexes.csv"'}).board.provenance == PRINTED


def test_only_a_table_that_is_vouched_for_may_have_another_shape():
    texts = {"crt.csv": "roll,1:1,1.5:1,4-1\n" + "".join(f"{n},AE,NE,DE\n" for n in range(8))}
    with pytest.raises(PackError, match="lacks 2:1, 3:1"):
        with_files(texts)
    table = with_files(texts | VOUCHED).tables[0]
    assert (table.chart.columns, table.chart.rows) == (("1:1", "3:2", "4:1"), tuple("01234567"))
    assert (table.quote(3, 1).ratio, table.quote(3, 1).outcomes) == ("3:2", {"NE": 1})


def test_a_column_of_odds_that_the_table_lacks_is_not_passed_over():
    with pytest.raises(PackError, match=r"column 4:1: .* no such column.* vouch"):
        with_files({"crt.csv": changed("crt.csv", "\n", ",DE\n", "3:1,DE", "3:1,4:1")})


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ('vouched = ["ctr.csv"]', "did you mean 'crt.csv'"),
        ('vouch = ["crt.csv"]', "did you mean 'vouched'"),
        ("vouched = true", "'vouched' cannot be True"),
        ("format = 2", "needs a newer hexwar"),
    ],
)
def test_a_wrong_manifest_names_the_cause(manifest, message):
    with pytest.raises(PackError, match=f"pack.toml: .*{message}"):
        with_files({"pack.toml": manifest})


def test_a_copy_of_the_games_own_manifest_vouches_for_nothing():
    copied = {"units.csv": changed("units.csv", "Tank,4", "Tank,5")}
    game = with_files(copied | {"pack.toml": TOY.pack.text("pack.toml")})
    assert game.counters["tank"].provenance == USER


@pytest.fixture
def release(tmp_path, monkeypatch):
    """The toy's pack as another release bundles it: with some files changed, or None to omit."""
    monkeypatch.syspath_prepend(tmp_path)
    package = f"release_{tmp_path.name}"

    def release(changes):
        texts = {n: text for n, text in (TOY.pack.files | changes).items() if text is not None}
        write(tmp_path / package, {"__init__.py": ""} | {f"data/{n}": t for n, t in texts.items()})
        return Pack(package)

    yield release
    sys.modules.pop(package, None)


def reopened(game, tmp_path):
    """A game as today's release makes it from a record of it."""
    stored = {
        n: t.replace(game.pack.package, TOY.pack.package) for n, t in game.pack.stored().items()
    }
    evolve(Match(game.start("raid")).record(), pack=stored).save(tmp_path / "game.jsonl")
    return Toy(TOY.pack.restored(Record.open(tmp_path / "game.jsonl").pack))


def without(column, name):
    rows = table(TOY.pack.text(name))
    place = rows[0].index(column)
    return saved(row[:place] + row[place + 1 :] for row in rows)


def test_a_record_keeps_figures_and_provenance_that_a_release_has_since_corrected(
    release, tmp_path
):
    old = release(
        {
            "crt.csv": changed("crt.csv", "4,NE,", "4,AE,"),
            "units.csv": changed("units.csv", "Tank,4", "Tank,3"),
            "pack.toml": changed("pack.toml", f'{UNITS} "printed"', f'{UNITS} "reconstructed"'),
        }
    )
    mine = old.text("crt.csv").replace("3,NE,NE", "3,AE,NE")
    then = Toy(old.with_files({"crt.csv": mine, "scenarios/mine.toml": 'extends = "raid"'}))
    now = reopened(then, tmp_path)
    sources = now.tables[0].chart.sources
    assert (sources["4", "1:1"], sources["3", "1:1"]) == (RECONSTRUCTED, USER)
    assert (now.counters["tank"].strength, now.counters["tank"].provenance) == (3, RECONSTRUCTED)
    assert components(now) == components(then) == components(reopened(now, tmp_path))


def test_a_record_keeps_what_was_vouched_for(tmp_path):
    game = with_files(VOUCHED | MY_TABLE)
    assert reopened(game, tmp_path) == game


def test_a_record_takes_columns_and_files_that_were_added_later_from_today(release):
    units = without("strength", "units.csv").replace("1st Tank", "Old Tank")
    old = release({"units.csv": units, "hexsides.csv": None, "retired.csv": "a,b\n1,2\n"})
    game = Toy(TOY.pack.restored(old.stored()))
    assert (game.counters["tank"].name, game.counters["tank"].strength) == ("Old Tank", 4)
    assert game.layout == TOY.layout
    assert game.pack.stored()["retired.csv"] == "a,b\n1,2\n"


def test_a_record_keeps_the_shape_that_its_combat_table_had(release):
    old = release({"crt.csv": without("3:1", "crt.csv")})
    assert Toy(TOY.pack.restored(old.stored())).tables[0].quote(9, 1).ratio == "2:1"


def test_an_old_export_takes_corrections_where_its_owner_changed_nothing(release, tmp_path):
    old = release(
        {
            "hexes.csv": changed("hexes.csv", "0202,hill", "0202,lake"),
            "units.csv": without("elite", "units.csv"),
            "crt.csv": without("3:1", "crt.csv"),
        }
    )
    folder = export(tmp_path / "mine", Toy(old))
    for name, before, after in [
        ("pack.toml", old.package, TOY.pack.package),
        ("units.csv", "Tank,4", "Tank,5"),
        ("crt.csv", "3,NE", "3,AE"),
    ]:
        (folder / name).write_text((folder / name).read_text().replace(before, after))
    game = Toy(TOY.pack.overridden_by(folder))
    assert game.layout == TOY.layout
    assert (game.counters["tank"].strength, game.counters["scout"].elite) == (5, True)
    assert [game.tables[0].chart[3, column] for column in ("1:1", "3:1")] == ["AE", "DR"]
    stale = [w.file for w in audit(Toy, folder).warnings if "has been corrected" in w.problem]
    assert stale == ["crt.csv", "units.csv"]
    assert components(reopened(game, tmp_path)) == components(game)
