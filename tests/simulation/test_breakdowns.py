"""Measures that give a mapping, those by hex that are built in, and the records of a run."""

from pathlib import Path

import pytest

import hexwar
from hexwar import Match, compare, simulate
from hexwar.errors import SimulationError, UsageError
from hexwar.render import overlays, svg
from tests.simulation import simulated
from tests.simulation.simulated import Cheat, Idle, Scored, Striker, all_de, answer, rows

GAME = Scored()
RAID = GAME.start("raid", {"open": True})
DEADLY = all_de(GAME).start("raid", {"open": True})


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


def alive(match):
    return dict.fromkeys(match.state.units.on_map(), 1)


def means(found, name):
    return {key: (mean.value, mean.n) for key, mean in found.breakdowns[name].items()}


def test_a_key_that_a_game_leaves_out_counts_as_zero_and_none_as_no_figure():
    given = iter([{1: 6, "a": 3, "b": None}, {"a": None, 2: 3}, None, {"a": 6}])
    found = simulate(RAID, 4, measures={"m": lambda _: next(given)}, jobs=1)
    assert means(found, "m") == {1: (2, 3), 2: (1, 3), "a": (4.5, 2), "b": (0, 2)}
    assert "m" not in found.means
    assert "m, highest of 4: a 4.50, 1 2.00, 2 1.00, b 0.00" in str(found)


def test_a_comparison_gives_the_difference_for_each_key():
    # The foot destroys the guard under the deadly table, and never under the usual one at 1:1.
    found = compare(RAID, DEADLY, 3, bots=[Striker, Idle], measures={"alive": alive}, jobs=1)
    assert means(found, "alive")["guard"] == (-1, 3)
    assert means(found, "alive")["tank"] == (0, 3)
    assert "guard" not in found.variant.breakdowns["alive"]


def test_a_key_of_another_kind_is_named():
    found = simulate(RAID, 1, measures={"m": lambda _: {(1, 2): 3}})
    assert "as a key, not (1, 2)" in found.crashes[0].error


@pytest.mark.parametrize("file", ["rows.csv", "rows.jsonl"])
def test_mappings_keep_their_keys_when_a_run_is_resumed(file):
    measures = {"m": lambda match: {2: match.seed % 3, "2": 0.5, 'a,"b"\n': None}}
    simulate(RAID, 3, measures=measures, jobs=1, out=file)
    resumed = simulate(RAID, 5, measures=measures, jobs=1, out=file, resume=True)
    assert resumed == simulate(RAID, 5, measures=measures, jobs=1)


@pytest.mark.parametrize("damaged", ["[[1]]", '[[1, "x"]]', "[[null, 1]]", "[1]"])
def test_a_damaged_mapping_is_refused(damaged):
    settings = {"measures": {"m": lambda _: {1: 2}}, "out": "r.jsonl", "jobs": 1}
    simulate(RAID, 1, **settings)
    Path("r.jsonl").write_text(Path("r.jsonl").read_text().replace("[[1, 2]]", damaged))
    with pytest.raises(SimulationError, match="line 1: the row is damaged"):
        simulate(RAID, 2, resume=True, **settings)


def test_fights_losses_and_control_are_counted_where_they_happen():
    class Raider(Idle):
        def choose(self, view):
            wanted = [a for a in view.actions() if a.verb in ("attack", "select", "done")]
            return wanted[0] if wanted and view.phase == "allied combat" else super().choose(view)

    salerno = hexwar.load("salerno")
    table = salerno.tables[0]
    for row in table.chart.rows:
        for column in table.chart.columns:
            table = table.with_cell(row, column, "A1")
    game = salerno.variant("repulsed", tables=salerno.tables.replacing(table.name, table))
    start = game.position(
        scenario="avalanche",
        turn=salerno.scenario("avalanche").last_turn,
        phase="allied combat",
        units={"US-141": "2607", "GE-III1FJ": "2707"},
    )
    found = simulate(start, 2, bots=[Raider, Idle], by_hex=True, jobs=1)
    assert means(found, "fights") == {"2707": (1, 2)}
    assert means(found, "losses") == means(found, "losses_allied") == {"2607": (1, 2)}
    assert means(found, "losses_german") == {}
    assert means(found, "control_german")["2707"] == (1, 2)
    assert "2707" not in found.breakdowns["control_allied"]
    assert 'data-label="2707"' in svg(start, overlays=[overlays.heat(found.breakdowns["fights"])])


def test_a_measure_cannot_take_a_built_in_name():
    with pytest.raises(UsageError, match="cannot be called 'fights'"):
        simulate(RAID, 1, by_hex=True, measures={"fights": alive})


def test_the_command_draws_the_heat_maps():
    found = answer("simulate sicily gela -n 2 --jobs 1 --heat maps")
    picture = Path("maps/control_axis.svg").read_text(encoding="utf-8")
    assert found["breakdowns"]["control_axis"]
    assert all(f'data-label="{hex}"' in picture for hex in found["breakdowns"]["control_axis"])


@pytest.mark.parametrize("matched", [False, True])
def test_records_keep_every_game(matched):
    compare(RAID, RAID, 3, records="kept/games", out="r.jsonl", jobs=2, matched_dice=matched)
    assert len(rows("r.jsonl")) == 6
    for row in rows("r.jsonl"):
        match = Match.open(f"kept/games/{row['variant']}-{row['index']}.jsonl", GAME)
        assert (match.seed, match.state.result.winner) == (row["seed"], row["winner"])
        assert len(match.history) == row["actions"]
        assert match.auto_roll


def test_records_hold_the_games_that_crash_too():
    assert simulate(RAID, 6, bots=Cheat, records="kept", jobs=1).crashed
    assert len(list(Path("kept").iterdir())) == 6


def test_another_runs_records_are_left_alone():
    answer("simulate toy raid -n 1 --records kept --out r.csv")
    first = Path("kept/game-0.jsonl").read_bytes()
    with pytest.raises(SimulationError, match="kept holds the records of a run"):
        simulate(RAID, 1, seed=1, records="kept")
    with pytest.raises(SimulationError, match=r"cannot keep records in r\.csv"):
        simulate(RAID, 1, records="r.csv")
    answer("simulate toy raid -n 2 --records kept --out r.csv --resume --jobs 1")
    assert Path("kept/game-0.jsonl").read_bytes() == first
    assert Path("kept/game-1.jsonl").exists()
