"""A game as a folder: making one, loading it, its records, its commands, and adding Python."""

import json
import pickle
import shutil

import pytest
from typer.testing import CliRunner

import hexwar
from hexwar import Match, PackError, RecordError, UnknownName, UsageError
from hexwar.cli.app import app
from hexwar.combat import column_shift
from hexwar.rules import RuleList
from hexwar.series.classic import ClassicGame
from hexwar.series.classic.examples import write_example
from tests.classic.small import at, files, write


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_example("starter", tmp_path / "My Game v1.2")
    return tmp_path / "My Game v1.2"


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def played(game):
    match = Match(game.start(game.scenarios[0]), seed=1)
    match.play([hexwar.RandomBot(1), hexwar.RandomBot(2)])
    return match


def test_a_new_game_is_named_after_its_folder(folder):
    assert hexwar.load(folder).name == "my-game-v1-2"
    assert hexwar.load(folder) is hexwar.load(folder.name) is hexwar.load(folder / "game.toml")


def test_new_writes_over_nothing(folder):
    (folder / "game.toml").write_text("mine")
    with pytest.raises(UsageError, match="nothing was written"):
        write_example("starter", folder)
    assert (folder / "game.toml").read_text() == "mine"
    with pytest.raises(UnknownName, match="did you mean 'starter'"):
        write_example("startr", folder / "other")


def test_an_installed_game_goes_before_a_folder_of_its_name(folder):
    assert "hexwar play ./salerno crossing --bots human,greedy" in run("new", "salerno")
    assert not isinstance(hexwar.load("salerno"), ClassicGame)
    record = played(hexwar.load("./salerno")).record()
    assert isinstance(record.load_game(), ClassicGame)


@pytest.mark.parametrize(("name", "cause"), [("./none", "no such folder"), (".", "no CSV or TOML")])
def test_what_is_no_game(folder, name, cause):
    with pytest.raises(PackError, match=cause):
        hexwar.load(name)


def test_loading_runs_nothing(folder):
    for name in ("__init__.py", "game.py"):
        (folder / name).write_text("open('ran', 'w')")
    played(hexwar.load(folder))
    assert not (folder.parent / "ran").exists()


def test_a_change_to_a_file_is_seen(folder):
    before, file = hexwar.load(folder), folder / "game.toml"
    file.write_text(file.read_text().replace("limit = 2", "limit = 3"))
    assert [game.settings.stacking.limit for game in (before, hexwar.load(folder))] == [2, 3]


def test_files_as_a_spreadsheet_saves_them(folder):
    clean = played(hexwar.load(folder)).record().plays
    for file in folder.glob("*.csv"):
        text = file.read_text().replace(",", ";").replace("\n0", "\n").replace("\n", "\r\n")
        file.write_bytes(text.encode("utf-8-sig"))
    assert played(hexwar.load(folder)).record().plays == clean


def test_a_record_and_a_pickle_need_no_folder(folder):
    match = played(hexwar.load(folder))
    match.save("game.jsonl")
    pickled = pickle.dumps(match.state)
    shutil.rmtree(folder)
    assert Match.open("game.jsonl").state == pickle.loads(pickled) == match.state


def test_a_record_keeps_a_pack_that_was_laid_over_the_game(folder, tmp_path):
    write(tmp_path / "mine", {"crt.csv": "roll,1:1\n1-6,DE\n"})
    record = played(hexwar.load(folder, tmp_path / "mine")).record()
    assert record.load_game().tables[0].quote(1, 1).outcomes == {"DE": 1}


def test_workers_play_the_same_games(folder):
    start = hexwar.load(folder).start("crossing")
    shutil.rmtree(folder)
    alone, shared = (hexwar.simulate(start, 4, bots="random", jobs=jobs) for jobs in (1, 2))
    assert str(alone) == str(shared)


def test_the_commands_take_a_folder(folder):
    assert json.loads(run("odds", folder, 12, 4, "--json"))["ratio"] == "3:1"
    assert "zones.zone_to_zone" in run("rules", folder)
    assert "<svg" in run("render", folder)
    assert "No faults" in run("pack", "check", folder)
    run("play", folder, "crossing", "--bots", "random,random", "--record", "game.jsonl")
    run("replay", "game.jsonl")
    run("pack", "export", folder, "copy")
    assert hexwar.load("copy").counters == hexwar.load(folder).counters


def test_a_position_finds_its_game(tmp_path):
    write_example("starter", tmp_path / "mill")
    file = tmp_path / "mill" / "ideas" / "one.toml"
    write(tmp_path, dict.fromkeys((file, "two.toml"), 'game = "mill"\nunits.B1 = "0101"\n'))
    for position in (file, tmp_path / "two.toml"):
        assert "0102" in run("reach", position, "B1")


@column_shift("9.1", "surprise")
def surprise(battle):
    return 1


class Surprising(ClassicGame):
    modifiers = RuleList(surprise)


def column(game):
    return at(game, "blue combat", B1="0504", R1="0505").odds("0505", "B1").column


def test_a_variant_and_a_subclass_add_python(tmp_path):
    game = hexwar.load(write(tmp_path, files()))
    variant = game.variant("surprise", modifiers=game.modifiers.adding(surprise))
    subclass = Surprising.from_folder(tmp_path)
    assert list(map(column, (game, variant, subclass))) == ["1:1", "2:1", "2:1"]
    for changed in (variant, subclass):
        assert column(pickle.loads(pickle.dumps(changed))) == "2:1"


def test_a_subclasss_record_opens_only_with_it(folder):
    match = played(Surprising.from_folder(folder))
    with pytest.raises(RecordError, match="Surprising"):
        Match.open(match.record())
    assert Match.open(match.record(), match.state.game).state == match.state


def test_a_plugin(tmp_path, install):
    install("mill", "hexwar_mill:Mill")
    package = tmp_path / "site-mill" / "hexwar_mill"
    write_example("starter", package / "data")
    source = "from hexwar.series.classic import *\nclass Mill(ClassicGame):\n    name = 'mill'\n"
    (package / "__init__.py").write_text(source)
    match = played(hexwar.load("mill"))
    assert type(Match.open(match.record()).state.game).__name__ == "Mill"


def test_names_as_a_rulebook_writes_them(tmp_path):
    texts = files(
        'sides = ["Free French", "Vichy"]\nnumbering.sheets = [{ prefix = "W" }]',
        '[position.units]\n"1/13 DBLE" = "W0101"',
        terrain="Name,Kind\nOpen Desert,\nFortified Town,Tag\nName,Tag\n",
        hexes="hex,terrain,tags,Fortified Town\nW0101,open desert,name,\nW0102,Open Desert,,x\n",
        units="id,side,attack,movement\n1/13 DBLE,Free French,2,4\n",
    )
    state = hexwar.load(write(tmp_path, texts)).start("test")
    assert (state.player, state.board["W0102"].tags) == ("free-french", {"fortified-town"})
    assert state.apply("select 1/13 DBLE").apply("move W0102").unit("1/13 DBLE").hex == "W0102"


def test_a_stray_file_is_no_part_of_the_game(folder):
    game = hexwar.load(folder)
    (folder / "addresses.csv").write_text("name,street\n")
    assert hexwar.load(folder) is game
    assert "addresses.csv" in Surprising.from_folder(folder).pack.files


def test_only_the_hexsides_may_be_missing(folder):
    (folder / "hexsides.csv").unlink()
    assert not hexwar.load(folder).layout.hexsides
    (folder / "units.csv").write_text("")
    with pytest.raises(PackError, match=r"units\.csv: is empty"):
        hexwar.load(folder)
