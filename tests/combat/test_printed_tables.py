"""Tables of every printed shape. Each expected value is read off the table by hand."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from hexwar import IllegalAction, PackError, UnknownName
from hexwar.analysis import odds_table
from hexwar.combat import Chart, CombatTable, Die, Limit
from hexwar.errors import UsageError
from hexwar.packs import Pack, cells
from hexwar.packs.tables import read_tables

FROM_TWO = "2-1 3-1 5-1 8-1+"
BELOW_EVEN = "1:4 1:2 2:3"
DIFFERENTIAL = "<=-3 -2..-1 0 +1 2-3 +6 8+"
PERCENT = "<50% 50-99% 100-149% 150% 200% 300%+"


def table(headings, rows="1 2 3 4 5 6", **settings):
    """A table whose every cell names its column and its row."""
    chart = {row: {h: f"{h} @ {row}" for h in headings.split()} for row in rows.split()}
    return CombatTable(name="crt", rule="1", chart=Chart.of("crt", chart), **settings)


def columns(quote):
    return " or ".join(dict.fromkeys(code.split()[0] for code in quote.outcomes))


@pytest.mark.parametrize(
    ("headings", "rounding", "attack", "defense", "shift", "column"),
    [
        (FROM_TWO, "down", 9, 2, 0, "3-1"),
        (FROM_TWO, "up", 7, 2, 0, "5-1"),
        (FROM_TWO, "up", 6, 2, 0, "3-1"),
        (FROM_TWO, "down", 30, 1, 0, "8-1+"),
        (FROM_TWO, "down", 3, 2, 2, "3-1"),  # 1:1, 2:1, 3:1
        (FROM_TWO, "down", 1, 2, 2, "2-1"),
        (BELOW_EVEN, "down", 2, 1, -3, "1:2"),  # 2:1, 1:1, 2:3, 1:2
        (DIFFERENTIAL, "down", 1, 9, 0, "<=-3"),
        (DIFFERENTIAL, "down", 1, 9, 1, "-2..-1"),
        (DIFFERENTIAL, "down", 4, 5, 0, "-2..-1"),
        (DIFFERENTIAL, "down", 9, 4, 0, "2-3"),
        (DIFFERENTIAL, "up", 7, 4, 0, "2-3"),
        (DIFFERENTIAL, "up", 8, 4, 0, "+6"),
        (DIFFERENTIAL, "nearest", 9, 2, 0, "+6 or 8+"),
        (DIFFERENTIAL, "down", 1, 0, 0, "+1"),
        (DIFFERENTIAL, "down", 30, 1, -1, "+6"),
        (PERCENT, "down", 1, 3, 0, "<50%"),
        (PERCENT, "down", 299, 200, 0, "100-149%"),
        (PERCENT, "up", 299, 200, 0, "150%"),
        (PERCENT, "down", 7, 4, 1, "200%"),
        (PERCENT, "down", 1, 0, 0, "300%+"),
    ],
)
def test_strengths_find_their_column(headings, rounding, attack, defense, shift, column):
    assert columns(table(headings, rounding=rounding).quote(attack, defense, shift)) == column


def test_odds_are_printed_on_the_tables_scale():
    assert [table(h).quote(6, 4).ratio for h in (DIFFERENTIAL, PERCENT)] == ["+2", "150%"]


@pytest.mark.parametrize(
    ("headings", "least", "attack"),
    [(FROM_TWO, "2-1", 8), (DIFFERENTIAL, "0", 4), (PERCENT, "50%", 2)],
)
def test_a_limit_is_given_on_the_tables_scale(headings, least, attack):
    limit = Limit("2", below=table(headings).parse(least), forbidden=True)
    limited = table(headings, limits=(limit,))
    assert limited.quote(attack, 4) == table(headings).quote(attack, 4)
    with pytest.raises(IllegalAction, match="no attack may be made"):
        limited.quote(attack - 1, 4)


def test_two_dice_fall_on_rows_that_cover_ranges():
    two = table("1:1", "2-5 6,7 8+", die=Die.parse("2d6"))
    assert [36 * chance for chance in two.quote(1, 1).outcomes.values()] == [10, 11, 15]
    assert two.quote(1, 1, drm=-6).outcomes["1:1 @ 6,7"] == Fraction(1, 36)


@pytest.mark.parametrize("headings", [FROM_TWO, BELOW_EVEN, DIFFERENTIAL, PERCENT])
@pytest.mark.parametrize("rounding", ["down", "up", "nearest"])
def test_arrays_agree_with_quotes(headings, rounding):
    crt = table(headings, "2-6 7+", die=Die.parse("2d4"), rounding=rounding)
    cases = list(product([*range(1, 12), 199, 299], [*range(9), 200], (-2, 0, 1)))
    found = odds_table(crt, *np.array(cases).T)
    for n, case in enumerate(cases):
        quote = crt.quote(*case)
        assert (found.ratio[n], found.outcomes(n)) == (quote.ratio, quote.outcomes), case


def test_an_unknown_rounding_or_die_is_refused():
    with pytest.raises(UnknownName, match="rounding 'sideways'"):
        table("1:1", rounding="sideways")
    with pytest.raises(UsageError, match="expected a die"):
        table("1:1", die=6)
    with pytest.raises(UsageError, match="not '9d6'"):
        Die.parse("9d6")


def read(text, **settings):
    pack = Pack("hexwar_noretreat").with_files({"crt_german.csv": text})
    codes = cells.among("A", "B", "C")
    return read_tables(pack, "crt_german.csv", codes, name="crt", rule="1", **settings)


def test_each_terrain_reads_its_own_row_of_headings():
    tables = read("Results,,,\nrough/town,+1,+3,\nclear,-1,0,+2\n1-2,A,B,C\n3 or more,B,B,C\n")
    assert [crt.name for crt in tables.values()] == ["crt rough", "crt town", "crt clear"]
    assert tables["town"].quote(6, 4).outcomes == {"A": Fraction(1, 3), "B": Fraction(2, 3)}
    assert tables["rough"].quote(20, 4).outcomes == {"B": 1}
    assert tables["clear"].quote(6, 4).outcomes == {"C": 1}


@pytest.mark.parametrize(
    "text",
    [
        "roll;1:1;2:1+\r\n1-3;a;b\r\n4-6;b;c\r\n",
        "roll,1:1,2:1,notes\n1-3,A,B,checked\n4-6,B,C,\n",
        "Table 4,,\n,01:01:00,02:01\n\n'1-3,A,B\n'4-6,B,C\n",
        "die\t1 to 1\t2-1 or more\n\u22643\tA\tB\n4\u20136\tB\tC\n",
    ],
)
def test_a_table_is_read_as_people_save_it(text):
    assert read(text)[""].quote(5, 2).outcomes == {"B": Fraction(1, 2), "C": Fraction(1, 2)}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("roll,1:1,2:l\n1-6,A,B", "not '2:l'"),
        ("roll,1:1,\n1-6,A,B", "no odds above it"),
        ("roll,1:1,best\n1-6,A,B", "not 'best'"),
        ("roll,2:1,4:2\n1-6,A,B", "the same odds"),
        ("roll,0..2,+2\n1-6,A,B", "overlap"),
        ("roll,1:1,01-Feb\n1-6,A,B", "is a date"),
        ("roll,1:1\n01-Mar,A\n4-6,B", "is a date"),
        ("roll,1:1\n1-3,A\n3-6,B", "overlap"),
        ("roll,1:1\n1-2,A\n4-6,B", "no row for a roll of 3"),
        ("roll,1:1\n2-12,A", "no row for a roll of 1"),
        ("roll,1:1\nl,A\n2-6,B", "no row for a roll of 1"),
        ("roll,1:1,2:1\n1-6,A,", "is empty"),
        ("roll,1:1\n1-6,X", "unknown result 'X'"),
        ("clear,0\nclear,1\n1-6,A", "terrains of its own"),
    ],
)
def test_what_cannot_be_read_is_a_fault(text, fault):
    with pytest.raises(PackError, match=fault):
        read(text)
