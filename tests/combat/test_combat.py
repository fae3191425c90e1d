from fractions import Fraction

import pytest
from attrs import evolve

from hexwar import IllegalAction, Provenance, UnknownName
from hexwar.combat import (
    D10,
    D10_FROM_ZERO,
    Cap,
    Chart,
    CombatTable,
    Ladder,
    Limit,
    Ratio,
    Stage,
    Term,
    column_shift,
    die_modifier,
    modifier_terms,
)

COLUMNS = ("1:2", "1:1", "3:2", "2:1", "3:1", "4:1")


def chart(rolls, columns=COLUMNS):
    """The attacker wins if the roll and the column's place, counted from 0, make 6 or more."""
    rows = {
        str(roll): {column: "win" if roll + n >= 6 else "loss" for n, column in enumerate(columns)}
        for roll in rolls
    }
    return Chart.of("crt", rows)


TABLE = CombatTable(name="crt", rule="7", chart=chart(range(1, 7)))
NEAREST = evolve(TABLE, rounding="nearest")


@pytest.mark.parametrize(
    ("attack", "defense", "ratio"),
    [
        (5, 5, "1:1"),
        (14, 10, "1:1"),
        (15, 10, "3:2"),
        (11, 4, "2:1"),
        (29, 3, "9:1"),
        (9, 10, "1:2"),
        (4, 9, "1:3"),
        (1, 7, "1:7"),
        (3 * 10**17 - 1, 10**17, "2:1"),
    ],
)
def test_odds_round_down(attack, defense, ratio):
    ladder = Ladder(map(Ratio.parse, COLUMNS))
    assert str(ladder.ratio(ladder.rounded_down(attack, defense))) == ratio


@pytest.mark.parametrize(
    ("attack", "defense", "ratio"),
    [
        (11, 4, "3:1"),
        (9, 4, "2:1"),
        (6, 2, "3:1"),
        (5, 2, "2:1 or 3:1"),
        (5, 4, "1:1 or 3:2"),
        (5, 7, "1:1"),
        (5, 8, "1:2"),
        (2, 3, "1:2 or 1:1"),
        (9, 2, "4:1"),
    ],
)
def test_odds_round_to_the_nearest(attack, defense, ratio):
    assert NEAREST.quote(attack, defense).ratio == ratio


def test_a_tie_mixes_both_columns():
    # 2:1 wins on four faces and 3:1 on five.
    assert NEAREST.quote(5, 2).outcomes == {"win": Fraction(3, 4), "loss": Fraction(1, 4)}


@pytest.mark.parametrize(
    ("attack", "defense", "shift", "from_true_ratio", "from_end_column"),
    [
        (1, 1, 2, "2:1", "2:1"),
        (3, 1, 5, "4:1", "4:1"),
        (6, 1, -2, "4:1", "2:1"),
        (6, 1, -3, "3:1", "3:2"),
        (1, 3, 1, "1:2", "1:1"),
        (1, 1, -4, "1:2", "1:2"),
    ],
)
def test_shifts(attack, defense, shift, from_true_ratio, from_end_column):
    assert TABLE.quote(attack, defense, shift).ratio == from_true_ratio
    assert evolve(TABLE, shifts_first=False).quote(attack, defense, shift).ratio == from_end_column


def test_a_modified_roll_is_held_to_the_chart():
    assert TABLE.quote(1, 1, drm=1).outcomes["win"] == Fraction(1, 2)
    assert TABLE.quote(1, 2, drm=9).outcomes == {"win": 1}
    assert TABLE.quote(4, 1, drm=-9).outcomes == {"win": 1}


@pytest.mark.parametrize(("die", "wins"), [(D10, 5), (D10_FROM_ZERO, 4)])
def test_both_ten_sided_dice(die, wins):
    table = evolve(TABLE, chart=chart(range(11)), die=die)
    assert table.quote(1, 2).outcomes["win"] == Fraction(wins, 10)


def test_the_trace_lists_each_term_and_each_cap_in_the_pipelines_order():
    table = evolve(TABLE, strength_cap=Cap("7.2", 20), drm_cap=Cap("7.5", 2))
    modifiers = [
        die_modifier("7.4", "mud")(lambda battle: -3),
        column_shift("7.3", "tanks")(lambda battle: battle["tanks"]),
        column_shift("7.9", "nothing")(lambda battle: 0),
    ]
    strengths = [Term(Stage.DEFENSE, "7.1", "guard", 7), Term(Stage.ATTACK, "7.1", "corps", 23)]
    (odds,) = table.odds([*modifier_terms(modifiers, {"tanks": 1}), *strengths])
    assert [str(term) for term in odds.trace] == [
        "attack +23: corps (7.1)",
        "attack -3: no more than 20 counts (7.2)",
        "defense +7: guard (7.1)",
        "ratio: 20 against 7 is 2:1 (7)",
        "shift +1: tanks (7.3)",
        "drm -3: mud (7.4)",
        "drm +1: no more than 2 counts (7.5)",
    ]
    assert str(odds) == "20 against 7 at 3:1, die -2"
    assert (odds.result(3), odds.result(4)) == ("loss", "win")


@pytest.mark.parametrize("shifts_first", [True, False])
def test_limits_forbid_an_attack_or_settle_it_outright(shifts_first):
    limits = (
        Limit("7.6", below=Ratio(1, 2), forbidden=True),
        Limit("7.7", at_least=Ratio(6, 1), result="rout"),
    )
    table = evolve(TABLE, limits=limits, shifts_first=shifts_first)
    with pytest.raises(IllegalAction, match=r"at odds below 1:2 \(rule 7.6\)"):
        table.quote(4, 9)
    with pytest.raises(IllegalAction, match="below 1:2"):
        table.quote(1, 2, shift=-1)
    assert table.quote(4, 1, shift=2)[:2] == ("6:1", {"rout": 1})
    assert table.quote(9, 1)[:2] == ("6:1", {"rout": 1})
    assert table.quote(5, 1).ratio == "4:1"


def test_a_shift_rescues_an_attack_from_a_limit():
    table = evolve(TABLE, limits=(Limit("7.6", below=Ratio(1, 2), forbidden=True),))
    assert table.quote(1, 3, shift=1).ratio == "1:2"


def test_a_limit_may_modify_the_roll_instead():
    table = evolve(TABLE, limits=(Limit("7.8", at_least=Ratio(5, 1), drm=1),))
    (odds,) = table.odds([Term(Stage.ATTACK, "7", "", 5), Term(Stage.DEFENSE, "7", "", 1)])
    assert (odds.column, odds.drm) == ("4:1", 1)


def test_the_ratio_may_be_a_die_modifier():
    steps = {Ratio(1, 2): -1, Ratio(1, 1): 0, Ratio(2, 1): 2}
    table = evolve(TABLE, chart=chart(range(1, 7), ["result"]), ratio_modifiers=steps)
    assert table.quote(9, 1).outcomes["win"] == Fraction(1, 2)
    assert table.quote(1, 2).outcomes == {"loss": 1}


@pytest.mark.parametrize("shifts_first", [True, False])
def test_strengths_of_nothing(shifts_first):
    table = evolve(TABLE, shifts_first=shifts_first)
    assert table.quote(1, 0).ratio == "4:1"
    for attack, defense in ((0, 1), (0, 0), (-1, 1)):
        with pytest.raises(IllegalAction, match="strength"):
            table.quote(attack, defense)


def test_a_cell_may_hold_more_than_its_code():
    table = evolve(TABLE.with_cell(6, "1:2", "win 2"), code=lambda cell: cell.split()[0])
    assert table.quote(1, 2).outcomes == {"loss": Fraction(5, 6), "win": Fraction(1, 6)}
    assert (TABLE.chart[6, "1:2"], table.chart.provenance) == ("win", Provenance.USER)
    with pytest.raises(UnknownName, match="column of crt '9:1'"):
        TABLE.with_cell(6, "9:1", "win")


def test_ratios_are_read_exactly():
    assert Ratio.parse("1.5:1") == Ratio(3, 2)
    with pytest.raises(ValueError, match="expected a ratio"):
        Ratio.parse("3:0")
