"""A user's pack may say that its map is numbered otherwise than the game's."""

import pickle
import re

import pytest
from attrs import evolve

import hexwar
from hexwar.engine.audit import audit
from hexwar.errors import PackError
from hexwar.grid import Grid
from hexwar.packs.export import exported

EVEN = '[numbering]\nshifted = "even"\n'


def folder(path, manifest, hexsides=None):
    (path / "pack.toml").write_text(manifest, encoding="utf-8")
    if hexsides is not None:
        rows = "".join(f"{','.join(row)}\n" for row in hexsides)
        (path / "hexsides.csv").write_text(f"hex,neighbour,feature\n{rows}", encoding="utf-8")
    return path


def hexsides_under(game, **changes):
    """Hexsides all over the map under a changed numbering; first, those that are new."""
    ours, theirs = game.board.grid, Grid(evolve(game.numbering, **changes), game.layout.hexes)
    pairs = [(a, b) for a in game.board.land for b in theirs.within(a, 1) if a < b]
    feature = next(iter(game.key.features))
    return [(a, b, feature) for a, b in sorted(pairs[::23], key=lambda p: -ours.distance(*p))]


@pytest.mark.parametrize("name", hexwar.games())
def test_every_game_is_built_on_the_numbering_and_pickles_with_it(name, tmp_path):
    own = hexwar.load(name)
    hexsides = hexsides_under(own, shifted="even")
    game = hexwar.load(name, pack=folder(tmp_path, EVEN, hexsides))
    state = game.start(game.scenarios[0])
    a, b, _ = hexsides[0]
    for each in (state, pickle.loads(pickle.dumps(state))):
        assert each == state
        assert each.board.grid.numbering == evolve(own.numbering, shifted="even")
        assert each.board.grid.distance(a, b) == 1
    assert own.board.grid.distance(a, b) == 2
    assert hexwar.load(name).numbering.shifted == "odd"


def test_a_record_and_an_export_carry_the_numbering(tmp_path):
    game = hexwar.load("salerno", pack=folder(tmp_path, '[Numbering]\nRows_run = "UP"'))
    hexwar.Match(game.start("avalanche"), seed=1).save(tmp_path / "game.jsonl")
    assert hexwar.Match.open(tmp_path / "game.jsonl").state.board.grid.numbering.rows_run == "up"
    assert '[numbering]\nrows_run = "up"\n' in exported(game.pack)["pack.toml"]
    assert game != hexwar.load("salerno")


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("kasserine", {"shifted": "even"}),
        ("kasserine", {"first": "row", "shifted": "even"}),
        ("june6", {"top": "flat"}),
    ],
)
def test_check_says_what_to_write_and_that_mends_the_map(name, changes, tmp_path):
    game = hexwar.load(name)
    folder(tmp_path, "", hexsides_under(game, **changes))
    advice = [f.problem for f in audit(type(game), tmp_path).faults if "[numbering]" in f.problem]
    written = re.findall(r'\w+ = "\w+"', *advice)
    assert written == [f'{key} = "{value}"' for key, value in changes.items()]
    folder(tmp_path, "\n".join(["[numbering]", *written]))
    assert hexwar.load(name, pack=tmp_path).numbering == evolve(game.numbering, **changes)


@pytest.mark.parametrize(
    ("name", "manifest", "message"),
    [
        ("salerno", '[numbering]\nshifted = "evens"', "value for shifted.*even"),
        ("salerno", "[numbering]\nshifted = 2", "value for shifted"),
        ("salerno", "[numbering]\ndigits = 3", "key 'digits'"),
        ("salerno", 'numbering = "even"', "'numbering' cannot be 'even'"),
        ("salerno", EVEN, "does not fit the .numbering. in pack.toml"),
        ("june6", '[numbering]\nfirst = "column"', "sheets join only with the row first"),
    ],
)
def test_a_numbering_that_cannot_be_is_refused(name, manifest, message, tmp_path):
    with pytest.raises(PackError) as refusal:
        hexwar.load(name, pack=folder(tmp_path, manifest))
    checked = audit(type(hexwar.load(name)), tmp_path).faults
    for faults in (refusal.value.faults, checked):
        assert any(re.search(message, fault.problem) for fault in faults)
