"""Whether a scenario fits the rest of its pack."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hexwar.engine.position import examined
from hexwar.engine.scenario import Scenario, scenario_file
from hexwar.errors import Fault, HexwarError, UnknownName
from hexwar.packs.needs import BECAUSE, Miss
from hexwar.packs.text import row_with

if TYPE_CHECKING:
    from hexwar.engine.game import Game


def key_faults(game: "Game[Any]", scenario: Scenario) -> list[Fault]:
    """Return the unknown names, and the figures out of range, among a scenario's own keys."""
    _, misses = game.pack.needs.resolved(scenario, type(scenario), unit=scenario.position.units)
    return [_missed(game, scenario, miss) for miss in misses]


def scenario_faults(game: "Game[Any]", scenario: Scenario) -> list[Fault]:
    """Return what is wrong with a scenario's keys, tracks, set-up and reinforcements."""
    return key_faults(game, scenario) or [*_gaps(game, scenario), *_set_up_faults(game, scenario)]


def _fault(game: "Game[Any]", scenario: Scenario, problem: str, word: object) -> Fault:
    file = scenario_file(scenario.name)
    return Fault(file, problem, row_with(file, game.pack.text(file), str(word)))


def _missed(game: "Game[Any]", scenario: Scenario, miss: Miss) -> Fault:
    word = miss.value if isinstance(miss.error, UnknownName) else miss.field
    return game.pack.needs.cause(
        miss.error, _fault(game, scenario, f"{miss.field}: {miss.error}", word)
    )


def _gaps(game: "Game[Any]", scenario: Scenario) -> Iterator[Fault]:
    turns = range(scenario.position.turn, scenario.last_turn + 1)
    for file, covered in game.tracks(scenario).items():
        if (gap := next((turn for turn in turns if turn not in covered), None)) is None:
            continue
        if file in game.pack.overrides:
            needed = f"{BECAUSE}{scenario_file(scenario.name)} needs"
            yield Fault(file, f"lacks the turn '{gap}'{needed}")
        else:
            yield _fault(game, scenario, f"{file} has no turn {gap}", "last_turn")


def _set_up_faults(game: "Game[Any]", scenario: Scenario) -> Iterator[Fault]:
    needs = game.pack.needs
    try:
        state, mistakes = examined(scenario.position, game)
    except HexwarError as error:
        mistakes = [error]
    for mistake in mistakes:
        word = mistake.name if isinstance(mistake, UnknownName) else str(mistake).split()[0]
        word = word.removesuffix(":").removesuffix("'s")
        yield needs.cause(mistake, _fault(game, scenario, str(mistake), word))
    for unit in () if mistakes else state.units:
        if misses := needs.resolved(unit, type(unit))[1]:
            yield from (_missed(game, scenario, miss) for miss in misses)
        elif unit.box and not game.has_way_in(state, unit):
            yield _fault(game, scenario, f"{unit.id} waits off the map, and has no way in", unit.id)
