"""A real Dask scheduler and two worker processes, on loopback."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.simulation import simulated
from tests.simulation.simulated import AIDS, answer, command, rows, wait_until

dask = pytest.importorskip("dask")
pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address and the workers by id. They work in a folder that has no pack."""
    home = tmp_path / "cluster"
    home.mkdir()
    started = []

    def start(program, ready, *arguments):
        log = home / f"{len(started)}.log"
        line = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
        with log.open("w") as file:
            started.append(subprocess.Popen(line, cwd=home, stdout=file, stderr=file))
        return lambda: ready in log.read_text()

    try:
        wait_until(start("scheduler", "dashboard at", "--port", "0", "--scheduler-file", "at.json"))
        wait_until(lambda: (home / "at.json").exists() and (home / "at.json").stat().st_size)
        address = json.loads((home / "at.json").read_text())["address"]
        worker = [address, "--no-nanny", "--nthreads", "1", "--local-directory", str(home)]
        for joined in [start("worker", "Registered to", *worker) for _ in range(2)]:
            wait_until(joined)
        yield address, {process.pid: process for process in started[1:]}
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_a_users_pack_gives_the_same_rows_though_a_worker_is_killed(cluster):
    address, workers = cluster
    simulated.deadly_pack(Path("mine"))
    line = f"simulate toy raid -n 60 --seed 3 --measure {AIDS}:stall"
    usual = answer(f"{line} --jobs 1")
    alone = answer(f"{line} --pack mine --jobs 1 --out alone.jsonl")
    assert alone["means"] != usual["means"]
    Path("trap").write_text(str(rows("alone.jsonl")[25]["seed"]))

    def kill_the_worker_in_game_25():
        wait_until(Path("trap.pid").exists)
        victim = workers[int(Path("trap.pid").read_text())]
        victim.kill()
        victim.wait()

    with ThreadPoolExecutor(1) as thread:
        killing = thread.submit(kill_the_worker_in_game_25)
        spread = answer(f"{line} --pack mine --cluster {address} --out spread.jsonl")
        killing.result()
    assert sorted(worker.poll() is None for worker in workers.values()) == [False, True]
    assert spread == alone | {"rows": "spread.jsonl"}
    assert Path("spread.jsonl").read_bytes() == Path("alone.jsonl").read_bytes()


def test_an_absent_scheduler_is_named_and_leaves_no_file():
    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "100ms"}):
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        code, _, err = command(f"simulate toy raid --cluster {address} --out rows.csv")
    assert code == 2
    assert f"cannot reach a Dask scheduler at {address}" in err
    assert not Path("rows.csv").exists()


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    code, _, err = command("simulate toy raid --cluster unused")
    assert code == 2
    assert "`cluster` extra" in err
