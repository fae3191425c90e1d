"""What a user has learnt in one bundled game holds in the others."""

import inspect
from collections import defaultdict
from importlib import import_module
from pkgutil import walk_packages

import pytest

import hexwar
from hexwar.board import cost_rule
from hexwar.combat import column_shift
from hexwar.engine import Verb, verbs
from hexwar.pieces import ids

DUELS = {
    "june6": ("US-8/4", "GE-32/16LW", "maximum efficiency"),
    "kasserine": ("GE-12-5", "US-I-26", "axis declaration"),
    "noretreat": ("GE-148", "US-92", "german combat"),
    "salerno": ("GE-I79", "US-141", "german combat"),
    "sicily": ("US-16", "GE-1HG", "allied declaration"),
}
FIELDS = {"june6": (("E2005", "E2006"), "E1001-E3120"), "sicily": (("0524", "0525"), "0121-0929")}
GAMES = list(DUELS)


def own_verbs(game):
    package = import_module(f"hexwar_{game}")
    shared = [getattr(verbs, name) for name in verbs.__all__]
    for module in walk_packages(package.__path__, f"{package.__name__}."):
        values = vars(import_module(module.name)).values()
        yield from (v for v in values if isinstance(v, Verb) and not any(v is s for s in shared))


def test_a_word_that_two_games_use_is_the_cores():
    users = defaultdict(set, {getattr(verbs, name): {"core"} for name in verbs.__all__})
    for game in GAMES:
        for verb in own_verbs(game):
            users[verb].add(game)
    assert set().union(*users.values()) == {"core", *GAMES}
    assert {word: games for word, games in users.items() if len(games) > 1} == {}


def keywords(method):
    parameters = list(inspect.signature(method).parameters.values())
    assert [parameter.name for parameter in parameters[:3]] == ["self", "hex", "attackers"]
    assert all(parameter.kind is parameter.KEYWORD_ONLY for parameter in parameters[3:])
    return {parameter.name for parameter in parameters[3:]}


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_is_declared_with_the_keywords_of_its_odds(game):
    state = hexwar.load(game).state_type
    assert keywords(state.attack_script) | {"support"} <= keywords(state.odds)


@pytest.mark.parametrize("name", GAMES)
def test_a_modifier_reads_the_same_things_of_any_battle(name):
    @column_shift("H1", "it only looks on")
    def onlooker(battle):
        assert isinstance(battle, import_module(f"hexwar_{name}").Battle)
        seen.append((battle.side, battle.hex, ids(battle.attackers), ids(battle.defenders)))
        assert battle.state.game is game
        return 0

    game, seen = hexwar.load(name), []
    game = game.variant("watched", modifiers=game.modifiers.adding(onlooker))
    attacker, defender, phase = DUELS[name]
    (here, there), field = FIELDS.get(name, (("0504", "0505"), "0101-0909"))
    units = {attacker: here, defender: there}
    state = game.position(map=hexwar.Sketch(field), phase=phase, units=units)
    seen.clear()
    state.odds(there, attacker)
    assert set(seen) == {(state.unit(attacker).side, there, (attacker,), (defender,))}


@pytest.mark.parametrize("name", GAMES)
def test_every_game_answers_the_same_questions(name):
    game = hexwar.load(name)
    state = game.start(game.scenarios[0])
    first, second = game.sides
    assert state.rules is game.scenario(state.scenario)
    assert state.controlled(first) | state.controlled(second)
    assert not state.controlled(first) & state.controlled(second)
    assert any(state.in_supply(unit.id) for unit in state.units.on_map())
    for question in (state.controlled, state.supply, state.zoc, state.occupied):
        with pytest.raises(hexwar.UnknownName, match="side"):
            question("neutral")


@pytest.mark.parametrize("name", GAMES)
def test_a_house_rule_that_is_rewritten_under_its_old_name_takes_effect(name):
    @cost_rule("H1", "nothing moves")
    def frozen_solid(step, cost):
        return None

    def asked(variant):
        mover, _, phase = DUELS[name]
        (here, _), field = FIELDS.get(name, (("0504", "0505"), "0101-0909"))
        state = variant.position(map=hexwar.Sketch(field), phase=phase, units={mover: here})
        return state.graph(mover).number_of_edges(), state.zoc(state.unit(mover).side)

    game = hexwar.load(name)
    rules = game.cost_rules.adding(frozen_solid)
    assert asked(game.variant("mine", cost_rules=game.cost_rules))[0] > 0
    steps, zone = asked(game.variant("mine", cost_rules=rules))
    assert (steps, zone) == (0, asked(game.variant("new", cost_rules=rules))[1])
