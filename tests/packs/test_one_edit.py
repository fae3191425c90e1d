"""No one slip in a pack changes a game without a word."""

import os

import pytest
from hypothesis import HealthCheck, Phase, event, given, settings

import hexwar
from tests.packs.edits import edits, judge

EDITS = int(os.environ.get("HEXWAR_PACK_EDITS", "3"))


@pytest.mark.parametrize("name", hexwar.games())
def test_the_check_names_the_file_or_the_game_is_whole(name, tmp_path_factory):
    @settings(
        max_examples=EDITS,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(edits(name))
    def holds(edit):
        event(judge(edit, tmp_path_factory.mktemp("pack")))

    holds()
