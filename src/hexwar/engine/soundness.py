"""Whether a scenario fits the rest of its pack."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from hexwar.engine.plain import own_fields, respelt
from hexwar.engine.position import examined
from hexwar.engine.scenario import Scenario, scenario_file
from hexwar.engine.state import State
from hexwar.errors import Fault, HexwarError, UnknownName
from hexwar.packs.declared import Between, Named, walker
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


def late_turns(scenario: Scenario) -> dict[str, int]:
    """Return each key of a scenario that names a turn after its last, with that turn."""
    late = {}

    def visit(mark: Between | Named, value: Any, field: str) -> Any:
        if mark == Named("turn") and value > scenario.last_turn:
            late[field] = value
        return value

    schema: Any = type(scenario)
    if walk := walker(schema):
        walk(scenario, visit, "")
    return late


def _fault(game: "Game[Any]", scenario: Scenario, problem: str, word: str) -> Fault:
    text = game.pack.text(file := scenario_file(scenario.name))
    lines = list(enumerate(text.splitlines(), 1))
    if word in scenario.position.units and problem.startswith(word):
        # Other keys may name the unit, but its own row is in the set-up, which comes last.
        own = (n for n, line in reversed(lines) if line.partition("=")[0].strip(" \"'") == word)
        return Fault(file, problem, next(own, None) or row_with(file, text, word))
    within = (n for n, line in lines if (word or '""') in line.partition("#")[0])
    return Fault(file, problem, row_with(file, text, word) or next(within, None))


def _missed(game: "Game[Any]", scenario: Scenario, miss: Miss, unit: str = "") -> Fault:
    word = unit or (str(miss.value) if isinstance(miss.error, UnknownName) else miss.field)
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
            yield Fault(file, f"lacks turn {gap}{needed}")
        else:
            yield _fault(game, scenario, f"{file} has no turn {gap}", "last_turn")


def _marker_misses(state: State[Any, Any], scenario: Scenario) -> list[Miss]:
    fields, needs = own_fields(type(state), State), state.game.pack.needs
    hexes = state.board.layout.hexes  # A scenario may bring a map of its own.
    return [
        miss._replace(field=name)
        for name in respelt(scenario.position.markers, fields)
        if name in fields
        for miss in needs.resolved(getattr(state, name), fields[name].type, hex=hexes)[1]
    ]


def _subject(mistake: HexwarError) -> str:
    """The word by which to find a mistake's row: the name that it quotes, or else its first."""
    if isinstance(mistake, UnknownName):
        return mistake.name
    if quoted := re.match(r"unknown [^']+ '([^']+)'", str(mistake)):
        return quoted[1]
    return str(mistake).split()[0].removesuffix(":").removesuffix("'s")


def _set_up_faults(game: "Game[Any]", scenario: Scenario) -> Iterator[Fault]:
    needs = game.pack.needs
    try:
        state, mistakes = examined(scenario.position, game)
    except HexwarError as error:
        state, mistakes = None, [error]
    units = state.units if state else ()
    misses = [(miss, "") for miss in _marker_misses(state, scenario)] if state else []
    misses += [(miss, unit.id) for unit in units for miss in needs.resolved(unit, type(unit))[1]]
    if misses:
        yield from (_missed(game, scenario, miss, id) for miss, id in misses)
        return
    for mistake in mistakes:
        yield needs.cause(mistake, _fault(game, scenario, str(mistake), _subject(mistake)))
    for unit in () if mistakes else units:
        if unit.box and not game.has_way_in(state, unit):
            yield _fault(game, scenario, f"{unit.id} waits off the map, and has no way in", unit.id)
