"""Who attacks whom, and at what odds."""

from fractions import Fraction

import pytest

from hexwar import IllegalAction
from hexwar.analysis import attacks
from hexwar.testing import assert_refused, play
from tests.classic.small import at, fighting, game, offered

TWO_ON_ONE = {"B1": "0504", "B2": "0506", "R1": "0505"}
BOTH = ["B1", "B2"]
COMPULSORY = '[combat]\ncompulsory = true\nrules.compulsory = "7.1"\n'
SEVERAL = "several_hexes = true\n"


def figures(odds):
    return odds.attack, odds.defense, str(odds.ratio), odds.drm


def test_each_unit_and_each_hex_fights_once():
    state = fighting(B1="0504", B2="0506", R1="0505", R2="0503", R3="0507")
    state = play(state, "attack 0505, add B1, done, roll 2")
    assert offered(state, "attack") == {"0507"}
    assert not play(state, "end").unit("B1").fought


def test_no_attack_where_the_unit_could_not_move():
    state = fighting(sides={"cliff": "0504/0505"}, **TWO_ON_ONE)
    with pytest.raises(IllegalAction, match=r"cannot cross cliff \(rule T.5\)"):
        state.odds("0505", BOTH)


@pytest.mark.parametrize(
    ("ground", "settings", "expected"),
    [
        ("clear", "", (8, 4, "2:1", 0)),
        ("hill", "", (8, 8, "1:1", 0)),
        ("woods", "", (8, 4, "1:1", 0)),
        ("swamp", "", (8, 4, "2:1", -1)),
        ("hill town", "", (8, 12, "1:2", -2)),
        ("hill town", 'terrain = "best"', (8, 8, "1:2", -2)),
        ("swamp town", "", (8, 6, "1:2", -3)),
        ("swamp town", 'terrain = "best"', (8, 6, "1:2", -2)),
        ("swamp town", 'terrain = "best"\nbest_roll = "low"', (8, 6, "1:2", -1)),
    ],
)
def test_terrain_as_a_factor_a_shift_and_a_modifier(ground, settings, expected):
    state = fighting(f"[combat]\n{settings}", hexes={"0505": ground}, **TWO_ON_ONE)
    assert figures(state.odds("0505", BOTH)) == expected


@pytest.mark.parametrize(("terrain", "column"), [("cumulative", "1:2"), ("best", "1:1")])
def test_shifts_add_up_or_the_best_counts(terrain, column):
    units = {"B1": {"at": "0504", "attack": 18}, "R1": "0505"}  # 18 against 6 is 3:1.
    state = fighting(f'combat.terrain = "{terrain}"', hexes={"0505": "woods town"}, **units)
    assert str(state.odds("0505", "B1").ratio) == column


def test_a_river_helps_only_if_all_attack_across_it():
    state = fighting(sides={"river": "0504/0505"}, **TWO_ON_ONE)
    assert [state.odds("0505", ids).defense for ids in ("B1", BOTH)] == [8, 4]


@pytest.mark.parametrize(("fractions", "attack"), [("up", 2 + 4), ("down", 1 + 4)])
def test_a_hexside_halves_each_unit_that_crosses_it(fractions, attack):
    settings, sides = f'combat.fractions = "{fractions}"', {"stream": "0504/0505"}
    state = fighting(settings, sides=sides, BH="0504", B2="0506", R1="0505")
    assert state.odds("0505", ["BH", "B2"]).attack == attack


@pytest.mark.parametrize(("rounding", "column"), [("down", "1:1"), ("up", "2:1")])
def test_rounding_the_odds(rounding, column):
    state = fighting(f'combat.rounding = "{rounding}"', BH="0504", B2="0506", R1="0505")
    assert str(state.odds("0505", ["BH", "B2"]).ratio) == column


@pytest.mark.parametrize(
    ("die", "chance"),
    [("d6", Fraction(3, 6)), ("2d6", Fraction(3, 36)), ("d10", "3/10"), ("d10 from 0", "4/10")],
)
def test_the_die(die, chance):
    state = fighting(game(f'combat.die = "{die}"', crt="roll,1:1\n<=3,DE\n4+,NE\n"), **TWO_ON_ONE)
    assert state.odds("0505", "B1").outcomes["DE"] == Fraction(chance)
    rolls = play(state, "attack 0505, add B1, done").chances()
    assert sum(p for roll, p in rolls if int(roll.target) <= 3) == Fraction(chance)


def test_a_table_for_each_side():
    rules = game(
        '[combat]\ntable = "ours.csv"\ntable_of.red = "crt.csv"', ours="roll,1:1\n1-6,DE\n"
    )
    state = fighting(rules, **TWO_ON_ONE)
    assert state.odds("0505", "B1").outcomes == {"DE": 1}
    assert state.odds("0504", "R1").outcomes["DE"] == Fraction(1, 6)


ROWS = "rough,+2,+4,+6\nwoods,0,+2,+4\nclear,-2,0,+2\n1-6,AR,NE,DE\n"


@pytest.mark.parametrize(
    ("ground", "code"), [("clear", "DE"), ("woods", "NE"), ("woods town", "AR")]
)
def test_terrain_as_a_row_of_the_table(ground, code):
    rules = game(crt=ROWS, terrain="name,kind,row\nclear,,\nwoods,,\ntown,tag,Rough\n")
    state = fighting(rules, hexes={"0505": ground}, B1={"at": "0504", "attack": 6}, R1="0505")
    assert state.odds("0505", "B1").outcomes == {code: 1}  # 6 against 4 is +2.


WEAK = {"B1": {"at": "0504", "attack": 1}, "B2": "0506", "R1": "0505"}


def test_odds_below_the_table():
    assert fighting(**WEAK).odds("0505", "B1").column == "1:2"
    state = fighting('combat.below_table = "AR"', **WEAK)
    assert state.odds("0505", "B1").outcomes == {"AR": 1}
    state = fighting('combat.below_table = "forbidden"', **WEAK)
    assert play(state, "attack 0505, add B1").forced[0].target == "B2"
    state = fighting('combat.below_table = "forbidden"', B1=WEAK["B1"], R1="0505", B2="0902")
    assert_refused(state, "attack 0505", rule="combat.below_table")


@pytest.mark.parametrize(("attack", "automatic"), [(15, None), (16, "DE")])
def test_odds_above_the_table(attack, automatic):
    state = fighting('combat.above_table = "DE"', B1={"at": "0504", "attack": attack}, R1="0505")
    assert state.odds("0505", "B1").automatic == automatic


@pytest.mark.parametrize(("attack", "automatic"), [(1, "AR"), (2, None), (6, None), (7, "DE")])
def test_odds_off_a_differential_table(attack, automatic):
    settings = '[combat]\nbelow_table = "AR"\nabove_table = "DE"'
    rules = game(settings, crt="roll,-2,-1,0,+1,+2\n1-6,NE,NE,NE,NE,NE\n")
    state = fighting(rules, B1={"at": "0504", "attack": attack}, R1="0505")
    assert state.odds("0505", "B1").automatic == automatic


BETWEEN = {"B1": "0505", "R1": "0504", "R2": "0506"}


def test_several_hexes_at_once():
    state = fighting("[combat]\n" + SEVERAL, hexes={"0504": "hill", "0506": "swamp"}, **BETWEEN)
    assert figures(state.odds("0504", "B1", also="0506")) == (4, 12, "1:2", -1)
    state = play(state, "attack 0504, attack 0506, add B1, done, roll 6")  # 6 less 1 is DE.
    assert state.unit("R1").box == state.unit("R2").box == "eliminated"
    assert offered(play(state, "select B1"), "advance") == {"0504", "0506"}


def test_one_hex_at_a_time():
    state = fighting(B2="0405", **BETWEEN)
    assert_refused(state, "attack 0504, attack 0506", rule="combat.several_hexes")


def test_every_unit_in_a_zone_must_attack():
    state = fighting(COMPULSORY, B3="0902", **TWO_ON_ONE)
    assert_refused(state, "end", rule="7.1")
    state = play(state, "attack 0505, add B1")
    assert [str(action) for action in state.forced] == ["add B2", "done"]


def test_no_duty_across_a_hexside_that_blocks_zones():
    state = fighting(COMPULSORY, sides={"river": "0504/0505"}, B1="0504", R1="0505")
    assert sorted(map(str, state.actions())) == ["attack 0505", "end"]


def test_every_enemy_in_contact_must_be_attacked():
    state = fighting(COMPULSORY + SEVERAL, **BETWEEN)
    assert state.odds("0504", "B1").defense == 8
    state = play(state, "attack 0504, add B1")
    assert [str(action) for action in state.forced] == ["attack 0506", "done"]


def test_a_unit_is_kept_for_the_enemy_that_only_it_can_attack():
    # B2 alone touches R2. B1 must attack R1, and cannot join an attack on R2.
    units = {"B1": "0503", "R1": "0504", "B2": "0505", "R2": "0506", "BG": "0304"}
    state = fighting(COMPULSORY + SEVERAL, **units)
    assert_refused(state, "attack 0504, add B2", rule="7.1")


def test_a_bombardment_meets_the_duty_to_attack_a_hex():
    state = fighting(COMPULSORY + SEVERAL, BG="0508", **BETWEEN)
    state = play(state, "attack 0506, add BG, done, roll 2")
    assert state.step.hexes == ("0504",)


def test_artillery_suffers_no_result():
    state = fighting(game(x="eliminated,"), B1="0504", BG="0508", R1="0505")
    assert state.odds("0505", ["B1", "BG"]).attack == 9
    state = play(state, "attack 0505, add B1, add BG, done, roll 6")
    assert (state.unit("B1").box, state.unit("BG").hex) == ("eliminated", "0508")


def test_artillery_next_to_its_target_suffers_it():
    state = play(fighting(game(x="eliminated,"), BG="0506", R1="0505"), "attack 0505, roll 6")
    assert state.unit("BG").box == "eliminated"


@pytest.mark.parametrize(
    ("settings", "changes", "may"),
    [
        ("", {}, True),
        ("", {"BG": "0509"}, False),
        ("", {"hexes": {"0506": "woods"}}, False),
        ("", {"hexes": {"0505": "woods", "0508": "woods"}}, True),
        ("", {"R2": "0509"}, False),
        ("when_engaged = true", {"R2": "0509"}, True),
        ("alone = false", {}, False),
        ("alone = false", {"B1": "0504"}, True),
    ],
)
def test_when_artillery_may_bombard(settings, changes, may):
    units = {"BG": "0508", "R1": "0505", "B2": "0902", **changes}
    state = at(f"[artillery]\n{settings}", "blue combat", **units)
    assert ("0505" in offered(state, "attack")) == may


def test_a_reduced_unit_fights_with_its_other_figures():
    rules = game(
        units="""\
        id,side,attack,defense,movement,steps,reduced_attack,reduced_movement
        BH,blue,7,5,4,3,6 1,3 2
        RH,red,5,,4,2,,
        """
    )
    state = fighting(rules, BH={"at": "0504", "losses": 2}, RH={"at": "0505", "losses": 1})
    assert state.unit("BH").face().values == "1-2-2"  # A third of 5 is rounded up.
    assert figures(state.odds("0505", "BH"))[:2] == (1, 3)


def test_guns_may_bombard_where_a_friend_across_a_river_would_spoil_the_odds():
    # 5 against 10 is 1:2. With B1 it is 9 against 20, which is worse.
    units = {"BG": "0508", "B1": "0504", "R1": {"at": "0505", "defense": 10}}
    state = fighting('combat.below_table = "forbidden"', sides={"river": "0504/0505"}, **units)
    assert play(state, "attack 0505").step.attackers == ("BG",)


def test_an_attack_that_leaves_out_a_bound_unit_is_not_listed():
    found = attacks(fighting(COMPULSORY, B3="0902", **TWO_ON_ONE), "0505")
    assert [set(attack.attackers) for attack in found.legal] == [{"B1", "B2"}]
    assert {refusal.rule for refusal in found.refused.values()} == {"7.1"}
