"""The bundled charts and counters, and whole games on them."""

import pytest

import hexwar
from tests.kasserine.positions import GAME, targets

PRINTED_COUNTERS = {
    "BR-C-1721L": "3-3-7",
    "BR-10RB": "3-4-7",
    "BR-6A-HQ": "0-1-8",
    "BR-25LEI": "4-5-5",
    "BR-C-2LOTH": "3-3-5",
    "GE-7-7": "3-3-7",
    "GE-1-K10": "2-2-9",
    "GE-2-K10": "2-2-9",
    "GE-1-90": "0-1-8",
    "GE-7PZ-HQ": "0-1-8",
    "GE-86PG-HQ": "0-1-8",
    "GE-58-7": "6-4-7",
    "GE-34-K10": "5-3-8",
    "GE-56-69": "4-3-8",
    "GE-78-69": "5-3-8",
    "GE-II-86": "6-6-8",
    "GE-1-90PJ": "2-3-7",
    "GE-19-90": "2-1-7",
    "GE-11-90": "2-1-8",
    "GE-12-90": "2-1-8",
}


def test_the_counters_of_the_example_have_its_figures():
    marked = {
        c.id: f"{c.attack}-{c.defense}-{c.move}"
        for c in GAME.counters.values()
        if "attack" in c.printed
    }
    assert marked == PRINTED_COUNTERS
    guns = [(c.barrage, c.fpf, c.range) for c in GAME.counters.values() if "range" in c.printed]
    assert guns == 3 * [(2, 2, 3)]
    assert [c.cas for c in GAME.counters.values() if "cas" in c.printed] == [2, 2, 1, 2, 2, 2, 2]


def test_three_cells_of_the_assault_table_are_printed():
    chart = GAME.tables["assault"].chart
    printed = {cell: chart[cell] for cell, source in chart.sources.items() if source == "printed"}
    assert printed == {("2", "1:1"): "A1/D1R", ("2", "3:2"): "DR", ("4", "3:1"): "A1/D2R"}
    assert GAME.tables["mobile"].quote(3, 1).provenance == "reconstructed"


def losses(code, letter):
    part = next((part[1] for part in code.split("/") if part[0] == letter), "R")
    return {"R": 0, "1": 1, "2": 2, "E": 4}[part]


@pytest.mark.parametrize("table", ["assault", "mobile"])
@pytest.mark.parametrize("drm", range(-3, 4))
def test_better_odds_never_hurt_the_attacker(table, drm):
    crt = GAME.tables[table]
    quotes = [crt.quote(*ratio, drm=drm).outcomes for ratio in crt.ladder.ratios]
    attacker, defender = (
        [sum(losses(code, letter) * chance for code, chance in quote.items()) for quote in quotes]
        for letter in "AD"
    )
    assert attacker == sorted(attacker, reverse=True)
    assert defender == sorted(defender)


def test_an_owners_cell_takes_the_place_of_ours(tmp_path):
    (tmp_path / "mobile.csv").write_text(GAME.pack.text("mobile.csv").replace("AR", "a1r"))
    game = hexwar.load("kasserine", pack=tmp_path)
    assert "AR" not in game.tables["mobile"].quote(1, 1).outcomes
    assert game.tables["mobile"].chart.sources["5", "1:1"] == "user"


def test_the_pack_says_which_groups_come_one_unit_a_turn(tmp_path):
    (tmp_path / "groups.csv").write_text(GAME.pack.text("groups.csv").replace("xix-", "corps-"))
    game = hexwar.load("kasserine", pack=tmp_path)
    due = {"at": "due", "arrives": 2, "entry": "maktar"}
    units = {"FR-U7": due | {"group": "corps-reserve"}, "FR-U8": due | {"group": "xix-reserve"}}
    state = game.position(scenario="campaign", turn=2, phase="reinforcement", units=units)
    assert [unit.box for unit in state.units] == ["due", "maktar"]
    assert targets(state, "select") == {"FR-U7"}


def test_the_pack_says_which_place_every_plan_needs(tmp_path):
    (tmp_path / "key_places.csv").write_text("hex,worth\n2123,5\n")
    game = hexwar.load("kasserine", pack=tmp_path)
    state = game.position(scenario="campaign", turn=12, phase="weather", markers={"plan": "rommel"})
    worth = state.objectives("axis")
    assert (worth["2123"], worth["3119"]) == (5, 1)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("assault.csv", "A1/D1R", "A1/X", "expected a result"),
        ("movement.csv", "rough,2", "rough,-2", "expected a cost"),
        ("units.csv", "US-G-1A,allied", "US-G-1A,axis", "cannot be on the axis side"),
        ("entries.csv", "south_entry", "nowhere", "unknown tag"),
        ("groups.csv", "fondouk_assembly", "nowhere", "nowhere"),
        ("groups.csv", "garrison", "garnison", "garnison"),
        ("key_places.csv", "3119", "pass", "pass"),
        ("untried.csv", ",2,3", ",-2,3", "expected 0 to"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, file, old, new, complaint):
    (tmp_path / file).write_text(GAME.pack.text(file).replace(old, new, 1))
    with pytest.raises(hexwar.PackError, match=f"{file}.*{complaint}"):
        hexwar.load("kasserine", pack=tmp_path)


@pytest.mark.parametrize(
    ("scenario", "seed"), [("faid-pass", 0), ("faid-pass", 1), ("axis-decide", 2)]
)
def test_a_random_game_reaches_a_result(scenario, seed):
    options = {option.name: seed == 1 for option in GAME.options}
    match = hexwar.Match(GAME.start(scenario, options), seed=seed)
    assert match.play([hexwar.RandomBot(f"{seed} {seat}") for seat in GAME.sides]).winner
