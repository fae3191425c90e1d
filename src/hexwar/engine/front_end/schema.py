"""The JSON Schemas of the plain forms."""

import json
from importlib.resources import files
from typing import Any, Literal

from hexwar.errors import UnknownName

_NAMES = ("view", "board")


def json_schema(name: Literal["view", "board"]) -> dict[str, Any]:
    """Give the JSON Schema of a plain view or a plain board.

    Args:
        name: `"view"` or `"board"`.

    Returns:
        The schema, as plain data.

    Raises:
        UnknownName: There is no such schema.

    Examples:
        >>> import hexwar
        >>> hexwar.json_schema("view")["$defs"]["action"]["required"]
        ['action', 'verb', 'target', 'takes', 'label']
    """
    if name not in _NAMES:
        raise UnknownName("schema", name, _NAMES)
    file = files("hexwar.engine.front_end") / "schemas" / f"{name}.schema.json"
    schema: dict[str, Any] = json.loads(file.read_bytes())
    return schema
