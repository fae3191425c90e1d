"""The commands, run on the toy game, which is installed as a stranger's plugin would be."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import hexwar
from hexwar.cli import main
from tests.core.toy import Toy

ROOT = Path(__file__).parents[2]
PLUGINS = """[hexwar.games]
toy = tests.core.toy:Toy
absent = no_such_module:Game
impostor = json:loads
"""


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    info = tmp_path / "site" / "toys-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text(PLUGINS)
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(info.parent), str(ROOT)]))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return Run(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def ask(run):
    def ask(line):
        code, out, err = run(f"{line} --json")
        assert (code, err) == (0, "")
        return json.loads(out)

    return ask


def process(line, env=None, **streams):
    command = [sys.executable, "-m", "hexwar", *line.split()]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, env=os.environ | (env or {}), timeout=120, **streams)


def write_pack(name, old, new):
    Path("mine").mkdir()
    Path("mine", name).write_text(Toy().pack.text(name).replace(old, new), encoding="utf-8")


def record_lines(file="game.jsonl"):
    return [json.loads(line) for line in Path(file).read_text(encoding="utf-8").splitlines()]


def rewrite_record(lines):
    Path("game.jsonl").write_text("\n".join(map(json.dumps, lines)))


def test_games_describes_each_game(ask):
    toy = ask("games")["toy"]
    assert toy["sides"] == ["blue", "red"]
    assert toy["scenarios"] == ["raid", "campaign"]
    assert toy["options"]["weather"]["choices"] == ["dry", "wet"]
    assert toy["provenance"]["hexes.csv"] == "reconstructed"


def test_a_broken_plugin_does_not_stop_the_others(run, ask):
    code, out, _ = run("games")
    assert code == 0
    assert "toy: A toy" in out
    assert "impostor: broken" in out
    assert "no_such_module" in ask("games")["absent"]["error"]


def test_a_plugin_that_fails_to_read_its_components_is_reported(ask, monkeypatch):
    write_pack("crt.csv", "6,DR", "6,NE")
    pack = Toy.bundled_pack().overridden_by("mine")
    monkeypatch.setattr(Toy, "bundled_pack", lambda: pack)
    monkeypatch.setattr(Toy, "read_tables", lambda game: 1 / 0)
    assert "ZeroDivisionError" in ask("games")["toy"]["error"]


def test_a_record_replays_to_the_same_end(ask):
    played = ask("play toy campaign --seed 0 --bots random,random --record game.jsonl")
    replayed = ask("replay game.jsonl")
    assert (played["seed"], played["turns"], played["finished"]) == (0, 4, True)
    assert played["actions"] == sum("action" in line for line in record_lines())
    assert replayed.items() <= played.items()


def test_a_game_with_no_seed_reports_the_one_that_repeats_it(ask):
    first = ask("play toy campaign")
    assert ask(f"play toy campaign --seed {first['seed']}") == first


def test_a_seed_gives_the_same_game_in_any_process(run):
    for salt in "12":
        done = process(f"play toy campaign --seed 0 --record {salt}", {"PYTHONHASHSEED": salt})
        assert done.returncode == 0
    run("play toy campaign --seed 1 --record other")
    assert record_lines("1") == record_lines("2")
    assert record_lines("1")[1:] != record_lines("other")[1:]


def test_options_reach_the_game(ask):
    played = ask("play toy raid --option open --option Weather=WET")
    assert played["options"] == {"open": True, "weather": "wet"}


def test_a_record_carries_its_pack(ask):
    write_pack("hexes.csv", "Città", "Town")
    ask("play toy raid --pack mine --record game.jsonl")
    Path("mine/hexes.csv").unlink()
    assert ask("replay game.jsonl")["reconstructed"] == ["crt.csv", "hexes.csv"]
    assert hexwar.Match.open("game.jsonl").state.board["0404"].name == "Town"


def test_a_damaged_record_replays_as_far_as_it_is_whole(run, ask):
    played = ask("play toy raid --seed 3 --record game.jsonl")
    Path("game.jsonl").write_bytes(Path("game.jsonl").read_bytes()[:-5])
    assert run("replay game.jsonl").code == 2
    recovered = ask("replay game.jsonl --recover")
    assert (recovered["actions"], "cut short" in recovered["warning"]) == (played["actions"], True)


def test_a_chart_changed_in_one_cell_is_still_reconstructed(ask):
    write_pack("crt.csv", "6,DR", "6,DE")
    assert ask("play toy raid --pack mine")["reconstructed"] == ["crt.csv", "hexes.csv"]


@pytest.mark.parametrize("line", ["play toy raid", "odds toy 2 2"])
def test_a_result_says_what_it_rests_on(run, ask, monkeypatch, line):
    assert run(line).out.count("reconstructed") == 1
    monkeypatch.setattr(Toy, "caveat", "All [bold]but[/oops] the counters are reconstructed.")
    assert run(line).out.count("reconstructed") == 1
    assert Toy.caveat in run(line).out
    assert (ask(line)["provenance"], ask(line)["caveat"]) == ("reconstructed", Toy.caveat)


def test_replay_names_the_first_refused_action(run):
    run("play toy raid --seed 3 --record game.jsonl")
    lines = record_lines()
    lines[3]["action"] = lines[4]["action"] = "fly 0101"
    rewrite_record(lines)
    code, out, err = run("replay game.jsonl")
    assert (code, out) == (2, "")
    assert "action 2 ('fly 0101'" in err


def test_replay_rolls_nothing_that_the_record_lacks(run, ask):
    run("play toy raid --seed 3 --record game.jsonl")
    rewrite_record(record_lines()[:2])
    replayed = ask("replay game.jsonl")
    assert (replayed["finished"], replayed["winner"], replayed["actions"]) == (False, None, 0)


def test_replay_says_when_the_recorded_result_differs(run, ask):
    run("play toy raid --seed 3 --record game.jsonl")
    rewrite_record([*record_lines()[:-1], {"result": {"winner": "red", "level": "triumph"}}])
    assert "red triumph" in ask("replay game.jsonl")["warning"]


@pytest.mark.parametrize(
    ("attack", "ratio", "outcomes"),
    [
        ("5 2", "2:1", {"AE": "1/6", "NE": "1/3", "DR": "1/3", "DE": "1/6"}),
        ("5 2 --shift -1", "1:1", {"AE": "1/3", "NE": "1/3", "DR": "1/3"}),
        ("5 2 --shift 1 --table CRT", "3:1", {"NE": "1/6", "DR": "1/2", "DE": "1/3"}),
        ("5 2 --drm -2", "2:1", {"AE": "1/2", "NE": "1/3", "DR": "1/6"}),
    ],
)
def test_odds(ask, attack, ratio, outcomes):
    answer = ask(f"odds toy {attack}")
    assert (answer["ratio"], answer["outcomes"]) == (ratio, outcomes)


def test_odds_from_printed_cells_carry_no_note(run, ask):
    assert ask("odds toy 4 2")["provenance"] == "printed"
    assert "rests on" not in run("odds toy 4 2").out
    assert ["NE", "1/3", "33.3%"] in map(str.split, run("odds toy 4 2").out.splitlines())


def test_rules(run, ask):
    assert ask("rules toy")["rules"][1] == {"rule": "2", "title": "Movement", "status": "enforced"}
    assert "4 rules: 4 enforced, 0 descriptive, 0 open" in run("rules toy").out


def test_a_table_prints_markup_as_it_stands(run, monkeypatch):
    entry = hexwar.engine.LedgerEntry("1", "[red]Orders[/blue] :smile:\x1b[2J", "open")
    monkeypatch.setattr(hexwar.load("toy"), "ledger", [entry])
    assert "[red]Orders[/blue] :smile: [2J" in run("rules toy").out


def test_render_a_map_or_a_scenario(run, ask):
    bare = run("render toy").out
    assert "Città" in bare
    assert "data-unit" not in bare
    assert ask("render toy raid -o raid.SVG --area 0101-0202")["file"] == "raid.SVG"
    cropped = Path("raid.SVG").read_text(encoding="utf-8")
    assert 'data-unit="tank"' in cropped
    assert 'data-unit="guard"' not in cropped
    assert "as red sees it" in ask("render toy raid --seat red")["svg"]


def test_render_a_png(run):
    pytest.importorskip("resvg_py")
    assert run("render toy raid -o raid.png").code == 0
    assert Path("raid.png").read_bytes().startswith(b"\x89PNG")


def test_render_a_position_as_it_is_written(run):
    position = 'phase = "red combat"\n[units]\ntank = "0505"\n'
    Path("bare.toml").write_text(position)
    Path("named.toml").write_text(f'game = "toy"\n{position}')
    assert "turn 1, red combat" in run("render named.toml").out
    assert run("render toy bare.toml") == run("render named.toml")
    assert "names no game" in run("render bare.toml").err


def test_render_a_record(run):
    run("play toy campaign --seed 1 --record game.jsonl")
    assert "turn 4" in run("render game.jsonl").out
    assert "turn 2, start" in run("render game.jsonl --turn 2").out
    assert "turn 9" in run("render game.jsonl --turn 9").err
    assert "its own pack" in run("render game.jsonl --option open").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play toi raid", "did you mean 'toy'"),
        ("play absent raid", "no_such_module"),
        ("play toy rade", "did you mean 'raid'"),
        ("play toy raid --bots random", "each seat (blue, red)"),
        ("play toy raid --bots random,randy", "did you mean 'random'"),
        ("play toy raid --option opne", "did you mean 'open'"),
        ("play toy raid --option open=maybe", "maybe"),
        ("play toy raid --option weather", "dry, wet"),
        ("play toy raid --option open --option open=no", "two different values"),
        ("play toy raid --pack nowhere", "no such folder"),
        ("play toy raid --record nowhere/game.jsonl", "no folder nowhere"),
        ("play toy raid --record site", "is a folder"),
        ("replay nothing.jsonl", "cannot read nothing.jsonl"),
        ("replay site/toys-1.dist-info/METADATA", "line 1"),
        ("odds toy 0 3", "(rule 3.3)"),
        ("odds toy 3 1 --table ctr", "'crt'"),
        ("odds toy 3 1 --option fog", "unknown option"),
        ("rules toy --option fog", "unknown option"),
        ("render toi", "did you mean 'toy'"),
        ("render nothing.toml", "cannot read nothing.toml"),
        ("render toy -o map.jpg", ".svg or .png"),
        ("render toy -o map.png --scale 0", "scale"),
        ("render toy --area 2020-3030", "no hex"),
        ("render toy --seat red", "--seat needs"),
        ("render toy raid --seat green", "unknown seat"),
        ("render toy raid --turn 2", "needs a record"),
    ],
)
def test_a_mistake_gives_one_line(run, line, cause):
    code, out, err = run(f"{line} --json")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("line", "cause"),
    [("fight", "fight"), ("odds toy many 1", "ATTACK"), ("odds toy 3 1 --shfit 1", "--shfit")],
)
def test_a_malformed_command_exits_with_2(run, line, cause):
    code, out, err = run(line)
    assert (code, out) == (2, "")
    assert cause in err


def test_an_interrupt_is_quiet_and_keeps_an_older_record(run, monkeypatch):
    def interrupt(bot, view):
        raise KeyboardInterrupt

    Path("game.jsonl").write_text("older")
    monkeypatch.setattr(hexwar.RandomBot, "choose", interrupt)
    assert run("play toy raid --record game.jsonl") == (130, "", "")
    assert Path("game.jsonl").read_text() == "older"


@pytest.mark.parametrize("line", ["rules toy", "render toy"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert process(line, stdout=closed).stderr == b""


def test_svg_is_utf8_whatever_the_terminal():
    assert "Città".encode() in process("render toy", {"PYTHONIOENCODING": "ascii"}).stdout


def test_starting_imports_nothing_heavy():
    imports = process("odds toy 3 1 --json", {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    names = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "hexwar.cli.odds" in names
    assert not names & {"networkx", "numpy", "rich.console", "hexwar.render", "resvg_py"}
