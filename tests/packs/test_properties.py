"""Whatever a file holds, a reader returns a value or raises the library's own error."""

import json
import os
from contextlib import suppress
from random import Random

from hexwar import HexwarError, Match, Position, RandomBot, Record
from hexwar.packs.spreadsheet import guarded, unguarded
from tests.core.toy import Toy
from tests.packs.owner import TOY, write

SEEDS = range(int(os.environ.get("HEXWAR_FUZZ_SEEDS", "150")))
SCRAPS = [
    *(bytes([byte]) for byte in b",;\t\n\r\"'=[]{}.-/: 0\0\xff\x81"),
    *(text.encode() for text in ("½", "٣", "²", "1/0", "0:1", "1:0", "2-Jan", "9" * 5000, "-1")),
    *(b"true", b"nan", b"1e999", b"[]", b"{}", b"1979-05-27", b"tank", b"9999", b"4:1", b""),
]
VALUES = [None, True, -1, 0, 2.5, 10**30, "", "tank", "0101", [], [[]], ["a", 1], {}, {"a": {}}]
POSITION = b"""format = 1
scenario = "campaign"
turn = 2
phase = "red movement"
options = { weather = "wet" }
markers = { plan = "dig", losses = { blue = 2 } }
units = { tank = "0101", giant = { at = "0303", like = "guard", movement = "7/3" } }
map = { area = "0101-0303", hexes = { 0202 = "hill town" }, hexsides = { road = "0101/0102" } }
"""


def spoilt(data, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        data = data[:start] + rng.choice(SCRAPS) + data[start + rng.choice([0, 1, 2, 4, 40]) :]
    return data


def with_a_wrong_value(plain, rng):
    if not (isinstance(plain, dict | list) and plain) or rng.random() < 0.1:
        return rng.choice(VALUES)
    copy = plain.copy()
    key = rng.choice(list(plain) if isinstance(plain, dict) else range(len(plain)))
    copy[key] = with_a_wrong_value(plain[key], rng)
    return copy


def test_a_position(tmp_path):
    plain = Position.open(write(tmp_path, {"p.toml": POSITION}) / "p.toml").to_plain()
    opened = 0
    for rng in map(Random, SEEDS):
        with suppress(HexwarError):
            write(tmp_path, {"p.toml": spoilt(POSITION, rng)})
            opened += bool(TOY.position(Position.open(tmp_path / "p.toml")))
        with suppress(HexwarError):
            edited = with_a_wrong_value(plain, rng)
            if isinstance(edited, dict):
                opened += bool(TOY.position(Position.from_plain(edited)))
    assert 0 < opened < len(SEEDS)


def test_a_record(tmp_path):
    match, file = Match(TOY.start("raid"), 3), tmp_path / "game.jsonl"
    match.play([RandomBot(1), RandomBot(2)])
    match.save(file)
    header, *lines = map(json.loads, file.read_bytes().splitlines())
    whole = [header | {"pack": TOY.pack.stored()}, *lines]
    replayed = 0
    for rng in map(Random, SEEDS):
        edited = whole.copy()
        place = rng.choice([0, rng.randrange(len(whole))])
        edited[place] = with_a_wrong_value(whole[place], rng)
        edited, intact = ("\n".join(map(json.dumps, each)).encode() for each in (edited, whole))
        for data in (edited, spoilt(intact, rng)):
            file.write_bytes(data)
            with suppress(HexwarError):
                record = Record.recover(file)
                replayed += bool(Match.open(record, Toy(TOY.pack.restored(record.pack))))
    assert 0 < replayed < 2 * len(SEEDS)


def test_a_guarded_cell_reads_back_as_it_was():
    for rng in map(Random, SEEDS):
        cell = "".join(rng.choices("'=+-@/:. 012aE\"", k=rng.randint(1, 4)))
        assert unguarded(guarded(cell)) == cell
