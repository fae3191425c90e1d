"""What a program may expect of a library that it imports."""

import ast
import copy
import gc
import os
import pickle
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import hexwar
from hexwar import CHANCE, GreedyBot, Match, RandomBot, Record, RecordError, analysis
from hexwar.combat import Ratio
from hexwar.engine.game import instance
from hexwar.testing import play
from tests.core.toy import Toy

TOY = Toy()
SOURCE = Path(hexwar.__file__).parent


def toy(phase, **keywords):
    units = {"tank": "0302", "foot": "0302", "scout": "0101", "guard": "0303"}
    return Match(TOY.position(phase=phase, units=units), 0, **keywords)


@pytest.mark.parametrize("name", hexwar.games())
def test_a_game_with_real_dice_still_waits_for_its_die_when_reopened(name, tmp_path):
    game, bot = hexwar.load(name), RandomBot(1)
    match = Match(game.start(game.scenarios[0]), auto_roll=False)
    while (seat := match.state.player) != CHANCE:
        match.apply(bot.choose(match.state.view(seat)))
    match.save(tmp_path / "game.jsonl")
    Match.open(tmp_path / "game.jsonl").save(tmp_path / "again.jsonl")
    assert Match.open(tmp_path / "again.jsonl").state == match.state
    assert Match.open(tmp_path / "again.jsonl", auto_roll=True).state.player != CHANCE


def test_it_waits_for_later_dice_too():
    match = Match.open(toy("blue combat", auto_roll=False).record(), TOY)
    match.attack("0303", "tank")
    assert match.state.player == CHANCE


def test_a_simulated_games_record_rolls_its_own_dice(tmp_path):
    class Crashes:
        def choose(self, view):
            raise ZeroDivisionError

    summary = hexwar.simulate(TOY.start("raid"), 1, bots=Crashes, jobs=1, out=tmp_path / "rows.csv")
    assert Record.open(summary.crashes[0].record).auto_roll


@pytest.mark.parametrize("between", [", ", ";", "\n", ",\r\n"])
def test_a_script_may_be_one_string(between):
    match = toy("blue movement")
    match.script(f"select scout{between}move 0301{between}")
    assert match.state.unit("scout").hex == "0301"
    assert play(toy("blue movement").state, "select scout, move 0301") == match.state


@pytest.mark.parametrize("kind", [np.int64, np.uint8, np.int32])
def test_a_numpy_integer_is_a_seed(kind, tmp_path):
    def game(seed):
        match = Match(TOY.start("raid"), seed)
        match.play([RandomBot(seed), GreedyBot(seed)])
        return match

    game(kind(7)).save(tmp_path / "game.jsonl")
    assert Record.open(tmp_path / "game.jsonl") == game(7).record()
    for seed, name in ((kind(7), "numpy.csv"), (7, "plain.csv")):
        hexwar.simulate(TOY.start("raid"), 2, seed=seed, jobs=1, out=tmp_path / name)
    assert (tmp_path / "numpy.csv").read_text() == (tmp_path / "plain.csv").read_text()
    fight = toy("blue combat", auto_roll=False)
    fight.attack("0303", "tank")
    one, other = (analysis.outcomes(fight.state, limit=3, samples=9, seed=s) for s in (kind(7), 7))
    assert one.mean(lambda s: len(s.units.on_map())) == other.mean(lambda s: len(s.units.on_map()))


@pytest.mark.parametrize("seed", ["7", 7.5, True, [7], 10**5000], ids=lambda s: type(s).__name__)
def test_a_bad_seed_is_refused_at_once(seed):
    with pytest.raises(hexwar.HexwarError, match="a seed "):
        Match(TOY.start("raid"), seed)
    with pytest.raises(hexwar.HexwarError, match="a seed "):
        hexwar.simulate(TOY.start("raid"), 1, seed=seed, jobs=1)


@pytest.mark.parametrize("exists", [True, False])
@pytest.mark.parametrize("kind", [Record, hexwar.Position])
def test_saving_through_links_updates_their_target(kind, exists, tmp_path):
    record = toy("blue movement").record()
    saved = record if kind is Record else record.positions[0]
    (target := tmp_path / "kept" / "target").parent.mkdir()
    if exists:
        target.write_text("old")
    (tmp_path / "first").symlink_to("kept/target")
    (tmp_path / "second").symlink_to("first")
    saved.save(tmp_path / "second")
    assert kind.open(target) == saved
    assert (tmp_path / "second").is_symlink()


def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(RecordError, match="cannot write"):
        toy("blue movement").save(tmp_path / "loop")


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        text = pool.submit(pipe.read_text)
        toy("blue movement").save(pipe)
    assert text.result().startswith('{"record": "hexwar"')
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
def test_a_copy_of_a_match_plays_on_alone_and_meets_the_same_dice(copied):
    match = toy("blue combat")
    twin = copied(match)
    twin.attack("0303", "tank")
    twin.delegate("red", lambda view: 1 / 0)
    assert not match.history
    match.attack("0303", "tank")
    assert match.record() == twin.record()


@pytest.mark.parametrize(
    ("mistake", "was"),
    [
        (lambda: TOY.start("raid").apply(7), TypeError),
        (lambda: TOY.start("raid").replace(tern=2), TypeError),
        (lambda: hexwar.render.svg("raid"), TypeError),
        (lambda: hexwar.simulate("raid", 1), TypeError),
        (lambda: TOY.variant(""), ValueError),
        (lambda: Ratio.parse("three"), ValueError),
        (lambda: toy("blue movement").play([]), ValueError),
    ],
)
def test_an_error_is_hexwars_and_also_pythons(mistake, was):
    with pytest.raises(hexwar.HexwarError) as error:
        mistake()
    assert isinstance(error.value, was)


def test_the_core_raises_no_bare_value_or_type_error():
    # A reader of files catches these, and raises its own error with the file and the row.
    readers = ("packs/", "series/classic/", "cli/", "web/", "engine/plain.py", "simulation/rows.py")
    names = (file.relative_to(SOURCE).as_posix() for file in SOURCE.rglob("*.py"))
    assert not [
        f"{name}:{node.lineno}"
        for name in names
        if not name.startswith(readers)
        for node in ast.walk(ast.parse((SOURCE / name).read_text("utf-8")))
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call)
        if ast.unparse(node.exc.func) in ("ValueError", "TypeError", "RuntimeError")
    ]


@pytest.mark.parametrize("name", hexwar.games())
def test_threads_play_their_own_matches_of_one_game(name):
    def played(game, seed):
        match, bot = Match(game.start(game.scenarios[0]), seed), RandomBot(seed)
        for _ in range(15):
            match.apply(bot.choose(match.state.view(match.state.player)))
        return match.record()

    loaded, usual = hexwar.load(name), sys.getswitchinterval()
    fresh = type(loaded)()  # Nothing of it is cached yet.
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(2) as pool:
            together = list(pool.map(played, [fresh] * 2, [0, 1]))
    finally:
        sys.setswitchinterval(usual)
    assert together == [played(loaded, seed) for seed in (0, 1)]


def test_the_maps_of_old_packs_are_freed(tmp_path):
    units, boards = (Path(__file__).parents[1] / "core/toy/data/units.csv").read_text(), []
    for number in range(80):
        spare = f"spare{number},{units.splitlines()[1].partition(',')[2]}"
        (tmp_path / "units.csv").write_text(f"{units}{spare}\n")
        game = instance(Toy, Toy.bundled_pack().overridden_by(tmp_path))
        game.position(units={"tank": "0302"}).reach("tank")
        boards.append(weakref.ref(game.board))
    gc.collect()
    assert not any(board() for board in boards[:40])


def test_a_start_follows_an_edited_scenario_and_belongs_to_its_own_variant():
    game = type(hexwar.load("salerno"))()
    assert game.start("tournament").unit("GE-I79").hex != "2816"
    variant = game.variant("house")
    assert variant.start("tournament").game is variant
    game.scenario("tournament").position.units["GE-I79"] = "2816"
    assert game.start("tournament").unit("GE-I79").hex == "2816"
