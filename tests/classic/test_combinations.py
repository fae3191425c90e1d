"""Any combination of settings passes the conformance kit."""

from random import Random

from hypothesis import given, note, settings
from hypothesis import strategies as st

from hexwar.packs import Pack
from hexwar.series.classic import ClassicGame
from hexwar.testing import INVARIANTS, Conformance
from hexwar.testing.exploring import eager_action
from hexwar.testing.machine import machine_settings
from hexwar.testing.referee import Referee
from hexwar.testing.situations import situation
from tests.classic.combinations import game_files

GAMES = settings().max_examples // 4
ACTIONS_FROM_A_POSITION = 20


def check_play(state, rng):
    """What the kit's machine does. Hypothesis cannot run that inside another test."""
    referee = Referee(state, INVARIANTS)
    try:
        for _ in range(ACTIONS_FROM_A_POSITION):
            if not referee.match.state.result:
                referee.play(eager_action(referee.match.state, rng))
        referee.check_record()
    except Exception as error:
        note(referee.report(error, Conformance.records, 0, None))
        raise


@settings(machine_settings(), max_examples=GAMES)
@given(game_files(), st.integers(0, 999))
def test_a_drawn_game_passes_the_kit(files, seed):
    game = ClassicGame(Pack("").restored({**files, "bundled/pack.toml": ""}))
    kit = type("Drawn", (Conformance,), {"game": game, "shrink_attempts": 0})()
    kit.test_scenario_openings()
    kit.test_games_end()
    rng = Random(seed)
    check_play(game.position(situation(game, rng)), rng)
