"""A game's component files, with a user's laid over the bundled ones."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, field, frozen

from hexwar.combat import Chart
from hexwar.errors import Fault, PackError, UnknownName
from hexwar.packs import limits
from hexwar.packs.charts import ChartReader
from hexwar.packs.findings import Findings
from hexwar.packs.folder import SCENARIOS, bundled_files, read_folder
from hexwar.packs.manifest import (
    MANIFEST,
    Declaration,
    Entry,
    fingerprint,
    read_entries,
    write_entries,
)
from hexwar.packs.needs import Needs
from hexwar.packs.rows import RowReader
from hexwar.packs.source import Edition, Source
from hexwar.packs.text import parse_toml
from hexwar.provenance import Provenance
from hexwar.values import FrozenMap

__all__ = ["LEDGER", "MANIFEST", "SCENARIOS", "Pack"]

R = TypeVar("R")

LEDGER = "rules.csv"
GAME = "game.toml"
"""The file of settings that makes a folder a whole game."""
STANDALONE = "bundled/standalone"
"""The key by which a stored pack says that it is such a game, and needs no plugin."""

_BUNDLED = "bundled/"
_NO_FILE = Edition("", Entry())
_USUAL_FILES = ("hexes.csv", "hexsides.csv", "units.csv", "terrain.csv", "crt.csv", "results.csv")


@cache
def _editions(package: str) -> FrozenMap[str, Edition]:
    texts = bundled_files(package)
    entries = read_entries(texts.get(MANIFEST, ""))
    return FrozenMap((n, Edition(text, entries.get(n, Entry()))) for n, text in texts.items())


@frozen(cache_hash=True)
class Pack:
    """A game's component files: its map, counters, charts and scenarios.

    They are the files in a plugin's `data` folder, with any of a user's own in their place. The
    bundled `pack.toml` gives each file's provenance. Whatever a user changes counts as `user`,
    unless the file is vouched for.

    Attributes:
        package: The plugin's package, or "" for a game that is a folder.
        overrides: The text of each of the user's files, by name.
        vouched: The files that the user has compared with the printed game. They count as printed.
        stale: The user's files that were exported from an earlier release's files.
        earlier: In a record's pack, the old text of the bundled files that have changed since.
        numbering: The user's changes to the map's `Numbering`.
    """

    package: str
    overrides: FrozenMap[str, str] = FrozenMap()
    vouched: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()
    earlier: FrozenMap[str, Edition] = field(default=FrozenMap(), repr=False)
    numbering: FrozenMap[str, str] = FrozenMap()
    findings: Findings = field(factory=Findings, eq=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        files = (self.overrides, self.vouched, self.stale, self.earlier)
        return Pack, (self.package, *files, self.numbering, Findings(lenient=self.findings.lenient))

    @classmethod
    def of_game(cls, folder: str | PathLike[str], *, every_file: bool = False) -> "Pack":
        """Return the pack of a game that is a folder: it has no package, and its files are its own.

        Records carry the pack, so a file that `game.toml` has no use for is left out, unless
        `every_file` is wanted. Raises `PackError`.
        """
        texts = read_folder(Path(folder), _USUAL_FILES, Findings()).texts
        if GAME not in texts:
            raise PackError(Fault(str(folder), f"is no game: it has no {GAME}"))
        entries, settings = read_entries(texts.pop(MANIFEST, "")), texts[GAME].casefold()
        texts["hexsides.csv"] = texts.get("hexsides.csv") or "hex,neighbour,feature\n"
        used = {
            name: Edition(text, entries.get(name, Entry()))
            for name, text in texts.items()
            if name.startswith((GAME, SCENARIOS, *_USUAL_FILES)) or name in settings or every_file
            if name != LEDGER
        }
        if empty := [Fault(name, "is empty") for name, edition in used.items() if not edition.text]:
            raise PackError(*empty)
        return cls("", earlier=FrozenMap(used))

    # A user's files

    def overridden_by(self, folder: str | PathLike[str]) -> "Pack":
        """Return this pack with the files of a user's folder or workbook in place of its own."""
        texts, workbooks = read_folder(Path(folder), self._originals, self.findings)
        pack = self.with_files(texts)
        for name, workbook in workbooks.items():
            if name in self._originals:
                problem, saved = f"is a workbook, which is not read: save it as {name}", [name]
            else:
                problem = "is not read: give a whole pack's workbook by its own name"
                saved = [file for file in self._originals if file.endswith(".csv")]
            # Beside an untouched export, the workbook is all but sure to hold the user's work.
            serious = not any(file in pack.overrides or file in pack.vouched for file in saved)
            (self.findings.refuse if serious else self.findings.warn)(Fault(workbook, problem))
        return pack

    def with_files(self, texts: Mapping[str, str]) -> "Pack":
        """Return this pack with some files replaced. `texts` maps each file's name to its text."""
        texts = self._accepted(texts)
        declared = Declaration((), {})
        if (manifest := texts.pop(MANIFEST, None)) is not None:
            names = [name for name in (*self.files, *texts) if name not in (LEDGER, MANIFEST)]
            declared = Declaration.read(manifest, self.package, names, self.findings)
        overrides, stale = dict(self.overrides.without(*texts)), set(self.stale) - texts.keys()
        for name, text in texts.items():
            if name in self._originals:
                if text == (original := self._originals[name].text):
                    continue
                theirs, ours = fingerprint(name, text), fingerprint(name, original)
                exported = declared.exported.get(name, ours)
                # An export that was never touched gives way to a later release's corrections.
                if theirs == ours or (theirs == exported and name not in declared.vouched):
                    continue
                stale |= {name} if exported != ours else set()
            overrides[name] = text
        return self._with(
            overrides=FrozenMap(overrides),
            vouched=tuple(sorted({*self.vouched, *declared.vouched})),
            stale=tuple(sorted(stale)),
            numbering=self.numbering.merged(declared.numbering),
        )

    def _accepted(self, texts: Mapping[str, str]) -> dict[str, str]:
        accepted, faults = {}, []
        for name, text in texts.items():
            scenario = name.startswith(SCENARIOS) and name.endswith(".toml")
            if name == LEDGER:
                self.findings.warn(Fault(name, "belongs to the rules, and is not read"))
            elif not (scenario or name == MANIFEST or name in self._originals):
                faults.append(Fault(name, str(UnknownName("file", name, self._originals))))
            elif len(text) > limits.most_bytes(name):
                faults.append(Fault(name, limits.too_large(limits.most_bytes(name))))
            else:
                accepted[name] = text
        self.findings.refuse(*faults)
        return accepted

    def _with(self, **changes: Any) -> "Pack":
        findings = (
            self.findings if self.findings.thorough else Findings(lenient=self.findings.lenient)
        )
        return evolve(self, findings=findings, **changes)

    # In a record

    def stored(self) -> dict[str, str]:
        """Return the texts that a record keeps: the files in use, and their provenance."""
        texts = dict(self.files.without(LEDGER, MANIFEST))
        originals = {name: self._originals.get(name, _NO_FILE) for name in texts}
        texts |= {_BUNDLED + name: originals[name].text for name in self.overrides}
        texts[_BUNDLED + MANIFEST] = write_entries({n: e.entry for n, e in originals.items()})
        if GAME in texts and not self.package:
            texts[STANDALONE] = ""
        if self.vouched or self.stale or self.numbering:
            declared = Declaration(
                self.vouched, dict.fromkeys(self.stale, "earlier"), self.numbering
            )
            texts[MANIFEST] = declared.text(self.package)
        return texts

    def restored(self, stored: Mapping[str, str]) -> "Pack":
        """Return the pack that `stored` saved, in any release. Files added since are included."""
        if len(stored) > 2 * limits.FILES:
            raise PackError(Fault("the pack", f"holds more files than the limit of {limits.FILES}"))
        carried = evolve(self, findings=Findings(lenient=True))
        if _BUNDLED + MANIFEST not in stored:
            return carried.with_files(stored)
        entries = read_entries(stored[_BUNDLED + MANIFEST])
        theirs, earlier = {}, {}
        for name, text in stored.items():
            if name == MANIFEST or _BUNDLED + name in stored:
                theirs[name] = text
            if name not in (LEDGER, MANIFEST) and not name.startswith(_BUNDLED):
                original = stored.get(_BUNDLED + name, text)
                if len(original) > limits.most_bytes(name):
                    raise PackError(Fault(name, limits.too_large(limits.most_bytes(name))))
                if original and original != self._originals.get(name, _NO_FILE).text:
                    earlier[name] = Edition(original, entries.get(name, Entry()))
        return carried._with(earlier=FrozenMap(earlier)).with_files(theirs)

    # Reading

    @cached_property
    def files(self) -> FrozenMap[str, str]:
        """The text of every file that is in use, by name."""
        return FrozenMap({n: e.text for n, e in self._originals.items()} | self.overrides)

    @cached_property
    def _originals(self) -> FrozenMap[str, Edition]:
        return _editions(self.package).merged(self.earlier)

    @cached_property
    def needs(self) -> Needs:
        """The names that the files define, against which every reference is checked."""
        originals = {name: edition.text for name, edition in self._originals.items()}
        return Needs(self.overrides, originals, self.findings)

    def text(self, name: str) -> str:
        """Return one file's text. Raises `PackError` if there is no such file."""
        if name not in self.files:
            raise PackError(Fault(name, "the pack has no such file"))
        return self.files[name]

    def toml(self, name: str) -> dict[str, Any]:
        """Return a TOML file's contents. Raises `PackError` if it is missing or not valid."""
        return parse_toml(name, self.text(name))

    def provenance(self, name: str) -> Provenance:
        """Return where a file as a whole comes from. Single cells and rows may differ."""
        if Provenance.USER in self.sources(name) and name in self.overrides:
            return Provenance.USER
        if name in self.vouched:
            return Provenance.PRINTED
        return self._originals.get(name, _NO_FILE).entry.provenance

    def sources(self, name: str) -> set[Provenance]:
        """Return every provenance that occurs in a file, among its cells or rows."""
        if parts := self.findings.sources.get(name):
            return set(parts.values())
        was = self._originals[name].entry.provenance if name in self._originals else None
        if name not in self.overrides:
            return {Provenance.PRINTED if name in self.vouched else was or Provenance.USER}
        return {self._source(name).credit(was, changed) for changed in (True, False)}

    def rows(
        self, name: str, schema: type[R], check: Callable[[R], R] = lambda row: row, key: str = ""
    ) -> list[R]:
        """Read a CSV file, and return each row as an instance of an attrs class.

        Args:
            name: The file's name.
            schema: The class. Its fields name the columns, and other columns are ignored. A blank
                cell takes the field's default, and a field named `provenance` is filled in. The
                annotations of `hexwar.packs.declared` are checked.
            check: A function that returns a row, perhaps tidied, or raises `ValueError`.
            key: A field whose value must differ from row to row.

        Raises:
            PackError: The file has faults. It lists them all.
        """
        return RowReader(self._source(name), self.findings, self.needs, schema, check, key).rows()

    def chart(self, name: str, cell: Callable[[str], object] = str) -> Chart:
        """Read a CSV file that is laid out like a printed chart, with headings above and left.

        A user's file must have the bundled chart's rows and columns, in any order. A combat table
        that is vouched for may have its own.

        Args:
            name: The file's name.
            cell: A function that reads a cell, or raises `ValueError`. Its result is kept as text.

        Raises:
            PackError: The file has faults.
        """
        return ChartReader(self._source(name), self.findings, cell).chart()

    def _source(self, name: str) -> Source:
        original = self._originals.get(name, _NO_FILE)
        today = _editions(self.package).get(name, _NO_FILE)
        vouched, stale = name in self.vouched, name in self.stale
        return Source(name, self.text(name), original, today, vouched, stale)
