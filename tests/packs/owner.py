"""An owner at work on the toy game, and a model of their spreadsheet."""

import csv
import io
import re
from functools import cache

import hexwar
from hexwar.packs.export import exported
from tests.core.toy import Toy

TOY = Toy()
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


@cache
def loaded(name):
    return TOY if name == "toy" else hexwar.load(name)


def changed(name, *replacements, game=TOY):
    """A bundled file's text, with each old part replaced by the new one that follows it."""
    text = game.pack.text(name)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def with_files(texts, game=TOY):
    return type(game)(game.bundled_pack().with_files(texts))


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def opened(folder, texts, game=TOY):
    return type(game)(game.bundled_pack().overridden_by(write(folder, texts)))


def export(folder, game=TOY):
    return write(folder, exported(game.pack))


def components(game):
    """All that a pack decides about a game, provenance included."""
    charts = [(t.chart.rows, t.chart.columns, t.chart.cells, t.chart.sources) for t in game.tables]
    scenarios = [game.scenario(name) for name in game.scenarios]
    return list(game.counters.items()), game.layout, charts, scenarios, game.provenance


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def saved(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_a_spreadsheet_takes(cell):
    if re.fullmatch(r"[+-]?\d+", cell):
        return str(int(cell))
    if re.fullmatch(r"[=@].*|[+-].+", cell):
        return "#NAME?"
    if time := re.fullmatch(r"(\d\d?):(\d\d?)", cell):
        return f"{int(time[1])}:{int(time[2]):02}"
    if (date := re.fullmatch(r"(\d\d?)[-/](\d\d?)", cell)) and 1 <= int(date[1]) <= 12:
        return f"{date[2]}-{MONTHS[int(date[1]) - 1]}"
    return cell.upper() if cell in ("true", "false") else cell


def through_a_spreadsheet(text):
    return saved([map(as_a_spreadsheet_takes, row) for row in table(text)])
