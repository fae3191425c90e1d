"""`pack.toml`. A game's says where each file comes from; a user's, what they declare."""

import json
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from hashlib import sha256
from typing import Any, NamedTuple

from hexwar.errors import Fault, PackError, UnknownName
from hexwar.grid import Numbering
from hexwar.packs.findings import Findings
from hexwar.packs.spreadsheet import unformatted
from hexwar.packs.text import keyword, parse_csv, parse_toml
from hexwar.provenance import Provenance
from hexwar.values import FrozenMap

MANIFEST = "pack.toml"
FORMAT = 1

_KEYS = {"format": int, "plugin": str, "vouched": list, "numbering": dict, "exported": dict}
_NUMBERING_KEYS = ("top", "first", "shifted", "axes", "columns_run", "rows_run")


class Entry(NamedTuple):
    """A bundled file's provenance, and as `row @ column` those of its cells that are printed."""

    provenance: Provenance = Provenance.USER
    printed: tuple[str, ...] = ()

    def of_cell(self, row: str, column: str) -> Provenance:
        """Return the provenance of one cell of a chart."""
        names = (f"{row} @ {column}", f"{row} @ *", f"* @ {column}")
        return Provenance.PRINTED if any(n in self.printed for n in names) else self.provenance


def read_entries(text: str) -> dict[str, Entry]:
    """Read a game's own `pack.toml`, and return the entry of each file."""
    tables = parse_toml(MANIFEST, text).items()
    try:
        return {
            name: Entry(Provenance(t.get("provenance", "user")), tuple(t.get("printed", ())))
            for name, t in tables
            if isinstance(t, dict)
        }
    except (ValueError, TypeError) as error:
        raise PackError(Fault(MANIFEST, str(error))) from None


def write_entries(entries: Mapping[str, Entry]) -> str:
    """Return the text that `read_entries` reads."""
    import tomli_w

    return tomli_w.dumps(
        {
            name: {"provenance": str(provenance), **({"printed": printed} if printed else {})}
            for name, (provenance, printed) in entries.items()
        }
    )


class Declaration(NamedTuple):
    """A user's manifest: vouched files, fingerprints at export, and changes to the numbering."""

    vouched: tuple[str, ...]
    exported: Mapping[str, str]
    numbering: FrozenMap[str, str] = FrozenMap()

    @classmethod
    def read(
        cls, text: str, plugin: str, files: Collection[str], findings: Findings
    ) -> "Declaration":
        """Read the manifest of a pack for a plugin, in which these files are in force."""
        given = {keyword(key): value for key, value in parse_toml(MANIFEST, text).items()}
        if isinstance(given.get("vouched"), str):
            given["vouched"] = [given["vouched"]]
        if problem := _unusable(given, plugin):
            raise PackError(Fault(MANIFEST, problem))
        for key in (key for key in given if key not in _KEYS):
            if get_close_matches(key, _KEYS, 1, 0.7):
                findings.refuse(Fault(MANIFEST, str(UnknownName("key", key, _KEYS))))
            else:
                problem = f"{key!r} is not read; to vouch for a file, list it in 'vouched'"
                findings.warn(Fault(MANIFEST, problem))
        vouched = [str(name).strip().casefold() for name in given.get("vouched", ())]
        unknown = (UnknownName("file", name, files) for name in vouched if name not in files)
        findings.refuse(*(Fault(MANIFEST, str(error)) for error in unknown))
        return cls(
            tuple(name for name in vouched if name in files),
            given.get("exported", {}),
            _read_numbering(given.get("numbering", {}), findings),
        )

    def text(self, plugin: str) -> str:
        """Return the text that `read` reads."""
        numbering = [f"{key} = {_quoted(value)}" for key, value in self.numbering.items()]
        lines = [
            f"format = {FORMAT}",
            f"plugin = {_quoted(plugin)}",
            "",
            "# List each file that you have compared in full with the printed game, as in",
            '# vouched = ["units.csv"]. Its figures then count as printed.',
            f"vouched = [{', '.join(map(_quoted, self.vouched))}]",
            "",
            *(["[numbering]", *numbering, ""] if numbering else []),
            "# By these a later release tells your changes from its own. Leave them as they are.",
            "[exported]",
            *(f"{_quoted(name)} = {_quoted(mark)}" for name, mark in self.exported.items()),
        ]
        return "\n".join(lines) + "\n"


def _read_numbering(table: Mapping[str, Any], findings: Findings) -> FrozenMap[str, str]:
    changes = {}
    for key, value in sorted((keyword(key), keyword(str(value))) for key, value in table.items()):
        try:
            if key not in _NUMBERING_KEYS:
                raise UnknownName("key", key, _NUMBERING_KEYS)
            change: dict[str, Any] = {key: value}
            Numbering(**change)
        except UnknownName as error:
            findings.refuse(Fault(MANIFEST, f"[numbering]: {error}"))
        else:
            changes[key] = value
    return FrozenMap(changes)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _unusable(given: Mapping[str, Any], plugin: str) -> str:
    if isinstance(version := given.get("format"), int) and version > FORMAT:
        return f"this pack has format {version}: it needs a newer hexwar"
    for key, kind in _KEYS.items():
        if key in given and type(given[key]) is not kind:
            return f"{key!r} cannot be {given[key]!r}"
    if given.get("plugin", plugin) != plugin:
        return f"this is a pack for {given['plugin']}, not for {plugin}"
    return ""


def fingerprint(name: str, text: str) -> str:
    """Return a short hash of a file's contents, which a spreadsheet's formats do not change."""
    contents: object
    try:
        if name.endswith(".toml"):
            contents = parse_toml(name, text)
        else:
            lines = parse_csv(name, text)
            contents = ["\t".join(map(unformatted, line.cells)).rstrip("\t") for line in lines]
    except PackError:
        contents = text
    return sha256(json.dumps(contents, default=str).encode()).hexdigest()[:16]
