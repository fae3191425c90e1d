"""The fields that a game adds to its units and its state, described for a form."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from attrs import NOTHING, Attribute, fields, fields_dict, resolve_types

from hexwar.engine import Position
from hexwar.values import FrozenMap


def added(cls: type, base: type) -> list["Attribute[Any]"]:
    """Return the fields that a game's class adds to the core's."""
    return [field for field in fields(resolve_types(cls)) if field.name not in fields_dict(base)]


def described(cls: type, base: type, usual: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Return each field's name, its kind of control, its default, and values to offer for it."""
    return [_field(field, usual.get(field.name, ())) for field in added(cls, base)]


def _field(field: "Attribute[Any]", usual: Sequence[Any]) -> dict[str, Any]:
    closed = _members(field.type)
    kind = "choice" if closed else _kind(field.type)
    values = {
        "default": None if field.default is NOTHING else field.default,
        "options": (closed or usual) if kind in ("choice", "text") else (),
    }
    as_a_position_has_them = Position(markers=values).to_plain()["markers"]
    return {"name": field.name, "kind": kind, **as_a_position_has_them}


def _members(annotation: Any) -> Sequence[Any]:
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return list(annotation)
    return get_args(annotation) if get_origin(annotation) is Literal else ()


def _bare(annotation: Any) -> Any:
    return get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation


def _kind(annotation: Any) -> str:
    annotation = _bare(annotation)
    origin, inner = get_origin(annotation), list(map(_bare, get_args(annotation)))
    if origin in (frozenset, tuple) and inner[0] is str:
        return "words"
    if origin is FrozenMap and inner[1] in (str, int):
        return "counts" if inner[1] is int else "pairs"
    return {bool: "flag", int: "number", str: "text"}.get(annotation, "json")
