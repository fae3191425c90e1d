"""Finding games through the `hexwar.games` entry point."""

from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from typing import Any

from hexwar.engine.game import Game, instance
from hexwar.errors import PluginError, UnknownName

GROUP = "hexwar.games"


def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def games() -> tuple[str, ...]:
    """The names of the installed games. This imports none of them."""
    return tuple(sorted(_entry_points()))


def _entry_point(name: str) -> EntryPoint:
    entries = _entry_points()
    if name not in entries:
        raise UnknownName("game", name, sorted(entries))
    return entries[name]


def package_of(name: str) -> str:
    """The top-level package of an installed game, which this does not import."""
    return _entry_point(name).module.partition(".")[0]


def game_class(name: str) -> type[Game[Any]]:
    """The class that an installed plugin registers under a name."""
    entry = _entry_point(name)
    try:
        found = entry.load()
    except Exception as error:  # A stranger's module may raise anything as it is imported.
        raise PluginError(f"the game {name} ({entry.value}) failed to load: {error!r}") from error
    if not (isinstance(found, type) and issubclass(found, Game)):
        raise PluginError(f"the game {name} ({entry.value}) is not a subclass of hexwar.Game")
    return found


def load(name: str, pack: str | PathLike[str] | None = None) -> Game[Any]:
    """An installed game. The files in the folder `pack` override its bundled components."""
    cls = game_class(name)
    bundled = cls.bundled_pack()
    return instance(cls, bundled if pack is None else bundled.overridden_by(pack))
