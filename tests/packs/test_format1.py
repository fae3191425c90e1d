"""Files of format 1, which every release must open. Never write them again: mend the reader."""

import json
import tomllib
from pathlib import Path

import pytest

import hexwar
from hexwar import Match, Position, Record

FOLDER = Path(__file__).parent / "format1"

each_game = pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.jsonl")))


@each_game
def test_a_record_is_read_to_its_end_and_resumes_from_each_turn(name):
    file = FOLDER / f"{name}.jsonl"
    header, *lines = map(json.loads, file.read_bytes().splitlines())
    record = Record.open(file)
    assert [play.action for play in record.plays] == [n["action"] for n in lines if "action" in n]
    assert (header["format"], record.damage) == (1, "")
    assert record.positions
    for position in record.positions:
        state = Match.open(record, turn=position.turn, auto_roll=False).state
        assert (state.game.name, state.turn) == (name, position.turn)
        assert state.game.pack.text("units.csv") == header["pack"]["units.csv"]
        assert hexwar.Provenance.USER not in state.game.provenance.values()


@each_game
def test_a_position_opens_with_each_unit_in_its_place(name):
    file = FOLDER / f"{name}.toml"
    written = tomllib.loads(file.read_text("utf-8"))
    state = Position.open(file).unsettled(hexwar.load(name))
    places = {id: at if isinstance(at, str) else at["at"] for id, at in written["units"].items()}
    assert {unit.id: unit.place for unit in state.units} == places
    assert state.settled().player


def test_an_exported_pack_keeps_the_one_cell_that_its_user_changed():
    game = hexwar.load("salerno", pack=FOLDER / "salerno-pack")
    assert game.pack.chart("crt.csv")["1", "2:1"] == "EX"  # The printed cell is A1.
    assert game.provenance["rally.csv"] is hexwar.Provenance.PRINTED
    assert game.provenance["crt.csv"] is hexwar.Provenance.USER
