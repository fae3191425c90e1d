"""`hexwar simulate`."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import hexwar
from tests.simulation import simulated
from tests.simulation.simulated import AIDS, answer, command, rows, wait_until

# A shell's background job inherits an ignored SIGINT, and so would the command.
AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
HEXWAR = [sys.executable, "-c", f"{AS_IN_A_TERMINAL}; from hexwar.cli import main; main()"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


@pytest.mark.parametrize("name", hexwar.games())
def test_every_installed_game_can_be_simulated(name):
    found = answer(f"simulate {name} {hexwar.load(name).scenarios[0]} -n 1")
    assert sum(found["wins"].values()) + found["draws"] == 1


def test_idle_bots_leave_the_town_to_red():
    found = answer(f"simulate toy raid -n 3 --bots {AIDS}:Idle,{AIDS}:Idle --jobs 1")
    assert (found["wins"], found["draws"], found["crashed"]) == ({"blue": 0, "red": 3}, 0, 0)
    assert found["win_rates"]["red"]["low"] == pytest.approx(3 / 6.8415, abs=1e-4)
    assert (found["caveat"], found["provenance"]) == ("Only a toy.", "reconstructed")


def test_play_repeats_a_rows_game_from_its_seed():
    answer("simulate toy campaign -n 4 --jobs 1 --out rows.jsonl")
    assert len(rows("rows.jsonl")) == 4
    for row in rows("rows.jsonl"):
        played = answer(f"play toy campaign --seed {row['seed']}")
        assert all(played[name] == row[name] for name in ("winner", "turns", "actions"))


@pytest.mark.parametrize("versus", ["--versus-pack mine", f"--versus-rules {AIDS}:all_de"])
def test_a_pack_or_a_house_rule_is_compared(versus):
    simulated.deadly_pack(Path("mine"))
    line = f"simulate toy raid -n 4 --jobs 1 --option open --bots {AIDS}:Striker,{AIDS}:Idle"
    found = answer(f"{line} {versus}")
    assert found["difference"]["means"]["lost_red"] == {"value": 1, "low": 1, "high": 1, "n": 4}
    assert found["variant"]["options"]["open"] is True
    assert "+10.00 (+10.00 to +10.00)" in command(f"{line} {versus}")[1]


def test_an_option_is_compared():
    # Without orders, each of two turns lacks a draw and a choice.
    bots = f"red={AIDS}:Idle,blue={AIDS}:Idle"
    found = answer(f"simulate toy raid -n 2 --jobs 1 --bots {bots} --versus-option open")
    assert found["difference"]["means"]["actions"]["value"] == -4
    assert (found["options"]["open"], found["variant"]["options"]["open"]) == (False, True)


def test_a_crash_exits_with_1_and_names_a_record_that_replays():
    code, out, _ = command(f"simulate toy raid -n 8 --jobs 1 --bots {AIDS}:Cheat,random --json")
    assert code == 1
    assert answer(f"replay {json.loads(out)['crashes'][0]['record']}")["turns"] == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--bots human,random", "hexwar play"),
        ("--bots random", "each seat (blue, red)"),
        ("--cluster=", "address is empty"),
        ("--resume", "nothing to resume"),
        ("--out rows.xls", ".csv or .jsonl"),
        ("--out nowhere/rows.csv", "cannot write"),
        ("--measure absent:thing", "No module named 'absent'"),
        ("--versus-option opne", "did you mean 'open'"),
        ("--versus-pack nowhere", "no such folder"),
        ("--versus-rules builtins:repr", "must return a game"),
    ],
)
def test_a_mistake_exits_with_2(arguments, cause):
    code, out, err = command(f"simulate toy raid -n 2 {arguments}")
    assert (code, out) == (2, "")
    assert cause in err


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_keeps_the_finished_rows_and_resume_completes_them(jobs):
    line = f"simulate toy raid -n 6 --measure {AIDS}:stall --jobs {jobs} --out"
    whole = answer(f"{line} whole.jsonl")
    Path("trap").write_text(str(rows("whole.jsonl")[2]["seed"]))
    Path("trap.log").write_text("")
    arguments = [*HEXWAR, *line.split(), "rows.jsonl", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(arguments, start_new_session=True, **pipes) as process:
        try:
            wait_until(lambda: Path("trap.pid").exists() and len(rows("rows.jsonl")) == 2)
            wait_until(lambda: jobs == 1 or len(Path("trap.log").read_text()) == 5)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    kept = [row["index"] for row in rows("rows.jsonl")]
    # The second worker has measured game 5, and may or may not have sent it.
    assert kept in ([[0, 1]] if jobs == 1 else [[0, 1, 3, 4], [0, 1, 3, 4, 5]])
    assert (process.returncode, json.loads(out)["games"]) == (130, len(kept))
    assert err.startswith(f"Stopped after {len(kept)} of 6 games.")
    assert err.count("\n") == 1
    assert answer(f"{line} rows.jsonl --resume") == whole | {"rows": "rows.jsonl"}
    assert Path("rows.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


@posix_only
def test_a_terminal_shows_progress(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = os.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        arguments = [*HEXWAR, "simulate", "toy", "raid", "-n", "3", "--json"]
        assert json.loads(subprocess.check_output(arguments, stderr=stderr))["games"] == 3
        assert b"0/3" in shown.read(4096)
