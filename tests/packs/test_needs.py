"""What the rules need of a pack is looked up when it is read."""

import pickle

import pytest

import hexwar
from hexwar import Match, PackError, Record
from hexwar.engine.audit import audit
from hexwar.engine.sequence import Phase
from hexwar.engine.trial import trial
from hexwar.errors import PluginError
from hexwar.packs.findings import Findings
from tests.classic.small import at, offered
from tests.core.toy import Toy
from tests.packs.owner import TOY, changed, loaded, saved, table, write

FAID, GOTHIC = "scenarios/faid-pass.toml", "scenarios/gothic-line.toml"


def edited(folder, name, file, *replacements):
    return write(folder, {file: changed(file, *replacements, game=loaded(name))})


def faults(name, folder, **options):
    return [str(fault) for fault in audit(type(loaded(name)), folder, **options).faults]


def row_of(name, file, part):
    text = loaded(name).pack.text(file)
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize("spelling", ["St-Lô", "ST LO"])
def test_a_town_is_the_same_objective_whatever_its_accents_and_capitals(tmp_path, spelling):
    game = hexwar.load("june6", edited(tmp_path, "june6", "hexes.csv", "St-Lo,", f"{spelling},"))
    for scenario in ("st-lo", "campaign"):
        ours, theirs = (each.start(scenario) for each in (loaded("june6"), game))
        assert theirs.objectives("allied") == ours.objectives("allied")
    assert {game.board[hex].name for hex in game.board.named("St-Lo")} == {spelling}


def test_a_scenario_may_spell_a_town_otherwise_than_the_map(tmp_path):
    file = "scenarios/standard.toml"
    text = 'excepted_towns = ["RAVÉNNA"]\nextends = "short"\n'
    game = hexwar.load("noretreat", write(tmp_path, {file.replace("standard", "mine"): text}))
    assert game.scenario("mine").excepted_towns == ("Ravenna",)


def test_a_last_column_may_be_headed_with_a_plus(tmp_path):
    edited(tmp_path, "salerno", "crt.csv", "7:1", "7:1+")
    game = hexwar.load("salerno", write(tmp_path, {"pack.toml": 'vouched = ["crt.csv"]'}))
    ours, theirs = (each.tables["crt"].quote(14, 2) for each in (loaded("salerno"), game))
    assert theirs.outcomes == ours.outcomes


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "told"),
    [
        ("kasserine", FAID, '"5324", "6326"', '"5324", "6362"', "unknown hex '6362'; did you"),
        ("kasserine", "entries.csv", "maizila,,6034\n", "", "lacks the box 'maizila'"),
        ("noretreat", GOTHIC, "last_turn = 22", "last_turn = 23", "has no turn 23"),
        ("noretreat", "figures.csv", "landing capacity,2", "landing capacity,0", "at least 1"),
        ("noretreat", "figures.csv", "retreat,2", "retreat,999", "at most 9 hexes"),
        ("salerno", "places.csv", "1,,,Maiori,", "1,,,,", "lacks the entry 'Maiori'"),
        ("salerno", "remnants.csv", "US,3", "US,-3", "expected 0 to 9,999, not -3"),
        ("june6", "hexes.csv", "Isigny,", "Isgny,", "the rules need; is 'Isgny' meant?"),
        ("sicily", "places.csv", "1205,2", "1206,2", "1206 is no port"),
        ("sicily", "scenarios/husky.toml", "US-47 = 6", "US-47 = 66", "unknown turn '66'"),
        ("sicily", "scenarios/gela.toml", "1823 = 1", "9923 = 1", "unknown hex '9923'"),
    ],
)
def test_the_one_fault_is_the_slip_with_its_file_and_row(tmp_path, name, file, old, new, told):
    [fault] = faults(name, edited(tmp_path, name, file, old, new))
    assert fault.startswith(f"{file}, row {row_of(name, file, old)}")
    assert told in fault
    with pytest.raises(PackError) as refusal:
        hexwar.load(name, tmp_path)
    assert told in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "told"),
    [
        ("salerno", "movement.csv", "marsh,", "mrsh,", "unknown row 'mrsh'; did you mean 'marsh'?"),
        ("salerno", "rally.csv", "\n4,", "\n,", "row 5, column roll: the row has no heading"),
        ("salerno", "rally.csv", "\n4,", "\n1,", "row 5, column roll: row '1' is repeated"),
        ("salerno", "rally.csv", "\n4,", "\n9,", "row '9' is not among 1, 2, 3, 4, 5, 6"),
        ("salerno", "weather.csv", ",sky,", ",sly,", "lacks sky; is 'sly' meant?"),
        ("salerno", "entry_areas.csv", "\nN2,", "\n,", "row 3, column area: is empty"),
        ("salerno", "entry_areas.csv", "\nE3,", "\nS2,", "row 9, column area: repeats row 5"),
        ("june6", "formations.csv", "77th Infantry Division,german", ",us", "GE-77 is not of"),
        (
            "june6",
            "scenarios/epsom-caen.toml",
            '12SS" = { at = "E2135',
            '12SS" = { at = "E2935',
            "row 108",
        ),
    ],
)
def test_the_first_fault_is_the_cause(tmp_path, name, file, old, new, told):
    first = faults(name, edited(tmp_path, name, file, old, new))[0]
    assert first.startswith(file)
    assert told in first


def test_a_track_covers_its_scenarios_turns(tmp_path):
    [fault] = faults("sicily", edited(tmp_path, "sicily", "turn_track.csv", "3,5,6,3,,6\n", ""))
    assert fault.startswith("turn_track.csv, row 4: lacks turn 3, which scenarios/")


def test_a_short_track_serves_the_scenarios_that_it_covers(tmp_path):
    rows = table(loaded("salerno").pack.text("turn_track.csv"))
    track = saved(row for row in rows if row[0] == "turn" or int(row[0]) <= 8)
    game = hexwar.load("salerno", write(tmp_path, {"turn_track.csv": track}))
    assert game.start("tournament").player
    with pytest.raises(PackError, match="lacks turn 9, which scenarios/campaign"):
        game.start("campaign")


def test_a_reinforcement_needs_a_way_in(tmp_path):
    edited(tmp_path, "kasserine", FAID, 'arrives = 3, entry = "gafsa-road" }', "arrives = 3 }")
    with pytest.raises(PackError, match="US-CCC-HQ waits off the map, and has no way in"):
        hexwar.load("kasserine", tmp_path)


def test_a_lost_unit_bars_only_the_scenarios_that_have_it(tmp_path):
    game = hexwar.load("sicily", edited(tmp_path, "sicily", "units.csv", "\nUS-47,", "\nUS-74,"))
    assert game.start("gela").player
    with pytest.raises(PackError, match=r"units.csv, row \d+: lacks the unit 'US-47'.*'US-74'"):
        game.start("husky")


def test_among_several_files_the_cause_is_blamed(tmp_path):
    edited(tmp_path, "salerno", "remnants.csv", "US,3", "US,4")
    edited(tmp_path, "salerno", "hexes.csv", "\n2607,", "\n9907,")
    assert {fault.partition(".csv")[0] for fault in faults("salerno", tmp_path)} == {"hexes"}


def test_an_objective_that_is_taken_away_draws_a_warning(tmp_path):
    edited(tmp_path, "kasserine", FAID, ', "5228"]', "]")
    [warning] = audit(type(loaded("kasserine")), tmp_path).warnings[-1:]
    assert "5228" in str(warning)


def with_a_column(folder, heading, cell):
    header, *rows = table(loaded("salerno").pack.text("weather_roll.csv"))
    rows = [[*header, heading], *([*row, cell] for row in rows)]
    return write(folder, {"weather_roll.csv": saved(rows)})


def test_a_column_of_figures_that_is_not_read_is_a_fault_in_play(tmp_path):
    with pytest.raises(PackError, match="column winter: holds figures"):
        hexwar.load("salerno", with_a_column(tmp_path, "winter", "2"))


@pytest.mark.parametrize(("heading", "cell"), [("Bemerkung", "as printed"), ("page", "12")])
def test_a_column_of_notes_is_harmless(tmp_path, heading, cell):
    game = hexwar.load("salerno", with_a_column(tmp_path, heading, cell))
    assert game.charts.weather_roll.cells == loaded("salerno").charts.weather_roll.cells


def test_a_list_whose_column_has_lost_its_heading_is_a_fault_in_play(tmp_path):
    with pytest.raises(PackError, match="is it the column 'range'"):
        hexwar.load("salerno", edited(tmp_path, "salerno", "units.csv", ",range,", ",reach,"))


def test_a_workbook_that_nothing_was_saved_from_is_a_fault_in_play(tmp_path):
    write(tmp_path, {"charts.xlsx": b"PK", "crt.csv": loaded("salerno").pack.text("crt.csv")})
    with pytest.raises(PackError, match="xlsx: is not read"):
        hexwar.load("salerno", tmp_path)
    edited(tmp_path, "salerno", "remnants.csv", "US,3", "US,4")
    assert hexwar.load("salerno", tmp_path).charts.remnants["US"] == 4


def test_entry_areas_without_an_edge_column_lie_where_their_names_say(tmp_path):
    rows = [row[:3] for row in table(loaded("salerno").pack.text("entry_areas.csv"))]
    board = hexwar.load("salerno", write(tmp_path, {"entry_areas.csv": saved(rows)})).board
    assert (board.northern_areas, board.southern_areas) == (("N1", "N2"), ("S1", "S2", "S3"))
    assert board.eastern_areas == ("E1", "E2", "E3", "E4", "E5")


def test_a_record_opens_with_its_pack_faults_and_all(tmp_path):
    own = loaded("noretreat")
    text = changed("figures.csv", "landing capacity,2", "landing capacity,0", game=own)
    unchecked = type(own.pack)(own.pack.package, findings=Findings(lenient=True))
    game = type(own)(unchecked.with_files({"figures.csv": text}))
    Match(game.start("husky"), seed=1).save(tmp_path / "game.jsonl")
    state = Match.open(Record.open(tmp_path / "game.jsonl")).state
    assert pickle.loads(pickle.dumps(state)).figure("landing capacity") == 0
    with pytest.raises(PackError, match="landing capacity"):
        hexwar.load("noretreat", write(tmp_path / "pack", {"figures.csv": text}))


def test_a_range_beyond_the_map_is_the_whole_map():
    grid = TOY.board.grid
    assert grid.within("0101", 10**9) == grid.hexes


def test_a_classic_gun_may_reach_across_the_whole_map():
    gun = {"at": "0101", "range": 999}
    state = at("", "blue combat", BG=gun, R1="0909")
    assert "0909" in offered(state, "attack")


class Crashing(Toy):
    sequence = Toy.sequence.adding(Phase("accounts", "9.9", lambda state: 1 // 0))


def test_a_crash_in_a_trial_game_is_a_fault():
    with pytest.raises(PluginError, match=r"stops in turn 1, .*ZeroDivisionError"):
        trial(Crashing(), "raid")
    told = audit(Crashing, None, trials=True).faults
    assert "scenarios/raid.toml" in [fault.file for fault in told]
    assert audit(Toy, None, trials=True).faults == []


STANDARD = "scenarios/standard.toml"
HISTORICAL, CHERBOURG = "scenarios/historical.toml", "scenarios/cherbourg.toml"


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "told"),
    [
        ("june6", CHERBOURG, "W3201-W3234", "W32x1-W3234", "unknown area 'W32x1-W3234'"),
        ("june6", CHERBOURG, "naval = ", "captured = { Cean = 3 }\nnaval = ", "mean 'Caen'"),
        ("kasserine", FAID, "4017-6534", "4017-65x4", "'65x4'"),
        ("kasserine", FAID, "arrives = 3,", "arrives = 5726,", "unknown turn '5726'"),
        ("noretreat", HISTORICAL, "kesselring", "keselring", "mean 'kesselring'"),
        ("noretreat", STANDARD, 'victory = "campaign"', 'victory = "campain"', "mean 'campaign'"),
        ("noretreat", HISTORICAL, "flip_flop", "flip_flap", "mean 'flip_flop'"),
        ("noretreat", STANDARD, "shipping = 25", "shipping = -25", "not -25"),
        ("sicily", "scenarios/gela.toml", '"0121"', '"01x1"', "unknown corner '01x1'"),
        ("sicily", "scenarios/gela.toml", '"group-b"', '"group-c"', "unknown group 'group-c'"),
    ],
)
def test_a_slip_in_a_set_up_is_a_fault_in_its_row(tmp_path, name, file, old, new, told):
    text = loaded(name).pack.text(file).replace(old, new, 1)
    with pytest.raises(PackError) as refusal:
        hexwar.load(name, write(tmp_path, {file: text}))
    [fault] = refusal.value.faults
    assert (fault.file, fault.row) == (file, row_of(name, file, old))
    assert told in fault.problem


def test_a_blank_in_a_list_of_names_is_a_fault(tmp_path):
    edited(tmp_path, "june6", "scenarios/caen.toml", "E2133-E2139", "")
    with pytest.raises(PackError, match=r"caen.toml, row 15: rows: unknown area ''"):
        hexwar.load("june6", tmp_path)


def test_a_marker_may_spell_a_name_in_its_own_way(tmp_path):
    edited(tmp_path, "noretreat", HISTORICAL, 'german = "kesselring"', 'German = "Kesselríng"')
    assert hexwar.load("noretreat", tmp_path).start("historical").leaders["german"] == "kesselring"


def test_a_unit_that_sets_up_freely_needs_a_zone(tmp_path):
    edited(tmp_path, "noretreat", STANDARD, 'GE-HG = ["sicily"]\n', "")
    with pytest.raises(PackError, match="GE-HG waits off the map, and has no way in"):
        hexwar.load("noretreat", tmp_path)


def test_a_name_that_many_rows_need_is_one_fault(tmp_path):
    edited(tmp_path, "june6", "formations.csv", "GE-12SS,", "GE-XII-SS,")
    with pytest.raises(PackError, match="row 60: lacks the marker 'GE-12SS'") as refusal:
        hexwar.load("june6", tmp_path)
    assert len(refusal.value.faults) == 1


def warnings(name, folder):
    return [str(warning) for warning in audit(type(loaded(name)), folder).warnings]


def test_an_arrival_after_the_last_turn_draws_a_warning(tmp_path):
    edited(
        tmp_path,
        "kasserine",
        FAID,
        'arrives = 2, entry = "maizila"',
        'arrives = 7, entry = "maizila"',
    )
    [warning] = warnings("kasserine", tmp_path)
    assert warning.startswith(f"{FAID}: takes away the unit IT-V-CCNN from faid-pass")


def test_a_hex_that_is_given_another_number_draws_a_warning(tmp_path):
    edited(tmp_path, "kasserine", "hexes.csv", "\n3432,", "\n3439,")
    assert warnings("kasserine", tmp_path) == ["hexes.csv: lacks the row 3432"]


def test_a_result_that_is_given_another_code_draws_a_warning(tmp_path):
    edited(tmp_path, "noretreat", "results.csv", "DD against fort", "999")
    assert warnings("noretreat", tmp_path) == ["results.csv: lacks the row DD against fort"]


def test_a_goal_after_the_last_turn_draws_a_warning(tmp_path):
    edited(tmp_path, "kasserine", FAID, "last_turn = 6", "last_turn = 5")
    late = f"{FAID}, row 6: first: turn 6 comes after the last turn, 5"
    assert late in warnings("kasserine", tmp_path)
