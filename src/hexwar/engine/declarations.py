"""Holding a state's markers and units to the names and ranges that their fields declare."""

from collections.abc import Collection
from functools import cache
from typing import TYPE_CHECKING, Any

from hexwar.engine.plain import own_fields
from hexwar.errors import UnknownName
from hexwar.packs.declared import Between, Named, Walk, walker

if TYPE_CHECKING:
    from hexwar.engine.state import State


def declared_faults(state: "State[Any, Any]", holder: object, base: type) -> list[str]:
    """Return the faults in the fields that a state, or one of its units, adds to its `base`."""
    faults = set()

    def visit(mark: Between | Named, value: Any, field: str) -> Any:
        try:
            _check(state, mark, value)
        except ValueError as error:
            faults.add(str(error) if isinstance(mark, Named) else f"{field}: {error}")
        return value

    cls: type = type(holder)
    for name, default, walk in _declared(cls, base):
        if (value := getattr(holder, name)) != default:
            walk(value, visit, name)
    return sorted(faults)


@cache
def _declared(cls: type, base: type) -> list[tuple[str, Any, Walk]]:
    fields: dict[str, Any] = own_fields(cls, base)
    return [(name, f.default, walk) for name, f in fields.items() if (walk := walker(f.type))]


def _check(state: "State[Any, Any]", mark: Between | Named, value: Any) -> None:
    # A position may have a map and units of its own, which the pack does not know.
    in_play: dict[str, Collection[str]] = {"hex": state.board.layout.hexes, "unit": state.units.ids}
    if isinstance(mark, Between):
        mark.check(value)
    elif mark.kind in in_play:
        if value not in in_play[mark.kind]:
            raise UnknownName(mark.kind, value, in_play[mark.kind])
    elif value != 0 and not mark.optional and mark.kind != "turn":  # A delay may pass the track.
        state.game.pack.needs.meant(mark, value)
