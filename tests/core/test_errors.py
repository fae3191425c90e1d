import pickle

import pytest

from hexwar import IllegalAction, PackError, UnknownName
from hexwar.errors import Fault


@pytest.mark.parametrize(
    ("name", "known", "message"),
    [
        ("SALERNO", ["sicily", "salerno"], "unknown game 'SALERNO'; did you mean 'salerno'?"),
        ("go", ["sicily", "salerno"], "unknown game 'go'; choose from sicily, salerno"),
        ("go", [str(n) for n in range(50)], "unknown game 'go'"),
    ],
)
def test_an_unknown_name_suggests_what_it_can(name, known, message):
    assert str(UnknownName("game", name, known)) == message


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (IllegalAction("8.1", "too far"), "too far (rule 8.1)"),
        (UnknownName("unit", "tnak", iter(["tank"])), "unknown unit 'tnak'; did you mean 'tank'?"),
        (PackError(Fault("crt.csv", "is empty", 2, "1:1")), "crt.csv, row 2, column 1:1: is empty"),
    ],
)
def test_an_error_keeps_its_message_from_one_process_to_another(error, message):
    assert str(pickle.loads(pickle.dumps(error))) == message
