"""From a TOML file's tables to frozen settings, with every fault and the line that it is on."""

import re
import reprlib
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import UnionType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from hexwar.engine.plain import meant, own_fields
from hexwar.errors import Fault, UnknownName
from hexwar.grid import Sheet
from hexwar.packs import cells
from hexwar.values import FrozenMap

T = TypeVar("T")

Path: TypeAlias = tuple[str | int, ...]
Words: TypeAlias = Mapping[str, Callable[[str], str]]
"""For each kind of word, a function that returns its standard spelling or raises `ValueError`."""

_FAULTY: Any = object()
_LARGEST_FACTOR = 100


@attrs.frozen
class _Sheet:
    prefix: str = ""
    columns: Annotated[int, range(-999, 1000)] = 0
    rows: Annotated[int, range(-999, 1000)] = 0


class SettingsReader:
    """Reads one file. A faulty setting joins the `faults` and keeps its default."""

    def __init__(self, file: str, text: str, words: Words) -> None:
        self.file, self.text, self.words = file, text, dict(words)
        self.faults: list[Fault] = []

    def read(self, schema: type[T], table: Mapping[str, Any], **given: Any) -> T | None:
        """Return the settings, or None if one that has no default is missing or faulty."""
        self._root = schema
        settings = self._section(schema, table, (), given)
        return None if settings is _FAULTY else settings

    def refuse(self, path: Path, problem: str) -> None:
        """Note a fault in the setting that some keys lead to."""
        name = ".".join(key for key in path if isinstance(key, str))
        fault = Fault(self.file, f"{name}: {problem}" if name else problem, self._line(path))
        self.faults.append(fault)

    def _value(self, kind: Any, value: Any, path: Path) -> Any:
        try:
            return self._converted(kind, value, path)
        except ValueError as error:
            self.refuse(path, str(error))
            return _FAULTY

    def _converted(self, kind: Any, value: Any, path: Path) -> Any:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return self._converted(arguments[0], value, path)
        if origin is tuple:
            listed = enumerate(value if isinstance(value, list) else [value])
            items = (self._value(arguments[0], item, (*path, n)) for n, item in listed)
            return tuple(item for item in items if item is not _FAULTY)
        if origin is FrozenMap:
            pairs = [
                (
                    self._value(arguments[0], key, (*path, key)),
                    self._value(arguments[1], item, (*path, key)),
                )
                for key, item in _table(value).items()
            ]
            return FrozenMap(pair for pair in pairs if _FAULTY not in pair)
        if kind is Sheet:
            sheet = self._section(_Sheet, _table(value), path, {})
            return Sheet(*attrs.astuple(sheet))
        if attrs.has(kind):
            return self._section(kind, _table(value), path, {})
        if isinstance(value, dict | list):
            raise ValueError(f"expected one value, not {reprlib.repr(value)}")
        if origin is Annotated:
            return self._limited(arguments[1], value)
        if origin is Literal:
            return cells.one_of("choice", arguments, str(value))
        if kind is Fraction and not 0 <= cells.number(str(value)) <= _LARGEST_FACTOR:
            raise ValueError(f"expected a factor from 0 to {_LARGEST_FACTOR}, not {value}")
        if kind is bool and str(value).casefold() not in ("true", "false", "yes", "no"):
            raise ValueError(f"expected true or false, not {reprlib.repr(value)}")
        return cells.reader(kind)(str(value))

    def _limited(self, limit: range | str, value: object) -> int | str:
        if isinstance(limit, range):
            if (number := cells.whole_number(str(value))) not in limit:
                raise ValueError(f"expected {limit[0]} to {limit[-1]}, not {number}")
            return number
        if isinstance(value, float):  # TOML has made 6.1 of rule 6.10, or 12.3 of hex 12.30.
            raise ValueError(f"put this in quotation marks, or it is read as the number {value}")
        return self.words.get(limit, str)(str(value))

    def _section(self, schema: Any, table: Mapping[str, Any], path: Path, given: Any) -> Any:
        fields = {n: f for n, f in own_fields(schema, object).items() if n not in given}
        values = {}
        for key, value in table.items():
            self.words["setting"] = cells.among(*fields, kind="setting")
            if (name := meant(key, fields)) not in fields:
                self.faults.append(self._unknown_setting(key, list(fields), path))
            elif name in values:
                self.refuse((*path, key), "is given twice")
            else:
                values[name] = self._value(fields[name].type, value, (*path, key))
        needed = [name for name, field in fields.items() if field.default is attrs.NOTHING]
        for name in (name for name in needed if name not in values):
            self.refuse(path, f"{name!r} is missing")
        sound = {name: value for name, value in values.items() if value is not _FAULTY}
        return schema(**sound, **given) if sound.keys() >= set(needed) else _FAULTY

    def _unknown_setting(self, key: str, known: list[str], path: Path) -> Fault:
        """Name the heading under which a setting belongs, or else the nearest one under this."""
        sections = {n: f.type for n, f in own_fields(self._root, object).items()}
        homes = [f"[{n}]" for n, s in sections.items() if s and attrs.has(s) and _has(s, key)]
        homes += ["no heading"] * (key in sections)
        unknown = UnknownName("setting", key, known)
        problem = str(unknown)
        if homes and not (len(homes) > 1 and unknown.nearest):
            problem = f"the setting {key!r} belongs under {' or '.join(homes)}"
        elif not unknown.nearest:
            problem = f"unknown setting {key!r}; choose from {', '.join(known)}"
        heading = ".".join(part for part in path if isinstance(part, str))
        where = f"[{heading}]: " if heading else ""
        return Fault(self.file, where + problem, self._line((*path, key)))

    def _line(self, path: Path) -> int | None:
        """Find each key after the one before it, and a list's table by counting its headings."""
        text, place, last = re.sub(r"(?m)^\s*?#.*", _blank, self.text), None, ""
        for key in path:
            if isinstance(key, str):
                last = rf"(?<![\w-]){re.escape(key)}[\"']?[ \t]*"
                places = [m.start() for m in re.finditer(last + r"[=.\]]", text)]
                place = next((p for p in places if p >= (place or 0)), place)
            elif key < len(headings := list(re.finditer(last + r"\]\]", text))):
                place = headings[key].start()
        return None if place is None else text.count("\n", 0, place) + 1


def _blank(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n")


def _has(section: type, key: str) -> bool:
    return key in own_fields(section, object)


def _table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"expected a table such as {{ name = value }}, not {reprlib.repr(value)}")
    return value
