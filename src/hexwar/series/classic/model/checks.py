"""Settings that are each sound, but do not fit together. Each is yielded with its keys."""

from collections.abc import Iterator
from typing import TypeAlias

from hexwar.engine import CHANCE
from hexwar.packs.text import keyword
from hexwar.pieces import DUE, ELIMINATED
from hexwar.series.classic.model.reader import Path
from hexwar.series.classic.model.scenario import ClassicScenario
from hexwar.series.classic.model.settings import BY_DIE, Settings
from hexwar.series.classic.model.tables import FORBIDDEN
from hexwar.series.classic.model.units import EXITED, UNPLACED

Problems: TypeAlias = Iterator[tuple[Path, str]]

_FACES = 6
_MOST_DIGITS = 4
_NO_DIE = f"{BY_DIE!r} needs the weather of each face in weather.by_die"


def unfit_names(settings: Settings) -> Problems:
    """Yield what is wrong with the names on which all the other files depend."""
    if len(settings.sides) != 2 or CHANCE in settings.sides:
        yield ("sides",), f"expected two sides, neither of them named {CHANCE!r}"
    if not 1 <= settings.numbering.digits <= _MOST_DIGITS or not settings.numbering.sheets:
        yield ("numbering",), f"expected 1 to {_MOST_DIGITS} digits, and at least one sheet"
    if not settings.classes:
        yield ("classes",), "expected at least one class of unit"
    for key in ("sides", "classes", "boxes"):
        if len(set(map(keyword, names := getattr(settings, key)))) < len(names):
            yield (key,), "a name stands twice"
    for box in sorted({*settings.boxes} & {DUE, ELIMINATED, EXITED, UNPLACED}):
        yield ("boxes",), f"every game has the box {box!r}: choose another name"


def conflicts(settings: Settings) -> Problems:
    """Yield each setting that could never take effect, or that another one contradicts."""
    weather, combat, arrivals = settings.weather, settings.combat, settings.reinforcements
    if len(weather.by_die) not in (0, _FACES):
        yield ("weather", "by_die"), f"expected the weather of each of the die's {_FACES} faces"
    if BY_DIE in weather.by_turn and not weather.by_die:
        yield ("weather", "by_turn"), _NO_DIE
    if combat.compulsory and combat.below_table == FORBIDDEN:
        yield ("combat", "below_table"), f"a compulsory attack cannot be {FORBIDDEN}"
    if settings.zones.bonds and settings.zones.kind == "none":
        yield ("zones", "bonds"), "bonds need zones, and zones.kind is 'none'"
    for side in settings.sides:
        phases = settings.phases(side)
        if not {"movement", "combat"} & {*phases}:
            yield ("sequence", "phases"), f"{side} has neither a movement nor a combat phase"
        if side in settings.supply.sources:
            yield from _lacking(settings, side, "supply", "supply", "sources")
        if steps := settings.replacements.steps.get(side):
            yield from _lacking(settings, side, "replacements", "replacements", "steps")
        if arrivals.return_after:
            yield from _lacking(settings, side, "reinforcements", "reinforcements", "return_after")
        returns = arrivals.return_after or (steps and settings.replacements.rebuild)
        if returns and not arrivals.home.get(side):
            yield ("reinforcements", "home"), f"{side} needs hexes for its units to come back in"


def scenario_conflicts(scenario: ClassicScenario, settings: Settings) -> Problems:
    """Yield what a scenario asks for that the game's settings cannot give."""
    if BY_DIE in scenario.weather and not settings.weather.by_die:
        yield ("weather",), _NO_DIE
    for side in scenario.sources:
        yield from _lacking(settings, side, "supply", "sources")
    for side in (side for side, steps in scenario.replacements.items() if steps):
        yield from _lacking(settings, side, "replacements", "replacements")
    phases = {phase for side in settings.sides for phase in settings.phases(side)}
    for number, arrival in enumerate(scenario.arrivals):
        if "reinforcements" not in phases:
            yield ("arrivals", number), "sequence.phases in game.toml lacks 'reinforcements'"
        if arrival.turn > scenario.last_turn:
            yield ("arrivals", number, "turn"), f"the game ends after turn {scenario.last_turn}"
    for number, win in enumerate(scenario.victory.wins):
        if win.at_least and not win.holds:
            yield ("victory", "wins", number, "at_least"), "needs some hexes in 'holds'"


def _lacking(settings: Settings, side: str, phase: str, *path: str) -> Problems:
    if phase not in settings.phases(side):
        yield path, f"{side} has no {phase} phase: add {phase!r} to sequence.phases in game.toml"
