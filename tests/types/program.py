"""A user's program. A checker must object to the lines that are marked, and to no other."""

from typing import Any, assert_type

import hexwar
from hexwar_june6 import June6, June6State
from hexwar_kasserine import Kasserine, KasserineState
from hexwar_noretreat import NoRetreat, NoRetreatState
from hexwar_salerno import Salerno, SalernoState, SalernoUnit
from hexwar_sicily import Sicily, SicilyState


def opening(game: hexwar.Game) -> hexwar.State:
    return game.start(game.scenarios[0])


def whose_turn(state: hexwar.State) -> str | None:
    print(state.units[0].hexx)  # error
    return state.player


def report(match: hexwar.Match) -> dict[str, Any]:
    print(match.state.trun)  # error
    return match.state.view(match.state.seats[0]).to_plain()


def any_game() -> None:
    hexwar.load("salerno").start("avalanche").aply("x")  # error
    state = hexwar.load("salerno").start("avalanche")
    state.apply("end").aply("x")  # error
    state.apply(7)  # error
    print(state.weather)  # error
    print(state.view("allied").known.trun)  # error
    print(state.view("allied").units[0].hexx)  # error
    print(hexwar.Match(state).apply("end")[0].knd)  # error
    print(hexwar.Match.open("game.jsonl").state.trun)  # error
    print(report(hexwar.Match(state)), whose_turn(state))
    hexwar.json_schema("veiw")  # error
    hexwar.laod("salerno")  # error
    hexwar.load(int)  # error
    assert_type(hexwar.__version__, str)


def one_game() -> None:
    game = hexwar.load(Salerno)
    assert_type(game, Salerno)
    match = hexwar.Match(game.start("avalanche"), seed=1)
    assert_type(match.state, SalernoState)
    assert_type(match.state.units["GE-I79"], SalernoUnit)
    assert_type(hexwar.Match.open("game.jsonl", game).state, SalernoState)
    print(match.state.weather, match.state.odds("2715", "GE-I79", support=["german-air"]))
    print(match.state.wether)  # error
    match.state.odds("2715", "GE-I79", suport=[])  # error
    print(report(match), whose_turn(match.state), opening(game))


def the_other_games() -> None:
    assert_type(hexwar.load(June6).start("x"), June6State)
    assert_type(hexwar.load(Kasserine).start("x"), KasserineState)
    assert_type(hexwar.load(NoRetreat).start("x"), NoRetreatState)
    assert_type(hexwar.load(Sicily).start("x"), SicilyState)
