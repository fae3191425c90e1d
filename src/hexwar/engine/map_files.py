"""The `hexes.csv` and `hexsides.csv` of an owner's pack or game, read and written as a map."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path

from hexwar.board import Board, Ground, Layout, Sketch
from hexwar.engine.audit import audit
from hexwar.engine.files import write_atomically
from hexwar.engine.position import size_of
from hexwar.engine.registry import game_folder, source
from hexwar.errors import Fault, HexwarError, UsageError
from hexwar.grid import hexside
from hexwar.packs import Pack, limits
from hexwar.packs.maps import HEXES, HEXSIDES
from hexwar.packs.source import Sheet
from hexwar.packs.spreadsheet import guarded
from hexwar.packs.text import keyword

Row = dict[str, str]

_READ = (".csv", ".tsv", ".txt", ".toml")


class MapFiles:
    """The map files of a game's folder or of a pack's folder, opened for editing.

    The pack's folder may be new. The map opens even if it does not yet suit the game's other files.

    Attributes:
        board: The map as it was last read or saved.
        title: The game's title.
        folder: The only folder that is written to.
    """

    def __init__(self, game: str | PathLike[str], pack: str | PathLike[str] | None = None) -> None:
        folder = game_folder(game) if pack is None else Path(pack)
        if folder is None:
            raise UsageError(f"{game} is installed: its map needs a pack's folder to be saved to")
        if folder.is_file() or not folder.absolute().parent.is_dir():
            raise UsageError(f"cannot save a map to {folder}: that needs a folder")
        self.folder, self._game, self._pack = folder, game, pack
        self.read()

    def read(self) -> None:
        """Read the map as `board`. Raises `PackError` only if the map itself cannot be read."""
        cls, pack = source(self._game)
        if self._has_pack():
            pack = pack.overridden_by(self.folder)
        # A map that is half drawn may not suit the game's other files yet, so the game is built
        # only as far as it can be. The map is among the first things that it reads.
        game = object.__new__(cls)
        try:
            cls.__init__(game, pack)
        except HexwarError:
            if not hasattr(game, "layout"):
                raise
        self.title, self.board = game.title, Board(game.numbering, game.key, game.layout)
        self._read: Pack = pack

    def check(self) -> tuple[list[Fault], list[Fault]]:
        """Return the faults and warnings of `hexwar pack check`, without its trial games."""
        cls, own = source(self._game)
        found = audit(cls, self.folder if self._has_pack() else None, own)
        return found.faults, found.warnings

    def save(self, layout: Layout, *, grow: str = "") -> None:
        """Write both files. Unchanged rows, and columns of the owner's own, are kept.

        Plain hexes are added to fill the area `grow`, such as `"0101-2030"`. Raises `UsageError`
        if another program has changed the files since they were read.
        """
        layout = self._grown(layout, grow)
        Board(self.board.grid.numbering, self.board.key, layout)  # It refuses a faulty layout.
        before = self._read
        self.read()
        if any(before.text(name) != self._read.text(name) for name in (HEXES, HEXSIDES)):
            self._read = before
            raise UsageError(f"the map in {self.folder} was changed by another program: reload")
        hexes = Sheet.parse(HEXES, before.text(HEXES), ("hex", "terrain"))
        sides = Sheet.parse(HEXSIDES, before.text(HEXSIDES), ("hex", "neighbour"))
        texts = {
            HEXES: _text(hexes, self._hex_rows(hexes, layout.hexes)),
            HEXSIDES: _text(sides, self._hexside_rows(sides, layout)),
        }
        self.folder.mkdir(exist_ok=True)
        for name, text in texts.items():
            write_atomically(self._path(name), text, UsageError)
        self.read()

    def _grown(self, layout: Layout, area: str) -> Layout:
        numbering, hexes = self.board.grid.numbering, dict(layout.hexes)
        too_large = area and size_of(numbering, area) > limits.HEXES
        if area and not too_large:
            hexes = dict(Sketch(area).layout(numbering, self.board.key, layout).hexes) | hexes
        if too_large or not 0 < len(hexes) <= limits.HEXES:
            raise UsageError(f"a map has from 1 to {limits.HEXES:,} hexes")
        return layout._replace(hexes=hexes)

    def _has_pack(self) -> bool:
        return bool(self._pack) and any(
            path.suffix.casefold() in _READ for path in self.folder.glob("*")
        )

    def _path(self, name: str) -> Path:
        """The owner's file for one of the map's, which may be `Hexes.txt` for `hexes.csv`."""
        for path in self.folder.iterdir():
            stem = path.stem.casefold()
            if path.suffix.casefold() in _READ and name in (stem, f"{stem}.csv"):
                return path
        return self.folder / name

    def _hex_rows(self, sheet: Sheet, hexes: Mapping[str, Ground]) -> Iterator[Row]:
        tidy, tags = self.board.grid.numbering.tidy, self.board.key.tags
        old = {tidy(row["hex"]): row for row in sheet.rows.values() if "hex" in row}
        for hex in dict.fromkeys([*filter(hexes.__contains__, old), *hexes]):
            row, ground = old.get(hex, {}), hexes[hex]
            if ground == self.board.layout.hexes.get(hex):
                yield row
                continue
            # A tag goes in its own column if it has one. The row is the owner's from here on.
            marks = {
                tag: "yes" if tag in ground.tags else "" for tag in tags if tag in sheet.columns
            }
            rest = " ".join(sorted(ground.tags - marks.keys()))
            kept = {column: cell for column, cell in row.items() if column != "provenance"}
            yield (
                kept
                | marks
                | {"hex": hex, "terrain": ground.terrain, "name": ground.name, "tags": rest}
            )

    def _hexside_rows(self, sheet: Sheet, layout: Layout) -> Iterator[Row]:
        tidy = self.board.grid.numbering.tidy
        old = {
            (*hexside(tidy(row["hex"]), tidy(row["neighbour"])), keyword(row["feature"])): row
            for row in sheet.rows.values()
            if row.keys() >= {"hex", "neighbour", "feature"}
        }
        new = {
            (a, b, keyword(feature)): {"hex": a, "neighbour": b, "feature": feature}
            for (a, b), features in sorted(layout.hexsides.items())
            for feature in sorted(features)
        }
        yield from (row for key, row in old.items() if key in new)
        yield from (row for key, row in new.items() if key not in old)


def _text(sheet: Sheet, rows: Iterable[Row]) -> str:
    """Return a sheet's file with these rows in the place of its own."""
    rows = list(rows)
    filled = (column for row in rows for column, cell in row.items() if cell)
    columns = list(dict.fromkeys([*sheet.columns, *filled]))
    header = [*sheet.header.cells, *columns[len(sheet.columns) :]]
    lines = [[row.get(column, "") for column in columns] for row in (*sheet.titles.values(), *rows)]
    lines.insert(len(sheet.titles), header)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(guarded, line) for line in lines)
    # Without the mark, Excel takes UTF-8 for the local code page.
    return out.getvalue() if out.getvalue().isascii() else f"\ufeff{out.getvalue()}"
