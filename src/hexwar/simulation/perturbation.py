"""Other guesses at the figures of a pack that are reconstructed."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from attrs import define, evolve

from hexwar.engine import Game
from hexwar.errors import HexwarError, PackError, UnknownName, UsageError
from hexwar.packs import Pack
from hexwar.packs.findings import Findings
from hexwar.packs.text import every_line, keyword
from hexwar.provenance import Provenance

_MAP = "hexes.csv"
_RATING = re.compile(r"(\w+_)?(attack|defense|strength|move|movement|cohesion|efficiency)")
_SMALL_NUMBER = re.compile(r"[+-]?[1-9][0-9]?")
"""A zero often means "none" or "forbidden", and a longer number is a hex's."""

Rows = list[list[str]]


class _Figure(NamedTuple):
    """A cell, and what it may be instead. The figures of one `group` tend to err the same way."""

    file: str
    row: int
    column: int
    lower: Sequence[str]
    higher: Sequence[str]
    group: str = ""


class Reconstruction:
    """The reconstructed ratings, chart cells and terrain that a guess can change."""

    def __init__(self, game: Game[Any], files: Collection[str] | None) -> None:
        self.game = game
        self.rows: dict[str, Rows] = {}
        figures = list(self._figures())
        known = sorted({figure.file for figure in figures})
        wanted = known if files is None else [files] if isinstance(files, str) else files
        for name in wanted:
            if name not in known:
                raise UnknownName("file with reconstructed figures", name, known)
        self.figures = [figure for figure in figures if figure.file in wanted]
        if not self.figures:
            raise UsageError(f"{game.name} has no reconstructed figure to perturb")

    def guess(self, share: float, rng: Random) -> "Guess":
        """Return a guess in which each figure has this chance to be off by a notch."""
        leanings: dict[tuple[str, str], float] = defaultdict(rng.random)
        changes = {}
        for figure in self.figures:
            upward = rng.random() < leanings[figure.file, figure.group]
            if rng.random() < share and (texts := figure.higher if upward else figure.lower):
                changes[figure.file, figure.row, figure.column] = rng.choice(texts)
        return Guess(self, changes, rng)

    def _figures(self) -> Iterator[_Figure]:
        # A thorough reading notes the provenance of every cell and row.
        pack = evolve(self.game.pack, findings=Findings(thorough=True))
        type(self.game)(pack)
        for name, sources in sorted(pack.findings.sources.items()):
            guessed = {
                part for part, source in sources.items() if source is Provenance.RECONSTRUCTED
            }
            if any(isinstance(part, tuple) for part in guessed):
                yield from self._of_chart(pack, name, guessed)
            elif guessed:
                yield from self._of_rows(pack, name, guessed)

    def _of_chart(self, pack: Pack, name: str, guessed: Collection[object]) -> Iterator[_Figure]:
        """Yield a chart's figures. By die roll or turn, a cell may become its neighbour."""
        chart = pack.chart(name)
        body = [[row, *(chart[row, column] for column in chart.columns)] for row in chart.rows]
        self.rows[name] = [[every_line(name, pack.text(name))[0].cells[0], *chart.columns], *body]
        down, across = _consecutive(chart.rows), _consecutive(chart.columns)
        for r, row in enumerate(chart.rows):
            for c, column in enumerate(chart.columns):
                if (row, column) not in guessed:
                    continue
                if down or across:
                    line, at = ([each[c + 1] for each in body], r) if down else (body[r][1:], c)
                    yield _Figure(name, r + 1, c + 1, line[max(at - 1, 0) : at], line[at + 1 :][:1])
                elif _SMALL_NUMBER.fullmatch(chart[row, column]):
                    yield _Figure(name, r + 1, c + 1, *_next_numbers(chart[row, column]))

    def _of_rows(self, pack: Pack, name: str, guessed: Collection[object]) -> Iterator[_Figure]:
        lines = every_line(name, pack.text(name))
        self.rows[name] = [list(line.cells) for line in lines]
        columns: list[str] = []
        for r, line in enumerate(lines):
            if line.number not in pack.findings.sources[name]:  # The header, or a title above it.
                columns = [keyword(cell) for cell in line.cells]
            if line.number not in guessed:
                continue
            cells = dict(zip(columns, line.cells, strict=False))
            for column, text in cells.items():
                if column in cells.get("printed", "").split():
                    continue
                place = (name, r, columns.index(column))
                if (name, column) == (_MAP, "terrain") and (near := self._terrain(cells["hex"])):
                    yield _Figure(*place, near, near)
                elif _RATING.fullmatch(column) and _SMALL_NUMBER.fullmatch(text):
                    yield _Figure(*place, *_next_numbers(text), group=cells.get("side", ""))

    def _terrain(self, number: str) -> list[str]:
        """Return the terrain around a hex, leaving out water and any place with a name or a tag."""
        board, hexes = self.game.board, self.game.layout.hexes

        def plain(hex: str) -> bool:
            return hex in board.land and not (hexes[hex].name or hexes[hex].tags)

        hex = board.resolve(number)
        around = board.grid.neighbours(hex) if plain(hex) else ()
        return [hexes[other].terrain for other in around if plain(other)]


@define
class Guess:
    """New texts for some cells, each by its file, row and column."""

    reconstruction: Reconstruction
    changes: dict[tuple[str, int, int], str]
    rng: Random

    def game(self) -> Game[Any]:
        """Return the game with these figures. Raises `PackError` if they cannot be."""
        original = self.reconstruction.game
        files = {name: self._text(name) for name in sorted({name for name, _, _ in self.changes})}
        game = type(original)(original.pack.with_files(files))
        name = original.variant_name
        return game.variant(name, **original.house_rules) if name else game

    def take_back(self, refusal: HexwarError) -> None:
        """Undo the changes in the rows that an error names; failing that, a random half."""
        if not self.changes:
            raise refusal
        faults = refusal.faults if isinstance(refusal, PackError) else ()
        rows = {(fault.file, fault.row) for fault in faults}
        blamed = [cell for cell in self.changes if (cell[0], cell[1] + 1) in rows]
        if not blamed:
            files = {fault.file for fault in faults}
            suspects = [cell for cell in self.changes if cell[0] in files] or list(self.changes)
            blamed = self.rng.sample(suspects, (len(suspects) + 1) // 2)
        for cell in blamed:
            del self.changes[cell]

    def _text(self, name: str) -> str:
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(
            [self.changes.get((name, r, c), cell) for c, cell in enumerate(row)]
            for r, row in enumerate(self.reconstruction.rows[name])
        )
        return text.getvalue()


def _consecutive(headings: Sequence[str]) -> bool:
    numbers = [int(heading) for heading in headings if re.fullmatch(r"[+-]?[0-9]+", heading)]
    return len(numbers) == len(headings) > 1 and max(numbers) - min(numbers) == len(numbers) - 1


def _next_numbers(text: str) -> tuple[list[str], list[str]]:
    """Return the number below and the number above, leaving out zero."""
    lower, higher = ([str(n)] if n else [] for n in (int(text) - 1, int(text) + 1))
    return lower, higher
