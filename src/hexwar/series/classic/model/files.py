"""Reading `game.toml` and the scenarios. Every name in them is held to what the game has."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from attrs import evolve

from hexwar.engine import Position
from hexwar.engine.plain import from_plain, meant
from hexwar.engine.scenario import scenario_file, scenario_table
from hexwar.errors import Fault, PackError, PositionError, UnknownName
from hexwar.packs import Pack, cells
from hexwar.packs.pack import GAME
from hexwar.pieces import DUE
from hexwar.provenance import Provenance
from hexwar.series.classic.model import checks, words
from hexwar.series.classic.model.reader import SettingsReader, Words
from hexwar.series.classic.model.scenario import ClassicScenario
from hexwar.series.classic.model.settings import BY_DIE, FORMAT, Settings
from hexwar.series.classic.model.units import UNPLACED

C = TypeVar("C", bound=ClassicScenario)

_FREE_WORDS: Words = {"name": words.name, "colour": words.colour, "file": str.casefold}


def draft_settings(pack: Pack) -> Settings:
    """Return the settings with only their own names checked, so that the other files can be read.

    Raises `PackError` if they are unfit even for that.
    """
    table = pack.toml(GAME)
    if isinstance(version := table.get("format"), int) and version > FORMAT:
        raise PackError(Fault(GAME, f"this game has format {version}: it needs a newer hexwar"))
    unchecked = SettingsReader(GAME, pack.text(GAME), _FREE_WORDS).read(Settings, table)
    assert unchecked  # Every setting has a default.
    reader = SettingsReader(GAME, pack.text(GAME), own_words(pack, unchecked))
    settings = reader.read(Settings, table)
    assert settings
    if unfit := list(checks.unfit_names(settings)):
        for path, problem in unfit:
            reader.refuse(path, problem)
        raise PackError(*reader.faults)
    pack.findings.refuse(*reader.faults)
    return settings


def checked_settings(pack: Pack, known: Words) -> Settings:
    """Return the settings, with each word among the `known` ones and none at odds with another."""
    reader = SettingsReader(GAME, pack.text(GAME), known)
    settings = reader.read(Settings, pack.toml(GAME))
    assert settings
    for path, problem in () if reader.faults else checks.conflicts(settings):
        reader.refuse(path, problem)
    pack.findings.refuse(*reader.faults)
    return settings


def own_words(pack: Pack, settings: Settings) -> Words:
    """Return the readers of the names that `game.toml` itself brings in."""
    return {
        **_FREE_WORDS,
        "side": one_of("side", settings.sides),
        "unit class": one_of("unit class", settings.classes),
        "box": one_of("box", settings.boxes),
        "weather": one_of("weather", settings.weather.kinds),
        "weather or roll": one_of("weather", (*settings.weather.kinds, BY_DIE)),
        "file": one_of("file", [name for name in pack.files if name.endswith(".csv")]),
    }


def one_of(kind: str, known: Iterable[str]) -> Callable[[str], str]:
    """Return the reader of a word that must be one of some."""
    return partial(cells.one_of, kind, tuple(known))


def read_scenario(pack: Pack, name: str, schema: type[C], settings: Settings, known: Words) -> C:
    """Return a scenario, with the units that are set up freely or arrive later in their boxes."""
    file = scenario_file(name)
    try:
        table = scenario_table(pack, name)
        setup = from_plain(table.pop("position", {}), dict[str, Any], "the position")
        position = Position.from_plain({**setup, "scenario": name})
    except (PositionError, UnknownName) as error:
        raise PackError(Fault(file, str(error))) from None
    reader = SettingsReader(file, pack.text(file), known)
    provenance = Provenance.weakest(pack.sources(file))
    scenario = reader.read(schema, table, name=name, position=position, provenance=provenance)
    if not scenario:
        raise PackError(*reader.faults)
    units = _with_boxed(position.units, scenario, reader)
    for path, problem in checks.scenario_conflicts(scenario, settings):
        reader.refuse(path, problem)
    pack.findings.refuse(*reader.faults)
    return evolve(scenario, title=scenario.title or name, position=evolve(position, units=units))


def _with_boxed(
    placed: Mapping[str, Any], scenario: ClassicScenario, reader: SettingsReader
) -> dict[str, Any]:
    units = dict(placed)
    for key, box in (("setup", UNPLACED), ("arrivals", DUE)):
        for number, group in enumerate(getattr(scenario, key)):
            for id in group.units:
                if meant(id, units) in units:
                    reader.refuse((key, number, "units"), f"{id} has a place already")
                else:
                    units[id] = box
    return units
