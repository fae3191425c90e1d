"""Hex numbers of each printed style, from the grid to a game's pack, sketch and picture."""

import re

import pytest

import hexwar
from hexwar.grid import Grid, Numbering
from hexwar.render import svg
from tests.procedures.skirmish import Skirmish

DOUBLED, COUNTED = Numbering(style="A1"), Numbering(style="A1", letters="counted")
DOTTED, DASHED = Numbering(style="12.34"), Numbering(style="12-34")


@pytest.mark.parametrize(
    ("numbering", "typed", "number", "column", "row"),
    [
        (DOUBLED, "a 1", "A1", 1, 1),
        (DOUBLED, "AA10", "AA10", 27, 10),
        (DOUBLED, "bb-07", "BB7", 28, 7),
        (COUNTED, "BB7", "BB7", 54, 7),
        (Numbering(style="A1", first="row"), "C12", "C12", 12, 3),
        (DOTTED, "12,34", "12.34", 12, 34),
        (DOTTED, 1.3, "01.30", 1, 30),
        (Numbering(style="12.34", digits=1), "1.3", "1.3", 1, 3),
        (DASHED, "1-3", "01-03", 1, 3),
    ],
)
def test_a_number_names_its_column_and_row(numbering, typed, number, column, row):
    hex = numbering.parse(typed)
    assert (numbering.column_and_row(hex), numbering.format(hex)) == ((column, row), number)


@pytest.mark.parametrize(
    ("numbering", "typed"), [(DOUBLED, "AB1"), (DOUBLED, "0101"), (DOTTED, "1234"), (DASHED, "12-")]
)
def test_a_number_of_another_style_is_unknown(numbering, typed):
    with pytest.raises(hexwar.UnknownName):
        numbering.parse(typed)


@pytest.mark.parametrize(("axes", "corners"), [("falling", "A4 C2"), ("rising", "A2 C4")])
def test_on_oblique_axes_a_row_is_a_straight_line(axes, corners):
    grid = Grid.rectangle(Numbering(style="A1", axes=axes), "A1", "E5")
    assert set(grid.neighbours("B3")) == {"A3", "C3", "B2", "B4", *corners.split()}
    assert grid.line("A3", "D3") == ("A3", "B3", "C3", "D3")


def test_a_line_along_the_edge_of_the_map_has_no_gap():
    grid = Grid.rectangle(Numbering(), "0101", "0909")
    assert grid.line("0109", "0309") == ("0109", "0209", "0309")
    assert grid.line("0201", "0401") == ("0201", "0301", "0401")


@pytest.mark.parametrize("printed", [DOUBLED, DOTTED, DASHED])
def test_a_game_is_read_played_and_drawn_in_its_own_numbers(printed):
    def renumbered(text):
        return re.sub(r"\b0\d0\d\b", lambda n: printed.format(Numbering().parse(n[0])), text)

    class Renumbered(Skirmish):
        numbering = printed

    own = Skirmish().pack
    files = {name: renumbered(own.text(name)) for name in own.files.without("pack.toml")}
    game = Renumbered(own.with_files(files))
    start, end, area = map(renumbered, ("0101", "0103", "0101-0404"))
    assert game.start(game.scenarios[0]).actions()
    units = {"tank": start, "foot": start, "guard": renumbered("0404")}
    sketch = hexwar.Sketch(area, hexsides={"road": renumbered("0101/0102")})
    match = hexwar.Match(game.position(map=sketch, phase="blue movement", units=units))
    match.script(["select tank", f"move {end.lower()}"])
    assert (len(match.state.board.grid.hexes), match.state.unit("tank").hex) == (16, end)
    picture = svg(match.state, area=f"{start}-{end}")
    assert (f">{end}<" in picture, renumbered(">0303<") in picture) == (True, False)
