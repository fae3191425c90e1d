"""What `hexwar pack check` says of a game's folder."""

import pytest

import hexwar
from hexwar.engine.audit import audit
from hexwar.engine.registry import source
from tests.classic.small import FILES, files, write

SET_UP = '[position.units]\nB1 = "0101"\nR1 = "0909"\n'


def checked(folder, texts):
    game_type, own = source(write(folder, texts))
    return audit(game_type, None, own)


def faults(folder, settings="", scenario="", **others):
    return list(
        map(str, checked(folder, files(settings, scenario + "\n" + SET_UP, **others)).faults)
    )


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ('zone.kind = "lock"', "unknown setting 'zone'; did you mean 'zones'?"),
        ("zones.bond = true", "[zones]: unknown setting 'bond'; did you mean 'bonds'?"),
        ("zones.compulsory = true", "the setting 'compulsory' belongs under [combat]"),
        ('zones.kind = "locking"', "zones.kind: unknown choice 'locking'; did you mean 'lock'?"),
        ('zones.none_for = ["gun"]', "unknown unit class 'gun'; did you mean 'guns'?"),
        ('zones.rules.knd = "5"', "unknown setting 'knd'; did you mean 'kind'?"),
        ("zones.rule = 6.10", "put this in quotation marks"),
        ("zones.bonds = 7", "expected true or false, not 7"),
        ("zones = 3", "expected a table"),
        ("stacking.limit = 0", "expected 1 to 999, not 0"),
        ("stacking.limit = [1]", "expected one value"),
        ("supply.attack = -1", "expected a factor from 0 to 100"),
        ('combat.table = "crtt.csv"', "did you mean 'crt.csv'?"),
        ('combat.below_table = "AE"', "unknown result 'AE'"),
        ('reinforcements.home.rde = ["0101"]', "did you mean 'red'?"),
        ('reinforcements.home.red = ["Mil"]', "did you mean 'Mill'?"),
        ('numbering.top = "flatt"', "did you mean 'flat'?"),
        ('colours.red = "red;"', "expected a colour"),
        ('name = "../x"', "expected a short name"),
        ('sides = ["a", "b", "c"]', "expected two sides"),
        ('boxes = ["due"]', "every game has the box 'due'"),
        ('weather.by_turn = ["roll"]', "needs the weather of each face"),
        ('supply.sources.red = ["0909"]', "red has no supply phase"),
        ('combat = { compulsory = true, below_table = "forbidden" }', "cannot be forbidden"),
    ],
)
def test_a_faulty_setting_is_named_once_with_its_line(tmp_path, settings, fault):
    (found,) = faults(tmp_path, f"# A comment: zones = {settings}\n{settings}")
    assert found.startswith("game.toml, row 3: ")
    assert fault in found


@pytest.mark.parametrize(
    ("scenario", "fault"),
    [
        ('[[arrivals]]\nturn = 4\nunits = "B2"\nhexes = "0101"', "the game ends after turn 3"),
        ('[[arrivals]]\nturn = 2\nunits = "B22"\nhexes = "0101"', "did you mean 'B2'?"),
        ('[[arrivals]]\nturn = 2\nunits = "B1"\nhexes = "0101"', "B1 has a place already"),
        ('[[arrivals]]\nunits = "B2"\nhexes = "0101"', "'turn' is missing"),
        ('[[setup]]\nunits = ["B2", "B3"]\nhexes = "0102"', "2 units must go in hexes that hold 1"),
        ('[[victory.places]]\nhexes = "1212 to 1313"', "names no land"),
        ("[victory]\nloses.red = 1", "did you mean 'losses'?"),
    ],
)
def test_a_faulty_scenario(tmp_path, scenario, fault):
    (found,) = faults(tmp_path, scenario=scenario)
    assert found.startswith("scenarios/test.toml, row ")
    assert fault in found


@pytest.mark.parametrize(
    ("line", "fault"), [('B2 = "0101"', "0101 is overstacked"), ('B2 = "due"', "has no way in")]
)
def test_a_faulty_set_up(tmp_path, line, fault):
    (found,) = checked(tmp_path, files(scenario=SET_UP + line)).faults
    assert fault in found.problem


def test_faults_in_many_files_are_all_listed_and_cause_no_others(tmp_path):
    found = faults(
        tmp_path,
        "zones.bond = true",
        "victory.cont = 1",
        terrain=FILES["terrain.csv"].replace("clear,,", "clear,,one"),
        units=FILES["units.csv"].replace("B1,blue,foot", "B1,blue,feet"),
        crt=FILES["crt.csv"].replace("5,DE", "5,DX"),
    )
    # A file comes before those that use its names.
    assert [fault.split(":")[0] for fault in found] == [
        "game.toml, row 2",
        "terrain.csv, row 2, column move",
        "units.csv, row 2, column unit_class",
        "crt.csv, row 6, column 1",
        "scenarios/test.toml, row 2",
    ]


def test_a_cost_column_for_no_class(tmp_path):
    (found,) = faults(tmp_path, terrain="name,move_cavalry\nclear,2\n")
    assert "unknown column 'move_cavalry'" in found


def test_a_terrain_row_that_the_table_lacks(tmp_path):
    (found,) = faults(tmp_path, terrain="name,row\nclear,ruff\n")
    assert "unknown row of the combat table 'ruff'" in found


def test_a_column_that_is_not_read_is_warned_of(tmp_path):
    audited = checked(tmp_path, files(scenario=SET_UP, terrain="name,cost\nclear,2\n"))
    assert (audited.faults, [warning.column for warning in audited.warnings]) == ([], ["cost"])


def test_a_later_format_needs_a_newer_hexwar(tmp_path):
    with pytest.raises(hexwar.PackError, match="needs a newer hexwar"):
        hexwar.load(write(tmp_path, files("format = 2")))


def test_a_faulty_scenario_names_its_file_as_it_starts(tmp_path):
    game = hexwar.load(write(tmp_path, files(scenario='position.units.B1 = "1212"')))
    with pytest.raises(hexwar.PackError, match=r"scenarios/test\.toml, row 2: unknown hex '1212'"):
        game.start("test")


def test_a_row_of_the_table_that_no_terrain_uses(tmp_path):
    table = "Deep Wods,1:1,2:1\nall else,1:2,1:1\n1-6,NE,DE\n"
    terrain = "name\nclear\ndeep woods\n"
    (found,) = faults(tmp_path, terrain=terrain, crt=table)
    assert found == "crt.csv: unknown terrain 'deep_wods'; did you mean 'deep_woods'?"
    assert not faults(tmp_path, terrain=terrain, crt=table.replace("Wods", "Woods"))
