"""Records that were cut short or edited."""

import json

import pytest

from hexwar import Match, RandomBot, Record, RecordError
from tests.packs.owner import TOY, with_files

MATCH = Match(TOY.start("raid"), 3)
MATCH.play([RandomBot(1), RandomBot(2)])
WHOLE = MATCH.record()


@pytest.fixture
def file(tmp_path):
    WHOLE.save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


def edit(file, number, change):
    lines = file.read_bytes().splitlines()
    lines[number - 1] = change(lines[number - 1])
    file.write_bytes(b"\n".join(lines) + b"\n")


def adding(**keys):
    return lambda line: json.dumps(json.loads(line) | keys).encode()


def test_a_record_cut_in_any_line_names_it_and_gives_back_all_before_it(file):
    lines = file.read_bytes().splitlines(keepends=True)
    for whole in range(2, len(lines)):
        file.write_bytes(b"".join(lines[:whole]) + lines[whole][:9])
        with pytest.raises(RecordError, match=f"line {whole + 1}: the record is cut short"):
            Record.open(file)
        recovered = Record.recover(file)
        assert recovered.entries == WHOLE.entries[: whole - 1]
    assert Match.open(recovered, TOY).state == MATCH.state


def test_a_record_that_lost_whole_lines_opens_and_says_so(file):
    assert Record.open(file).damage == ""
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:5]))
    assert "line 6: the record is cut short: only 5 of its" in Record.open(file).damage


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda line: line[:12] + b"\xc3", "not valid JSON"),
        (lambda line: b'{"position": 3}', "the position cannot be 3"),
        (adding(events=[{"rule": 1, "text": ""}]), "the rule cannot be 1"),
        (adding(events=[{"rule": "", "text": "", "trace": [[1]]}]), "the trace cannot be"),
        (lambda line: b"[" * 100_000, "nested deeper than the limit of 32"),
    ],
)
def test_an_edited_line_is_named_and_spoils_no_other(file, change, message):
    edit(file, 5, change)
    with pytest.raises(RecordError, match=rf"line 5: .*{message}.*before that \(2\) are whole"):
        Record.open(file)
    recovered = Record.recover(file)
    assert (recovered.entries, recovered.pack) == (WHOLE.entries[:3], WHOLE.pack)


def test_a_play_that_the_rules_refuse_has_a_line_and_what_came_before_it_replays(file):
    edit(file, 5, lambda line: b"\n" + adding(action="fly")(line))
    record = Record.open(file)
    with pytest.raises(RecordError, match="line 6: the rules refuse action 3"):
        Match.open(record, TOY)
    assert Match.open(record.before(3), TOY, auto_roll=False).history == MATCH.history[:2]


def test_a_match_records_what_its_owner_vouched_for():
    game = with_files({"pack.toml": 'vouched = ["crt.csv"]'})
    assert TOY.pack.restored(Match(game.start("raid")).record().pack) == game.pack


def test_keys_that_this_release_does_not_know_are_saved_again(file):
    for number in (1, 2, 3):
        edit(file, number, adding(comment=f"note {number}"))
    Record.open(file).save(file)
    lines = map(json.loads, file.read_bytes().splitlines()[:4])
    assert [line.get("comment") for line in lines] == ["note 1", "note 2", "note 3", None]
    assert Record.open(file) == WHOLE


def test_a_record_that_an_editor_saved_as_utf_16_opens(file):
    file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert Record.open(file) == WHOLE


def test_text_that_cannot_be_written_leaves_the_old_file_whole(file):
    edit(file, 3, adding(comment="\ud800"))
    before = file.read_bytes()
    with pytest.raises(RecordError, match="is not a character"):
        Record.open(file).save(file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])
