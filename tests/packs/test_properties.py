"""Whatever a file holds, a reader returns a value or raises the library's own error."""

import json
from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexwar import HexwarError, Match, Position, RandomBot, Record
from hexwar.packs.spreadsheet import guarded, unguarded
from tests.core.toy import Toy
from tests.packs.owner import TOY, write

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

seeded = settings(
    max_examples=200, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def spoilt(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start, lost = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 1, 2, 4, 40]))
        data = data[:start] + draw(st.sampled_from(SCRAPS)) + data[start + lost :]
    return data


@st.composite
def with_a_wrong_part(draw, plain):
    key = draw(st.sampled_from(list(plain) if isinstance(plain, dict) else range(len(plain))))
    deeper = isinstance(plain[key], dict | list) and plain[key] and draw(st.integers(0, 9)) < 9
    copy = plain.copy()
    copy[key] = draw(with_a_wrong_part(plain[key]) if deeper else st.sampled_from(VALUES))
    return copy


def opens_some_and_refuses_the_rest(read, inputs):
    ends = Counter()

    @seeded
    @given(inputs)
    def attempt(data):
        try:
            ends["opened"] += bool(read(data))
        except HexwarError:
            ends["refused"] += 1

    attempt()
    return ends["opened"] > 0 and ends["refused"] > 0


def test_a_position(tmp_path):
    def opened(data):
        return Position.open(write(tmp_path, {"p.toml": data}) / "p.toml")

    def set_up(data):
        return TOY.position(Position.from_plain(data) if isinstance(data, dict) else opened(data))

    assert opens_some_and_refuses_the_rest(set_up, spoilt(POSITION))
    assert opens_some_and_refuses_the_rest(set_up, with_a_wrong_part(opened(POSITION).to_plain()))


def test_a_record(tmp_path):
    match, file = Match(TOY.start("raid"), 3), tmp_path / "game.jsonl"
    match.play([RandomBot(1), RandomBot(2)])
    match.save(file)
    header, *lines = map(json.loads, file.read_bytes().splitlines())
    header |= {"pack": TOY.pack.stored()}

    def written(lines):
        return "\n".join(map(json.dumps, lines)).encode()

    def replayed(data):
        file.write_bytes(data)
        record = Record.recover(file)
        return Match.open(record, Toy(TOY.pack.restored(record.pack)))

    wrong_header = with_a_wrong_part(header).map(lambda header: [header, *lines])
    edited = (wrong_header | with_a_wrong_part([header, *lines])).map(written)
    assert opens_some_and_refuses_the_rest(replayed, edited | spoilt(written([header, *lines])))


@seeded
@given(st.text("'=+-@/:. 012aE\"", min_size=1, max_size=4))
def test_a_guarded_cell_reads_back_as_it_was(cell):
    assert unguarded(guarded(cell)) == cell
