"""A table of figures as text, for a notebook, and for pandas."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from hexwar.errors import MissingExtra
from hexwar.simulation.estimates import Estimate

if TYPE_CHECKING:
    from pandas import DataFrame


class Table(NamedTuple):
    """A `caption`, any `headings`, rows that each begin with a name, and `notes` below."""

    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str]

    def text(self) -> str:
        return "\n".join(filter(None, [self.caption, *self._aligned(), *self.notes]))

    def html(self) -> str:
        def line(cells: Sequence[str], tag: str) -> str:
            inner = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells[1:])
            return f"<tr><th>{escape(cells[0])}</th>{inner}</tr>"

        head = f"<thead>{line(self.headings, 'th')}</thead>" if self.headings else ""
        body = "".join(line(row, "td") for row in self.rows)
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes if note)
        caption = f"<caption>{escape(self.caption)}</caption>"
        return f"<table>{caption}{head}<tbody>{body}</tbody></table>{notes}"

    def _aligned(self) -> Iterator[str]:
        rows = [self.headings, *self.rows] if self.headings else self.rows
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def frame(estimates: Mapping[tuple[Hashable, ...], Estimate], index: list[str]) -> "DataFrame":
    """Return a row for each estimate, under an index with these names."""
    try:
        from pandas import DataFrame
    except ImportError:
        raise MissingExtra("a data frame needs the `plots` extra: pip install pandas") from None
    rows = [(*key, *estimate) for key, estimate in estimates.items()]
    whole = DataFrame(rows, columns=[*index, *Estimate._fields])
    return whole.astype({"low": float, "high": float}).set_index(index)
