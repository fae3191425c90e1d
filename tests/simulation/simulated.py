"""Games, bots and measures for the simulation tests, where a worker can import them."""

import gc
import io
import json
import os
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from attrs import frozen

from hexwar import RandomBot
from hexwar.cli import main
from hexwar.combat import die_modifier
from hexwar.engine import Option
from tests.core.toy import Toy
from tests.core.toy.state import ToyState

ROOT = Path(__file__).parents[2]
AIDS = "tests.simulation.simulated"


@frozen(slots=False, kw_only=True)
class ScoredState(ToyState):
    @property
    def seats(self):
        return (*self.game.sides, "green") if self.options["three"] else self.game.sides

    def seat_of(self, side):
        return self.seats[-1] if side == "red" else side

    def score(self):
        return {"blue": 10 * self.losses.get("red", 0)}


class Scored(Toy):
    """The toy with victory points, a caveat, and a third seat that commands red's units."""

    state_type = ScoredState
    options = (*Toy.options, Option("three", "a third seat"))
    caveat = "Only a toy."


class Idle:
    def choose(self, view):
        return "end" if "end" in map(str, view.actions()) else view.actions()[-1]


class Striker:
    """Never moves, and on turn 2 attacks with all that it can."""

    def choose(self, view):
        wanted = [a for a in view.actions() if a.verb in ("attack", "add") and view.turn == 2]
        return wanted[0] if wanted else Idle().choose(view)


class Cheat(RandomBot):
    """Tries an illegal action on turn 2, if its seed is even."""

    def __init__(self, seed):
        super().__init__(seed)
        self.cheats = seed % 2 == 0

    def choose(self, view):
        return "fly 0404" if self.cheats and view.turn == 2 else super().choose(view)


def all_de(game):
    table = game.tables[0]
    for row in table.chart.rows:
        for column in table.chart.columns:
            table = table.with_cell(row, column, "DE")
    return game.variant("deadly", tables=game.tables.replacing("crt", table))


def deadly_pack(folder):
    folder.mkdir()
    rows = "".join(f"{roll},DE,DE,DE\n" for roll in range(1, 7))
    (folder / "crt.csv").write_text(f"roll,1:1,2:1,3:1\n{rows}")


@die_modifier("H1", "luck")
def luck(battle):
    return 2


def survivors(match):
    return len(list(match.state.units.on_map())) / 3


def pace(match):
    return gc.get_threshold()[0]


def twins(start):
    return {"one": start, "two": start}


def stall(match):
    """Hang in the game whose seed is in the file $TRAP, once, and leave the process's id."""
    trap = Path(os.environ["TRAP"])
    sprung = trap.with_suffix(".pid")  # The trap stays, since other workers may be reading it.
    if trap.exists() and trap.read_text() == str(match.seed) and not sprung.exists():
        trap.with_suffix(".new").write_text(str(os.getpid()))
        trap.with_suffix(".new").rename(sprung)
        for _ in range(900):  # A signal that comes just before a sleep waits for its end.
            time.sleep(0.1)
    with trap.with_suffix(".log").open("a") as log:
        log.write(".")
    return 0


def die(match):
    os._exit(9)


def install(tmp_path, monkeypatch):
    """Install the toy as a plugin, for this process and its children, and work in `tmp_path`."""
    info = tmp_path / "site" / "toys-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: toys\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[hexwar.games]\ntoy = {AIDS}:Scored\n")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(info.parent), str(ROOT)]))
    monkeypatch.setenv("TRAP", str(tmp_path / "trap"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def command(line):
    """The exit code, output and error output of a command line."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main(line.split())
    return ended.value.code, out.getvalue(), err.getvalue()


def answer(line):
    code, out, err = command(f"{line} --json")
    assert (code, err) == (0, "")
    return json.loads(out)


def rows(file):
    return [json.loads(line) for line in Path(file).read_text().splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
