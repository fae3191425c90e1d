"""Many variants on the same seeds, the ready-made families, and `hexwar sweep`."""

from pathlib import Path

import pytest
from attrs import evolve

import hexwar
from hexwar import Match, Provenance, compare, simulate, sweep
from hexwar.errors import UnknownName, UsageError
from hexwar.packs.findings import Findings
from hexwar.simulation import Estimate, handicaps, perturbations
from tests.simulation import simulated
from tests.simulation.simulated import AIDS, Idle, Scored, all_de, answer, command, rows

GAME = Scored()
RAID = GAME.start("raid")
OPEN = GAME.start("raid", {"open": True})


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    simulated.install(tmp_path, monkeypatch)


def test_each_variant_plays_the_games_that_it_would_alone():
    deadly = all_de(GAME).start("raid")
    found = sweep({"usual": RAID, 2: OPEN, "deadly": deadly}, 8, jobs=2, records="kept")
    assert found.summaries[2] == simulate(OPEN, 8, jobs=1)
    assert found.comparisons["deadly"] == compare(RAID, deadly, 8, jobs=1)
    assert list(found.comparisons) == [2, "deadly"]
    assert hexwar.Record.open("kept/variant3-7.jsonl").variant == "deadly"


@pytest.mark.parametrize("file", ["rows.csv", "rows.jsonl"])
def test_a_sweep_is_resumed(file):
    variants = {-1: RAID, "=1+1": OPEN, "a, b": RAID}
    whole, written = sweep(variants, 3, jobs=1, out=file), Path(file).read_bytes()
    Path(file).write_bytes(b"".join(written.splitlines(True)[:5]))
    assert sweep(variants, 3, jobs=1, out=file, resume=True) == whole
    assert Path(file).read_bytes() == written
    assert "jsonl" in file or (b",'=1+1," in written and b",-1," in written)
    with pytest.raises(hexwar.SimulationError, match="another variant's"):
        sweep(dict(zip("xyz", variants.values(), strict=True)), 3, out=file, resume=True)


@pytest.mark.parametrize(
    ("variants", "cause"),
    [
        ({}, "at least one"),
        ({1: RAID, "1": RAID}, "the same label"),
        ({"": RAID}, "label is a name"),
        ({float("nan"): RAID}, "label is a name"),
        ({"a": GAME}, "expected a state"),
        ([RAID], "maps each"),
    ],
)
def test_bad_variants_are_named(variants, cause):
    with pytest.raises(hexwar.HexwarError, match=cause):
        sweep(variants, 1)


def with_balances(balances):
    found = sweep(dict.fromkeys(balances, OPEN), 1, bots=Idle)
    return evolve(
        found, balances={k: Estimate(v, v - 0.1, v + 0.1, 9) for k, v in balances.items()}
    )


@pytest.mark.parametrize(
    ("balances", "even"),
    [
        # The curve gains 0.2 a point, so 0.1 either way is half a point.
        ({0: 0.2, 2: 0.6, 3: 0.8}, (1.5, 1, 2, 9)),
        ({3: 0.2, 1: 0.6, 0: 0.8}, (1.5, 1, 2, 9)),
        ({0: 0.2, 1: 0.55}, (6 / 7, None, None, 9)),
        ({0: 0.1, 1: 0.5, 2: 0.5, 3: 0.9}, (1.5, 0.75, 2.25, 9)),
    ],
)
def test_the_even_value_is_where_the_curve_crosses_a_half(balances, even):
    assert with_balances(balances).even() == pytest.approx(even)


def test_a_curve_that_never_crosses_has_no_even_value():
    assert with_balances({0: 0.2, 1: 0.45}).even() is None


def test_a_draw_counts_as_half_a_win():
    campaign = GAME.start("campaign", {"open": True})  # Nobody stands in the town.
    assert sweep({0: campaign}, 2, bots=Idle, jobs=1).balances[0].value == 0.5


def test_only_numbers_and_two_seats_can_be_evened():
    with pytest.raises(UsageError, match="with numbers"):
        sweep({"a": OPEN}, 1).even()
    with pytest.raises(UsageError, match="two seats"):
        sweep({0: GAME.start("raid", {"three": True})}, 1).even()


def test_the_spread_predicts_one_more_variant():
    found = sweep(dict.fromkeys(range(6), OPEN), 1, bots=Idle)
    for comparison, rate in zip(
        found.comparisons.values(), (0.4, 0.45, 0.5, 0.55, 0.6), strict=True
    ):
        comparison.variant.win_rates["blue"] = Estimate(rate, 0, 1, 96)
    # 2.7764² x 0.00625 x 1.2 between the variants, and 1.96² x 0.25 / 100 from the games.
    assert found.spread("blue") == pytest.approx((0.5, 0.2404, 0.7596, 5), abs=1e-4)
    with pytest.raises(UnknownName):
        found.spread("green")


def test_shifts_count_in_one_sides_attacks():
    family = handicaps(OPEN, "blue", shifts=[2, 0])
    assert list(family) == [0, 2]
    assert [str(state.odds("0303", ["foot"]).ratio) for state in family.values()] == ["1:1", "3:1"]
    assert str(family[2].odds("0302", ["guard"]).ratio) == "1:1"


def test_a_family_begins_at_the_start_of_any_turn():
    match = Match(OPEN, 1)
    match.move("tank", "0102")
    with pytest.raises(UsageError, match="start of a scenario, a turn or a position"):
        perturbations(match.state, 1)
    while match.state.turn == 1:
        match.apply("end")
    assert handicaps(match.state, "red", shifts=[1])[1].units == match.state.units


@pytest.mark.parametrize(
    ("name", "scenario", "side", "points"),
    [
        ("sicily", "gela", "allied", 20),
        ("salerno", "avalanche", "allied", 30),
        ("june6", "first-week", "allied", 300),
        ("noretreat", "gothic-line", "allied", 30),
        ("kasserine", "faid-pass", "axis", 4),
    ],
)
def test_points_decide_the_game(name, scenario, side, points):
    game = hexwar.load(name)
    rules = game.scenario(scenario)
    held = {"markers": rules.position.markers}
    if name == "kasserine":  # Its goal also names one place, for which no points make up.
        held = {"markers": {"control": {"5324": "axis"}}, "units": {}}
    last = game.sequence[len(game.sequence) - 1].name
    position = evolve(rules.position, turn=rules.last_turn, phase=last, **held)
    family = handicaps(game.position(position), side, points=[-points, points])
    ends = {n: Match(state, 1) for n, state in family.items()}
    won = [match.play([Idle(), Idle()]).winner == side for match in ends.values()]
    assert won == [False, True]
    enemys = handicaps(game.start(scenario), game.start(scenario).enemy(side), points=[0, 2])
    assert enemys[2].score()[side] == enemys[0].score()[side] - 2


@pytest.mark.parametrize(
    ("side", "sizes", "cause"),
    [
        ("blue", {}, "either in shifts or in points"),
        ("blue", {"shifts": [1], "points": [1]}, "either in shifts or in points"),
        ("blue", {"shifts": 2}, "whole numbers"),
        ("blue", {"shifts": [0.5]}, "whole numbers"),
        ("blue", {"points": [1]}, "keeps no victory points that a handicap can change"),
        ("bleu", {"shifts": [1]}, "blue"),
    ],
)
def test_a_bad_handicap_is_named(side, sizes, cause):
    with pytest.raises(hexwar.HexwarError, match=cause):
        handicaps(RAID, side, **sizes)


def test_a_reconstructed_cell_takes_the_next_rolls_result():
    guesses = perturbations(RAID, 12, share=1, files=["crt.csv"])
    assert guesses.pop("as it is") is RAID
    charts = [state.game.tables[0].chart for state in guesses.values()]
    seen = {cell: {chart[cell] for chart in charts} for cell in charts[0].cells}
    assert {cell: texts for cell, texts in seen.items() if len(texts) > 1} == {
        ("2", "1:1"): {"AE", "NE"},
        ("3", "1:1"): {"AE", "NE"},
        ("4", "1:1"): {"NE", "DR"},
        ("5", "1:1"): {"NE", "DR"},
        ("2", "3:1"): {"NE", "DR"},
        ("4", "3:1"): {"DR", "DE"},
        ("5", "3:1"): {"DR", "DE"},
    }


def test_a_users_own_figures_and_house_rules_stay():
    text = GAME.pack.text("crt.csv").replace("4,NE,DR,DR", "4,DE,DR,DR")
    own = Scored(GAME.pack.with_files({"crt.csv": text}))
    start = own.variant("lucky", modifiers=own.modifiers.adding(simulated.luck)).start("raid")
    first, *guesses = perturbations(start, 4, share=1).values()
    assert [guess.game.pack == first.game.pack for guess in guesses] == [False] * 4
    for state in (first, *guesses):
        assert state.game.tables[0].chart[4, "1:1"] == "DE"
        assert "luck" in state.game.modifiers.names


@pytest.mark.parametrize("name", ["june6", "kasserine", "noretreat", "salerno", "sicily"])
def test_no_printed_figure_is_perturbed(name):
    game = hexwar.load(name)
    guess = perturbations(game.start(game.scenarios[0]), 1, share=1)["guess 1"].game
    assert {game.provenance[file] for file in guess.pack.overrides} == {Provenance.RECONSTRUCTED}
    checked = type(game)(evolve(guess.pack, findings=Findings(thorough=True))).pack.findings
    assert [fault for fault in checked.warnings if "printed" in fault.problem] == []
    assert guess.board.land == game.board.land
    for id, counter in game.counters.items():
        for rating in ("attack", "defense", "strength", "move"):
            was, now = (getattr(each, rating, 0) or 0 for each in (counter, guess.counters[id]))
            assert abs(now - was) <= 1
            assert bool(now) == bool(was)


def test_a_guess_that_the_game_refuses_is_taken_back_in_part():
    class Strict(Scored):
        def read_tables(self):
            if (tables := super().read_tables())[0].chart[3, "1:1"] != "NE":
                raise hexwar.PackError(hexwar.errors.Fault("crt.csv", "must be NE", 4))
            return tables

    guesses = perturbations(Strict().start("raid"), 8, share=1, files=["crt.csv"])
    assert {state.game.tables[0].chart[3, "1:1"] for state in guesses.values()} == {"NE"}
    assert len({state.game.pack for state in guesses.values()}) > 2


def test_the_same_seed_makes_the_same_guesses():
    one, two, other = (perturbations(RAID, 3, share=0.8, seed=seed) for seed in (1, 1, 2))
    assert one == two != other


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"count": 0}, "number of guesses"),
        ({"count": 1, "share": 25}, "share must be"),
        ({"count": 1, "files": ["units.csv"]}, "reconstructed figures"),
    ],
)
def test_a_bad_perturbation_is_named(settings, cause):
    with pytest.raises(hexwar.HexwarError, match=cause):
        perturbations(RAID, **settings)


def test_the_command_finds_the_even_handicap():
    # The Axis wins every game at -30, and the Allies at +30.
    line = "sweep sicily gela --points allied=-30,30 -n 4 --jobs 1"
    found = answer(line)
    assert [variant["wins"]["allied"] for variant in found["variants"]] == [0, 4]
    assert found["variants"][1]["difference"]["means"]["vp_allied"]["value"] == 60
    assert found["even"]["value"] == 0
    assert "Even at +0.0 (-28.8 to +28.8) points for allied." in command(line)[1]


def test_the_command_says_what_it_perturbed():
    found = answer("sweep toy raid --perturb 2 --share 1 --file crt.csv -n 2 --jobs 1")
    assert (found["perturbed"], found["not_perturbed"]) == (["crt.csv"], ["hexes.csv"])
    assert found["spread"]["blue"]["n"] == 2


@pytest.mark.parametrize(
    ("family", "labels"),
    [
        ("--shifts blue=-1..1,3", ["-1", "0", "1", "3"]),
        ("--each-option weather", ["dry", "wet"]),
        ("--each-option open", ["no", "yes"]),
        (f"--variants {AIDS}:twins", ["one", "two"]),
    ],
)
def test_the_command_plays_each_family(family, labels):
    assert command(f"sweep toy raid {family} -n 1 --out r.jsonl")[0] == 0
    assert [row["variant"] for row in rows("r.jsonl")] == labels


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "give one of"),
        ("--shifts blue=1 --perturb 1", "give one of"),
        ("--shifts 1..2", "SIDE=-1..2"),
        ("--shifts blue=0..999", "more than 100"),
        ("--shifts green=1", "green"),
        ("--shifts blue=1 --file crt.csv", "go with --perturb"),
        ("--shifts blue=1 --precision 5", "such as 0.05"),
        ("--variants builtins:repr", "must return a dict"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(flags, cause):
    code, out, err = command(f"sweep toy raid {flags}")
    assert (code, out) == (2, "")
    assert cause in err
