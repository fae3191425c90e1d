"""Typed values to and from the plain data of TOML and JSON."""

import reprlib
from collections.abc import Collection, Mapping, Set
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

import attrs

from hexwar.errors import PositionError, UnknownName
from hexwar.packs import cells
from hexwar.packs.text import keyword
from hexwar.values import FrozenMap

if TYPE_CHECKING:
    import cattrs


def _origin(annotation: Any) -> object:
    return get_origin(annotation)


def _exactly(value: Any, kind: type) -> Any:
    """Left alone, cattrs would take 2.7 for 2, "no" for true and 101 for "101"."""
    if issubclass(kind, Enum):
        return _choice(value, kind)
    if kind is int and type(value) is float and value.is_integer():
        return int(value)
    if type(value) is not kind:
        raise ValueError(value)
    return value


def _choice(value: Any, kind: Any) -> Any:
    """Return a member of an enumeration or a `Literal`, in any letter case."""
    return cells.one_of("value", get_args(kind) or kind, str(value))


@cache
def _converter() -> "cattrs.Converter":
    import cattrs  # Loaded on first use, to keep `import hexwar` quick.

    converter = cattrs.Converter(
        detailed_validation=False,
        forbid_extra_keys=True,
        omit_if_default=True,
        unstruct_collection_overrides={frozenset: sorted, tuple: list},
    )

    def read_map(items: Mapping[Any, Any], annotation: Any) -> FrozenMap[Any, Any]:
        key_type, value_type = get_args(annotation)
        return FrozenMap(
            (
                int(key) if key_type is int else converter.structure(key, key_type),
                converter.structure(value, value_type),
            )
            for key, value in items.items()
        )

    def read_sequence(items: Any, annotation: Any) -> Any:
        if isinstance(items, str | Mapping):
            raise ValueError(items)
        return get_origin(annotation)(
            converter.structure(i, get_args(annotation)[0]) for i in items
        )

    for kind in (bool, int, str):
        converter.register_structure_hook(kind, _exactly)
    converter.register_structure_hook_func(lambda t: _origin(t) is Literal, _choice)
    converter.register_structure_hook(Fraction, lambda value, _: cells.number(str(value)))
    converter.register_unstructure_hook(Fraction, str)
    converter.register_structure_hook_func(lambda t: _origin(t) is FrozenMap, read_map)
    converter.register_structure_hook_func(
        lambda t: _origin(t) is frozenset or get_args(t)[1:] == (...,), read_sequence
    )
    return converter


def to_plain(value: Any) -> Any:
    """Return a value as numbers, strings, lists and dicts."""
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, Mapping):
        return {str(to_plain(key)): to_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list | Set):
        return [to_plain(item) for item in (sorted(value) if isinstance(value, Set) else value)]
    if attrs.has(type(value)):
        return plain_fields(value, own_fields(type(value), object))
    plain = _converter().unstructure(value)
    return str(plain) if isinstance(plain, str) else plain


def from_plain(value: Any, annotation: Any, what: str) -> Any:
    """Convert plain data to a type, or raise a `PositionError` that says `what` was wrong."""
    try:
        return _converter().structure(to_plain(value), annotation)
    except Exception as error:  # cattrs raises many kinds, none with a base in common.
        hint = f": {error}" if isinstance(error, UnknownName) else ""
        raise PositionError(f"{what} cannot be {reprlib.repr(value)}{hint}") from error


def meant(name: str, known: Collection[str]) -> str:
    """Return the known name that matches in any case and spacing; if not just one does, `name`."""
    if name in known:
        return name
    spelt = keyword(str(name))
    matches = [candidate for candidate in known if keyword(candidate) == spelt]
    return matches[0] if len(matches) == 1 else name


def respelt(plain: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """Return a table with its keys spelt as the `known` ones. Raises if one is given twice."""
    table = {}
    for name, value in plain.items():
        if (key := meant(name, known)) in table:
            raise PositionError(f"{key!r} is given twice")
        table[key] = value
    return table


def own_fields(cls: type, base: type) -> dict[str, "attrs.Attribute[Any]"]:
    """Return the fields that an attrs class adds to its base."""
    return _own_fields(cls, base)


@cache
def _own_fields(cls: type, base: type) -> dict[str, "attrs.Attribute[Any]"]:
    inherited = attrs.fields_dict(base) if attrs.has(base) else {}
    fields = attrs.fields_dict(attrs.resolve_types(cls))
    return {name: field for name, field in fields.items() if name not in inherited}


def plain_fields(value: object, fields: Mapping[str, "attrs.Attribute[Any]"]) -> dict[str, Any]:
    """Return those of some fields that differ from their defaults, as plain data."""
    current = {name: getattr(value, name) for name in fields}
    return {name: to_plain(now) for name, now in current.items() if now != fields[name].default}


def typed_fields(
    plain: Mapping[str, Any], fields: Mapping[str, "attrs.Attribute[Any]"], kind: str
) -> dict[str, Any]:
    """Convert plain data to the values of some fields. An error calls a field a `kind`."""
    plain = respelt(plain, fields)
    for name in plain:
        if name not in fields:
            raise UnknownName(kind, name, fields)
    return {n: from_plain(value, fields[n].type, f"{kind} {n!r}") for n, value in plain.items()}
