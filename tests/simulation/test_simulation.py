"""`simulate` and `compare`: their figures, their rows, and where they run."""

import gc
import signal
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from threading import Lock

import numpy as np
import pytest

import hexwar
from hexwar import Match, compare, simulate
from hexwar.analysis import steps_lost
from hexwar.errors import SimulationError, UsageError
from hexwar.simulation.estimates import Sample
from hexwar.simulation.plan import Plan
from hexwar.simulation.rows import RowFile
from hexwar.simulation.run import Run
from tests.simulation import simulated
from tests.simulation.simulated import Cheat, Idle, Scored, Striker, all_de, rows, survivors

GAME = Scored()
RAID = GAME.start("raid")


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


def sample(*numbers):
    found = Sample()
    for number in numbers:
        found.add(number)
    return found


def test_a_rate_has_wilsons_interval():
    # (8 + 1.9207 ± 1.96 √(1.6 + 0.9604)) / 13.8415, and for no win at all 3.8415 / 13.8415.
    assert sample(*[1] * 8, 0, 0).rate() == pytest.approx((0.8, 0.4902, 0.9433, 10), abs=1e-4)
    assert sample(*[0] * 10).rate() == pytest.approx((0, 0, 0.2775, 10), abs=1e-4)


def test_a_mean_has_students_interval():
    # 2 ± 4.303 / √3, and 5 ± 2.228 √(11 / 11).
    assert sample(1, 2, 3).mean() == pytest.approx((2, -0.484, 4.484, 3), abs=1e-3)
    assert sample(*range(11)).mean() == pytest.approx((5, 2.772, 7.228, 11), abs=1e-3)
    assert str(sample(7).mean()) == "7.00"


def test_a_difference_of_rates_is_never_certain():
    # (3 - 1) / 10 ± 1.96 √((0.6 - 0.04) / 10), and 0 ± 1.96 √(0.2 / 10).
    mixed = sample(1, 1, 1, -1, 0, 0, 0, 0).rate_difference()
    assert mixed == pytest.approx((0.25, -0.2638, 0.6638, 8), abs=1e-4)
    assert sample(*[0] * 8).rate_difference() == pytest.approx((0, -0.2772, 0.2772, 8), abs=1e-4)


def test_a_row_holds_the_result_the_losses_and_the_points_by_turn():
    # On turn 2 the foot destroys the guard, for 10 points.
    start = all_de(GAME).start("campaign", {"open": True})
    found = simulate(start, 3, bots=[Striker, Idle], measures={"left": survivors}, out="r.jsonl")
    row = rows("r.jsonl")[2]
    assert [row[f"vp_blue_turn_{turn}"] for turn in (1, 2, 3, 4)] == [0, 10, 10, 10]
    wanted = {"index": 2, "turns": 4, "vp_blue": 10, "lost_blue": 0, "lost_red": 1, "left": 1.0}
    assert wanted.items() <= row.items()
    # In this scenario the militia stands outside the town.
    assert (found.wins, found.draws, found.levels) == ({"blue": 0, "red": 0}, 3, {"draw": 3})
    assert found.means["vp_blue_turn_2"] == (10, 10, 10, 3)
    assert str(found).endswith("Only a toy.")


@pytest.mark.parametrize("file", ["rows.csv", "rows.jsonl"])
def test_pandas_reads_the_rows_and_agrees(file):
    pandas = pytest.importorskip("pandas")
    found = simulate(RAID, 30, measures={"left": survivors}, out=file, jobs=1)
    frame = pandas.read_csv(file) if "csv" in file else pandas.read_json(file, lines=True)
    assert list(frame["index"]) == list(range(30))
    assert frame["seed"].nunique() == 30
    assert {seat: (frame["winner"] == seat).sum() for seat in RAID.seats} == found.wins
    assert frame["winner"].isna().sum() == found.draws
    for name, mean in found.means.items():
        assert frame[name].mean() == pytest.approx(mean.value)


def test_the_results_do_not_depend_on_the_back_end():
    start = GAME.variant("lucky", modifiers=GAME.modifiers.adding(simulated.luck)).start("raid")
    settings = {"seed": 5, "measures": {"thirds": lambda match: len(match.history) / 3}}
    alone = simulate(start, 40, jobs=1, out="alone.csv", **settings)
    assert simulate(start, 40, jobs=3, out="processes.csv", **settings) == alone
    with ThreadPoolExecutor(2) as threads:
        assert simulate(start, 40, executor=threads, out="threads.csv", **settings) == alone
        assert threads.submit(int).result() == 0
    assert len({file.read_bytes() for file in Path().glob("*.csv")}) == 1
    assert simulate(start, 40, jobs=1, **settings | {"seed": 6}) != alone


def test_a_scripts_own_bot_and_house_rule_reach_workers_that_cannot_import_them():
    script = """if True:
        import multiprocessing, hexwar
        multiprocessing.set_start_method("spawn")
        @hexwar.combat.die_modifier("H1", "luck")
        def luck(battle): return 3
        class Mine(hexwar.RandomBot): ...
        toy = hexwar.load("toy")
        start = toy.variant("lucky", modifiers=toy.modifiers.adding(luck)).start("raid")
        one, two = (hexwar.simulate(start, 10, bots=Mine, jobs=jobs) for jobs in (1, 2))
        print(one == two, two.crashed)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True 0\n"


def test_a_comparison_pairs_the_games_by_seed():
    # The foot attacks at 1:1, where the usual table never destroys the guard.
    base, deadly = (game.start("raid", {"open": True}) for game in (GAME, all_de(GAME)))
    found = compare(base, deadly, 6, bots=[Striker, Idle], jobs=1, out="pairs.jsonl")
    assert found.means["vp_blue"] == (10, 10, 10, 6)
    assert found.win_rates["red"].value == 0
    written = rows("pairs.jsonl")
    assert [row["variant"] for row in written] == ["base", "variant"] * 6
    assert [row["seed"] for row in written[::2]] == [row["seed"] for row in written[1::2]]


def test_pairing_removes_the_noise_that_two_runs_share():
    found = compare(RAID, RAID, 10, jobs=1)
    assert found.base == found.variant == simulate(RAID, 10, jobs=1)
    assert found.base.means["actions"].low < found.base.means["actions"].high
    assert found.means["actions"] == (0, 0, 0, 10)


def test_a_third_seat_may_play_in_one_variant_only():
    bots = {"blue": Idle, "red": Idle, "green": Idle}
    found = compare(RAID, GAME.start("raid", {"three": True}), 2, bots=bots, jobs=1)
    assert found.variant.wins == {"blue": 0, "red": 2, "green": 0}
    assert list(found.win_rates) == ["blue", "red"]
    assert "green wins" in str(found)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_is_reported_with_its_record_and_is_no_loss(jobs):
    found = simulate(RAID, 30, bots=[Cheat, Idle], jobs=jobs, out="rows.jsonl")
    crashed = [row for row in rows("rows.jsonl") if row["error"]]
    assert 0 < found.crashed == len(crashed) < found.games == 30
    assert sum(found.wins.values()) + found.draws == found.win_rates["red"].n == 30 - len(crashed)
    assert {row["winner"] for row in crashed} == {None}
    assert len(list(Path("rows.jsonl.crashes").glob("*.jsonl"))) == len(crashed)
    crash = found.crashes[0]
    assert (crash.game, crash.seed) == (crashed[0]["index"], crashed[0]["seed"])
    assert "turn 2, blue played fly 0404" in crash.error
    assert "Traceback" in crash.record.with_suffix(".txt").read_text()
    with pytest.raises(hexwar.IllegalAction):
        Match.open(crash.record, GAME).apply("fly 0404")
    assert simulate(RAID, 30, bots=[Cheat, Idle], out="rows.jsonl", resume=True) == found


def test_a_run_in_which_all_crash_gives_no_figure():
    found = compare(RAID, RAID, 2, measures={"place": lambda match: "0404"}, jobs=1)
    assert (found.pairs, found.win_rates, found.base.means) == (0, {}, {})
    assert "not '0404' (turn 2, measuring place)" in str(found)
    assert found.variant.crashes[1].record.is_file()


def test_a_dead_process_stops_the_run_with_a_message():
    with pytest.raises(SimulationError, match="a worker failed"):
        simulate(RAID, 4, measures={"die": simulated.die}, jobs=2)


def test_an_executor_that_cancels_the_work_stops_the_run_with_a_message():
    class Gone(Executor):
        def submit(self, *arguments):
            future = Future()
            future.cancel()
            future.set_running_or_notify_cancel()
            return future

    with pytest.raises(SimulationError, match="cancelled"):
        simulate(RAID, 4, executor=Gone())


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
@pytest.mark.parametrize("n", [6, 60])
def test_an_executor_that_is_shut_down_meanwhile_stops_the_run_with_a_message(pool, n):
    class Closing(pool):
        sent = 0

        def submit(self, *arguments):
            if not self.sent:
                super().submit(time.sleep, 0.2)  # So that the games are still waiting.
            future, self.sent = super().submit(*arguments), self.sent + 1
            if self.sent == 6:
                self.shutdown(cancel_futures=True)
            return future

    with pytest.raises(SimulationError, match=r"cancelled|after shutdown"):
        simulate(RAID, n, executor=Closing(1), jobs=2)


def test_a_game_that_somebody_cancels_stops_the_run_with_a_message():
    class Dropping(Executor):
        def submit(self, *arguments):
            future = Future()
            future.cancel()
            return future

    with pytest.raises(SimulationError, match="cancelled"):
        simulate(RAID, 4, executor=Dropping())


def test_the_collector_is_tuned_in_our_own_workers_and_commands_only():
    usual, measures = gc.get_threshold(), {"pace": simulated.pace}
    with ThreadPoolExecutor(1) as threads:
        for where in ({"jobs": 1}, {"executor": threads}):
            assert simulate(RAID, 2, measures=measures, **where).means["pace"].value == usual[0]
    assert simulate(RAID, 2, measures=measures, jobs=2).means["pace"].value == 50_000
    found = simulated.answer(f"simulate toy raid -n 1 --measure {simulated.AIDS}:pace")
    assert found["means"]["pace"]["value"] == 50_000
    assert gc.get_threshold() == usual


@pytest.fixture
def heeding_ctrl_c():
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.usefixtures("heeding_ctrl_c")
@pytest.mark.parametrize("instant", [False, True])
def test_ctrl_c_as_a_row_is_written_loses_no_finished_game(instant, monkeypatch):
    played, add = [], RowFile.add

    class Instant(Executor):
        def submit(self, function, *arguments):
            future = Future()
            future.set_result(function(*arguments))
            played.extend(future.result().games)
            return future

    def add_and_press(file, new_rows):
        add(file, new_rows)
        if new_rows[0]["index"] == 4:  # The first that shares a batch.
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(RowFile, "add", add_and_press)
    where = {"executor": Instant()} if instant else {"measures": {"seen": played.append}}
    run = Run([RAID], 200, bots=Idle, jobs=1, out="r.jsonl", **where)
    with pytest.raises(KeyboardInterrupt):
        run.play()
    assert 5 <= len(played) == len(rows("r.jsonl")) == run.tally.summary().games < 200


def test_a_run_may_be_started_from_any_thread():
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(simulate, RAID, 2, jobs=1).result().games == 2


@pytest.mark.parametrize("threaded", [False, True])
def test_memory_stays_flat(threaded):
    start, held, games = GAME.start("raid", {"open": True}), [], iter(range(1000))

    class Gauge(ThreadPoolExecutor):
        def submit(self, *arguments):
            super().submit(int).result()  # The worker is idle, and holds no game in progress.
            weigh(len(arguments[-1]))
            return super().submit(*arguments)

    def weigh(count):
        if {next(games) for _ in range(count)} & {199, 599, 999}:
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    tracemalloc.start()
    try:
        with Gauge(1) as gauge:
            where = {"executor": gauge} if threaded else {"measures": {"w": lambda _: weigh(1)}}
            simulate(start, 1000, bots=Idle, jobs=1, out="rows.csv", **where)
    finally:
        tracemalloc.stop()
    # A row weighs about 500 bytes, so keeping 400 more would show, and in both stretches. A
    # table of the interpreter's that is enlarged once shows in only one.
    assert min(held[1] - held[0], held[2] - held[1]) < 100_000


@pytest.mark.parametrize("file", ["rows.csv", "rows.jsonl"])
@pytest.mark.parametrize("lines", [0, 1, 4, 5])
def test_a_file_cut_anywhere_is_completed(file, lines):
    def run(**more):
        wet = GAME.start("raid", {"open": True})
        return compare(RAID, wet, 4, measures={"left": survivors}, jobs=1, out=file, **more)

    whole, written = run(), Path(file).read_bytes()
    Path(file).write_bytes(written[: sum(map(len, written.splitlines(True)[:lines])) + 20])
    assert run(resume=True) == whole
    assert Path(file).read_bytes() == written


@pytest.mark.parametrize(
    ("bot", "stored"),
    [
        ("random", "hexwar.analysis.bots:RandomBot"),
        ("greedy", "hexwar.analysis.greedy.bot:GreedyBot"),
    ],
)
def test_a_fingerprint_calls_the_bundled_bots_what_stored_rows_do(bot, stored):
    (setup,) = Plan.of([RAID], bot, {}, 0).setups
    assert setup.described()[-1] == {"blue": stored, "red": stored}


def test_resuming_plays_only_what_is_missing_and_may_go_further():
    played = []

    def run(n, file):
        measures = {"seen": lambda match: played.append(match.seed)}
        return simulate(RAID, n, measures=measures, jobs=1, out=file, resume=True)

    whole, seeds = run(6, "whole.jsonl"), played.copy()
    lines = Path("whole.jsonl").read_text().splitlines(True)
    Path("gaps.jsonl").write_text(lines[0] + lines[2] + lines[3])
    played.clear()
    assert run(6, "gaps.jsonl") == whole
    assert played == [seeds[1], seeds[4], seeds[5]]
    assert Path("gaps.jsonl").read_text() == "".join(lines)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"resume": False}, "exists"),
        ({"seed": 1}, "not from a run"),
        ({"bots": Idle}, "not from a run"),
        ({"measures": {"left": survivors}}, "not from a run"),
        ({"start": GAME.start("raid", {"weather": "wet"})}, "not from a run"),
        ({"start": all_de(GAME).start("raid")}, "not from a run"),
        ({"n": 2}, "line 4: it holds game 2"),
    ],
)
def test_another_runs_file_is_left_alone(change, cause):
    settings = {"start": RAID, "n": 3, "out": "rows.csv", "resume": True, "jobs": 1}
    simulate(**settings)
    written = Path("rows.csv").read_bytes()
    with pytest.raises(SimulationError, match=cause):
        simulate(**settings | change)
    assert Path("rows.csv").read_bytes() == written


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "my notes",
        lambda text: text + text.splitlines(True)[-1],
        lambda text: text.replace(",\n", "\n", 1),
        lambda text: text.replace(",0,", ",none,", 1),
    ],
)
def test_a_damaged_file_is_left_alone(damage):
    simulate(RAID, 2, out="rows.csv", jobs=1)
    Path("rows.csv").write_text(damaged := damage(Path("rows.csv").read_text()))
    with pytest.raises(SimulationError, match=r"cannot resume rows\.csv, line"):
        simulate(RAID, 3, out="rows.csv", resume=True, jobs=1)
    assert Path("rows.csv").read_text() == damaged


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n": 0}, "n must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"measures": {"winner": survivors}}, "cannot be called 'winner'"),
        ({"measures": {"left": 3}}, "not a function"),
        ({"measures": {"held": lambda match, lock=Lock(): 0}, "jobs": 2}, "cannot be sent"),  # noqa: B008
    ],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(UsageError, match=cause):
        simulate(RAID, **{"n": 2} | settings)


def test_a_seed_may_be_numpys():
    assert simulate(RAID, 1, seed=np.int64(5), out="r.csv") == simulate(RAID, 1, seed=5)


def test_a_game_is_not_a_state():
    with pytest.raises(TypeError, match=r"game\.start"):
        simulate(GAME, 2)


def test_measures_need_names():
    with pytest.raises(TypeError, match="each column's name"):
        simulate(RAID, 2, measures=[survivors])


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_measure_of_a_state_is_taken_of_the_last_one(jobs):
    found = simulate(RAID, 20, measures={"mine": steps_lost(RAID, "red")}, jobs=jobs)
    assert found.means["mine"] == found.means["lost_red"]
    assert found.means["mine"].value > 0
