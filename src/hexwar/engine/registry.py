"""Finding games through the `hexwar.games` entry point, or in a folder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import EntryPoint, entry_points
from inspect import isabstract
from os import PathLike, fspath, sep
from pathlib import Path
from typing import Any, TypeVar, overload

from hexwar.engine.game import Game, instance
from hexwar.errors import HexwarError, PluginError, UnknownName, WrongType
from hexwar.packs import Pack
from hexwar.packs.pack import GAME

G = TypeVar("G", bound=Game[Any])

GROUP = "hexwar.games"


def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def games() -> tuple[str, ...]:
    """Return the names of the installed games, in alphabetical order. This imports none of them.

    Examples:
        >>> import hexwar
        >>> "salerno" in hexwar.games()
        True
    """
    return tuple(sorted(_entry_points()))


def _entry_point(name: str) -> EntryPoint:
    entries = _entry_points()
    if name not in entries:
        raise UnknownName("game", name, sorted(entries))
    return entries[name]


def package_of(name: str) -> str:
    """Return the package that holds a game's rules, which this does not import."""
    if game_folder(name):
        return "hexwar.series.classic"
    return _entry_point(name).module.partition(".")[0]


@contextmanager
def _blaming(name: str, *, unless: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Turn whatever a plugin's code raises into an error that names the plugin."""
    try:
        yield
    except unless:
        raise
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, HexwarError) else repr(error)
        raise PluginError(f"{_described(name)} failed to load: {cause}") from error


def _described(name: str) -> str:
    return f"the game {name} ({_entry_point(name).value})"


def game_class(name: str) -> type[Game[Any]]:
    """Return the class that an installed plugin registers under a name."""
    entry = _entry_point(name)
    with _blaming(name):
        found = entry.load()
    if not (isinstance(found, type) and issubclass(found, Game)):
        raise PluginError(f"{_described(name)} is not a subclass of hexwar.Game")
    return found


def classic_game() -> type[Game[Any]]:
    """Return the class of every game that is a folder."""
    from hexwar.series.classic import ClassicGame  # It is built on this package.

    return ClassicGame


def game_folder(name: str | PathLike[str]) -> Path | None:
    """Return the folder that a user means by a game, or None if they mean an installed one."""
    path = Path(name)
    if isinstance(name, str) and (name in _entry_points() or not name):
        return None
    if path.name.casefold() == GAME:
        return path.parent
    return path if path.is_dir() or {"/", sep} & set(fspath(name)) or name == path else None


def source(name: str | PathLike[str]) -> tuple[type[Game[Any]], Pack]:
    """Return the class and own pack of an installed game or a folder, without checking them."""
    if folder := game_folder(name):
        return classic_game(), Pack.of_game(folder)
    cls = game_class(fspath(name))
    with _blaming(fspath(name)):
        return cls, cls.bundled_pack()


def installed(name: str, override: Callable[[Pack], Pack]) -> Game[Any]:
    """Return an installed game, with the pack that `override` makes of its own."""
    cls = game_class(name)
    with _blaming(name):
        bundled = cls.bundled_pack()
    pack = override(bundled)
    # A fault in a pack that a user has changed is the user's to mend.
    with _blaming(name, unless=(HexwarError,) if pack != bundled else ()):
        return instance(cls, pack)


@overload
def load(name: type[G], pack: str | PathLike[str] | None = None) -> G: ...
@overload
def load(name: str | PathLike[str], pack: str | PathLike[str] | None = None) -> Game: ...
def load(name: str | PathLike[str] | type[Game], pack: str | PathLike[str] | None = None) -> Game:
    """Load a game's rules and components.

    Args:
        name: An installed game's name, a folder with a `game.toml`, or a game's class. Given the
            class, a type checker knows the game's own state and units.
        pack: A folder or a workbook of your own components, which replace the bundled ones.

    Returns:
        The game. Loading the same one again gives the same object.

    Raises:
        UnknownName: No such game is installed.
        PluginError: The game's code is broken.
        PackError: Your files have faults.

    Examples:
        >>> import hexwar
        >>> hexwar.load("salerno").sides
        ('allied', 'german')
    """

    def override(own: Pack) -> Pack:
        return own if pack is None else own.overridden_by(pack)

    if isinstance(name, str | PathLike) and (folder := game_folder(name)):
        return instance(classic_game(), override(Pack.of_game(folder)))
    if isinstance(name, str):
        return installed(name, override)
    if not (isinstance(name, type) and issubclass(name, Game)) or isabstract(name):
        raise WrongType(f"expected a game's name or class, not {name!r}")
    return instance(name, override(name.bundled_pack()))
