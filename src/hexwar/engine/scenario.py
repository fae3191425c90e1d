"""A scenario is a position, a length, and whatever else its game needs to know."""

import re
from typing import Any, TypeVar

from attrs import NOTHING, evolve, frozen

from hexwar.engine.plain import from_plain, meant, own_fields, respelt, typed_fields
from hexwar.engine.position import Position
from hexwar.errors import Fault, PackError, PositionError, UnknownName
from hexwar.packs import Pack, limits
from hexwar.packs.declared import Positive
from hexwar.packs.pack import SCENARIOS
from hexwar.packs.text import row_with
from hexwar.provenance import Provenance


@frozen(kw_only=True)
class Scenario:
    """One scenario, read from a file in a pack's `scenarios` folder.

    A game's subclass adds a field for each further key. In the file, `extends` names a scenario
    whose keys it starts from.

    Attributes:
        name: The file's name, without `.toml`.
        title: Its full title.
        last_turn: The turn after which it ends.
        position: The set-up, from the file's `[position]` table.
        provenance: Where its figures come from.
    """

    name: str
    title: str
    last_turn: Positive
    position: Position
    provenance: Provenance
    attacker: str = ""
    """The side that must take ground to win, if it is not the game's first."""


C = TypeVar("C", bound=Scenario)

_DERIVED = ("name", "position", "provenance")


def scenario_names(pack: Pack) -> list[str]:
    """Return the names of a pack's scenarios."""
    files = (name for name in pack.files if name.startswith(SCENARIOS) and name.endswith(".toml"))
    return [name.removeprefix(SCENARIOS).removesuffix(".toml") for name in files]


def read_scenario(pack: Pack, name: str, schema: type[C]) -> C:
    """Read one of a pack's scenarios. Unknown names are left for `scenario_faults` to report."""
    file = scenario_file(name)
    try:
        plain = scenario_table(pack, name)
    except (PositionError, UnknownName) as error:
        raise PackError(Fault(file, str(error))) from None
    try:
        return _typed(pack, name, plain, schema)
    except (PositionError, UnknownName) as error:
        if parent := respelt(pack.toml(file), ("extends",)).get("extends"):
            # If the fault is inherited, this raises it under the file that has it.
            read_scenario(pack, meant(str(parent), scenario_names(pack)), schema)
        quoted = re.search(r"'([^']+)'", str(error))  # The key or the name that is at fault.
        row = row_with(file, pack.text(file), quoted[1]) if quoted else None
        raise PackError(Fault(file, str(error), row)) from None


def _typed(pack: Pack, name: str, plain: dict[str, Any], schema: type[C]) -> C:
    setup = from_plain(plain.pop("position", {}), dict[str, Any], "the position")
    position = Position.from_plain({**setup, "scenario": name})
    position = evolve(position, units=respelt(position.units, pack.needs.known("unit")))
    keys = {key: f for key, f in own_fields(schema, object).items() if key not in _DERIVED}
    fields = typed_fields(plain, keys, "key")
    for key, field in keys.items():
        if field.default is NOTHING and key not in fields:
            raise PositionError(f"the key {key!r} is missing")
    provenance = Provenance.weakest(pack.sources(scenario_file(name)))
    scenario = schema(**fields, name=name, position=position, provenance=provenance)
    return pack.needs.resolved(scenario, schema)[0]


def scenario_table(pack: Pack, name: str) -> dict[str, Any]:
    """Return a scenario's keys as they are written, with those of any scenario that it extends."""
    return _with_inherited(pack, name, ())


def scenario_file(name: str) -> str:
    """Return the name of a scenario's file in its pack."""
    return f"{SCENARIOS}{name}.toml"


def _with_inherited(pack: Pack, name: str, heirs: tuple[str, ...]) -> dict[str, Any]:
    if name in heirs:
        raise PositionError(f"{name} extends itself")
    if len(heirs) > limits.NESTING:
        raise PositionError(f"the scenario {limits.TOO_DEEP}")
    if heirs and scenario_file(name) not in pack.files:
        raise UnknownName("scenario", name, scenario_names(pack))
    plain = respelt(pack.toml(scenario_file(name)), ("extends", "position"))
    if "extends" not in plain:
        return plain
    parent = meant(str(plain.pop("extends")), scenario_names(pack))
    return _merged(_with_inherited(pack, parent, (*heirs, name)), plain)


def _merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    changes = respelt(changes, base)
    merged = base | changes
    for key, change in changes.items():
        if isinstance(change, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], change)
    return merged
