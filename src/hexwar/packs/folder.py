"""A folder of component files."""

from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple
from zipfile import is_zipfile

from hexwar.errors import Fault, PackError
from hexwar.packs import limits
from hexwar.packs.characters import decode
from hexwar.packs.findings import Findings
from hexwar.values import FrozenMap

SCENARIOS = "scenarios/"
WORKBOOK = ".xlsx"

_SUFFIXES = (".csv", ".toml")
_TEXT_SUFFIXES = ("tsv", "txt")
_WORKBOOK_SUFFIXES = ("xlsx", "xlsm", "xls", "ods", "numbers")


class Contents(NamedTuple):
    """A user's texts, and the workbooks that lie beside them, by the game's file or their own."""

    texts: dict[str, str]
    workbooks: dict[str, str]


def _listing(folder: Traversable) -> Iterator[tuple[str, Traversable]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if f"{entry.name.casefold()}/" == SCENARIOS and entry.is_dir():
            inner = sorted(entry.iterdir(), key=lambda entry: entry.name)
            yield from ((SCENARIOS + e.name, e) for e in inner if not e.name.startswith((".", "~")))
        elif not entry.name.startswith((".", "~")):
            yield entry.name, entry


@cache
def bundled_files(package: str) -> FrozenMap[str, str]:
    """Return the texts in a plugin's `data` folder."""
    folder = files(package) / "data" if package else None
    found = _listing(folder) if folder and folder.is_dir() else ()
    return FrozenMap(
        (name.casefold(), decode(file.read_bytes()))
        for name, file in found
        if name.casefold().endswith(_SUFFIXES) and file.is_file()
    )


def read_folder(folder: Path, known: Collection[str], findings: Findings) -> Contents:
    """Read a user's files, for a game that has the `known` ones. Nothing outside is read.

    A workbook may stand for the folder, with the `scenarios` folder beside it.
    """
    if folder.suffix.casefold() == WORKBOOK and not folder.is_dir():
        return Contents(_workbook_and_scenarios(folder, findings), {})
    if not folder.is_dir():
        raise PackError(Fault(str(folder), _no_folder(folder)))
    try:
        listing = [(name, Path(str(file))) for name, file in _listing(folder)]
    except OSError as error:
        raise PackError(Fault(str(error.filename), error.strerror or "unreadable")) from None
    contents = Contents({}, {})
    chosen: dict[str, tuple[str, Path]] = {}
    faults = []
    for shown, path in listing:
        name = shown.casefold()
        stem, _, suffix = name.rpartition(".")
        if suffix in _TEXT_SUFFIXES:  # As in crt.txt, or Notepad's pack.toml.txt.
            stem = stem if stem.endswith(_SUFFIXES) else f"{stem}.csv"
            name = stem if stem in known or stem.endswith(".toml") else name
        if suffix in _WORKBOOK_SUFFIXES and f"{stem}.csv" in known:
            contents.workbooks[f"{stem}.csv"] = shown
        elif suffix == "zip":
            findings.warn(Fault(shown, "is zipped, and is not read: unzip it"))
        elif suffix in _WORKBOOK_SUFFIXES:
            contents.workbooks[shown] = shown
        elif not name.endswith(_SUFFIXES):
            findings.warn(Fault(shown, "is no part of a pack, and is not read"))
        elif chosen.setdefault(name, (shown, path))[0] != shown:
            faults.append(Fault(shown, f"stands for the same file as {chosen[name][0]}: keep one"))
    if len(chosen) > limits.FILES:
        raise PackError(Fault(str(folder), f"holds more files than the limit of {limits.FILES}"))
    for name, (shown, path) in chosen.items():
        try:
            contents.texts[name] = _text(path, folder, limits.most_bytes(name))
        except OSError as error:
            faults.append(Fault(shown, error.strerror or "unreadable"))
        except ValueError as error:
            faults.append(Fault(shown, str(error)))
    findings.refuse(*faults)
    if not (chosen or contents.workbooks):
        raise PackError(Fault(str(folder), "holds no CSV or TOML file"))
    return contents


def _no_folder(path: Path) -> str:
    if not path.exists():
        return "no such folder"
    if path.suffix[1:].casefold() in _WORKBOOK_SUFFIXES:
        return f"is a kind of workbook that is not read: save it as {path.stem}{WORKBOOK}"
    if is_zipfile(path):
        return "is zipped: unzip it, and give the folder"
    return f"is a file: give the folder that holds it, or an {WORKBOOK} workbook"


def _workbook_and_scenarios(path: Path, findings: Findings) -> dict[str, str]:
    from hexwar.packs.workbook import read_workbook  # That module needs this one.

    texts = read_workbook(path, findings)
    for file in sorted((path.parent / SCENARIOS).glob("[!.~]*.[tT][oO][mM][lL]")):
        name = SCENARIOS + file.name.casefold()
        try:
            texts[name] = _text(file, path.parent, limits.most_bytes(name))
        except (OSError, ValueError) as error:
            findings.refuse(Fault(name, getattr(error, "strerror", None) or str(error)))
    return texts


def _text(path: Path, folder: Path, limit: int) -> str:
    if not path.is_file():
        raise ValueError("is not an ordinary file")
    if not path.resolve().is_relative_to(folder.resolve()):
        raise ValueError("is a link that leads out of the pack's folder")
    if path.stat().st_size > limit:
        raise ValueError(limits.too_large(limit))
    text = decode(path.read_bytes())
    if "\0" in text:
        raise ValueError("is not text: if it is a workbook, save it as CSV")
    return text
