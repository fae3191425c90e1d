"""Events as data."""

import json
import pickle
from random import Random

import pytest
from attrs import frozen

import hexwar
from hexwar import Event, Match, Record, RecordError
from hexwar.engine import Roll
from hexwar.testing import Transition, play
from hexwar.testing.events import changes_are_told, untold
from hexwar.testing.exploring import eager_action
from tests.procedures.skirmish import Skirmish

GAME = Skirmish()
WAY = {"units", "side", "from", "to", "path"}
KEYS = {
    "move": WAY,
    "retreat": WAY,
    "advance": WAY,
    "place": {"units", "side", "to"},
    "roll": {"die", "roll", "modifier", "total", "purpose"},
    "combat": {"hexes", "attackers", "defenders", "side", "attack", "defense", "ratio"}
    | {"roll", "modifier", "result"},
    "loss": {"units", "side", "hex", "steps", "left"},
    "eliminate": {"units", "side", "hex", "steps", "to"},
    "control": {"hexes", "side"},
    "score": {"side", "points"},
    "end": {"winner", "level"},
    "note": {"units"},
}


def contact():
    return GAME.position(phase="blue combat", units={"tank": "0302", "guard": "0303"})


def told(state):
    return [(event.kind, event.data) for event in state.events]


def test_the_procedures_tell_a_combat_and_its_losses():
    # 4 against 2 is 2:1, where a 6 is DE. The guard has two steps.
    combat, loss, end = told(play(contact(), "attack 0303, roll 6"))
    forces = {"hexes": ["0303"], "attackers": ["tank"], "defenders": ["guard"], "side": "blue"}
    odds = {"attack": 4, "defense": 2, "ratio": "2:1", "roll": 6, "modifier": 0, "result": "DE"}
    guard = {"units": ["guard"], "side": "red", "hex": "0303", "steps": 1}
    assert combat == ("combat", forces | odds)
    assert loss == ("loss", guard | {"left": 1})
    assert end == ("eliminate", guard | {"to": "eliminated"})


def test_a_move_gives_its_path():
    state = GAME.position(phase="blue movement", units={"tank": "0101", "guard": "0505"})
    way = {"from": "0101", "to": "0301", "path": ["0101", "0201", "0301"]}
    moved = play(state, "select tank, move 0301")
    assert told(moved) == [("move", {"units": ["tank"], "side": "blue", **way})]


@frozen
class Omen(Roll):
    rule, prompt = "9", "roll for an omen"

    text: str = ""
    witness: str = ""

    def seen_by(self, state):
        return (self.witness,) if self.witness else None

    def roll_modifier(self, state):
        return -2

    def rolled(self, state, roll):
        return state.log(self.rule, self.text) if self.text else state


ROLLED = {"die": "d6", "roll": 5, "modifier": -2, "total": 3, "purpose": "roll for an omen"}


def test_the_event_that_tells_a_rolls_outcome_has_the_die_and_its_modifier():
    state = contact().push(Omen("a crow")).apply("roll 5")
    assert ([event.text for event in state.events], told(state)) == (["a crow"], [("roll", ROLLED)])


def test_a_roll_that_nothing_tells_gets_an_event():
    assert told(contact().push(Omen()).apply("roll 5")) == [("roll", ROLLED)]


def test_a_secret_roll_is_absent_from_the_data_of_its_public_outcome():
    state = contact().push(Omen("a crow", witness="blue")).apply("roll 5")
    assert [event.kind for event in state.view("blue").events] == ["roll", "note"]
    assert told(state.view("red")) == [("note", {"units": []})]


def test_an_event_is_still_five_fields_and_its_data_is_a_copy():
    event = play(contact(), "attack 0303, roll 6").events[1]
    assert event == Event("", "guard loses a step") == ("", "guard loses a step", None, False, ())
    event.data["units"].clear()
    for copy in (event, event._replace(rule="9"), pickle.loads(pickle.dumps(event))):
        assert (copy.kind, copy.data["units"]) == ("loss", ["guard"])


@pytest.fixture
def saved(tmp_path):
    match = Match(contact(), auto_roll=False)
    match.script(["attack 0303", "roll 6"])
    match.save(tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl", match


def test_a_record_stores_kinds_and_data(saved):
    file, match = saved
    assert told(Record.open(file).plays[-1]) == told(match.state)


def test_a_record_with_an_unknown_kind_is_refused(saved):
    file, _ = saved
    file.write_text(file.read_text("utf-8").replace('"kind": "loss"', '"kind": "woe"'), "utf-8")
    with pytest.raises(RecordError, match="woe"):
        Record.open(file)


@frozen
class Spirited(Roll):
    rule, prompt = "9", "roll for the spirits"

    changes: tuple

    def rolled(self, state, roll):
        return state.update("tank", **dict(self.changes))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [(("hex", "0101"), "leave it in 0302"), (("losses", 1), "4 to 3 steps")],
)
def test_the_kit_catches_a_change_that_no_event_tells(change, complaint):
    state = contact().push(Spirited((change,)))
    step = Transition(Match(state, auto_roll=False), state.actions()[0])
    with pytest.raises(AssertionError, match=complaint):
        step.check(changes_are_told)


@pytest.mark.parametrize("name", ["june6", "kasserine", "noretreat", "salerno", "sicily"])
def test_every_game_tells_every_change_as_data_with_the_same_keys(name):
    game, kinds = hexwar.load(name), set()
    for seed, scenario in enumerate(game.scenarios):
        state, rng = game.start(scenario), Random(seed)
        for _ in range(600):
            if state.result:
                break
            before, state = state, state.apply(eager_action(state, rng))
            assert not list(untold(before, state))
            for event in state.events:
                assert json.loads(json.dumps(event.data)) == event.data
                assert event.data.keys() == KEYS[event.kind]
                kinds.add(event.kind)
    assert kinds >= {"move", "place", "roll", "combat", "eliminate"}
