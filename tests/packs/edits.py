"""One slip in an exported pack, and the judge of what `pack check` makes of it."""

import re
from functools import cache
from typing import NamedTuple

from hypothesis import strategies as st

from hexwar.engine.audit import audit
from hexwar.engine.game import instance
from hexwar.engine.trial import trial
from hexwar.packs.export import exported
from hexwar.pieces import DUE
from tests.packs.owner import loaded, saved, table, write

FIGURES = ["0", "1", "7", "-1", "99", "999", "123456"]
VALUE = re.compile(r'(?<=")[\w/ -]+(?=")|(?<![\w"/.-])\d+(?![\w"/.-])')


class Edit(NamedTuple):
    game: str
    file: str
    told: str
    text: str

    def __repr__(self):
        return f"{self.game}, {self.file}: {self.told}"


@cache
def files(name):
    return {file: text for file, text in exported(loaded(name).pack).items() if file != "pack.toml"}


def slipped(rng, old, others):
    """A cell blanked, misspelt, accented, in other capitals, or with another value."""
    at = rng.randrange(len(old) or 1)
    misspelt = [old[:at] + old[at + 1 :], old[:at] + "x" + old[at:], old[:at] + "9" + old[at + 1 :]]
    respelt = [old.swapcase(), old.replace("o", "ô").replace("e", "é")]
    ways = [[""], misspelt, respelt, FIGURES, others]
    return rng.choice(rng.choice([new for way in ways if (new := [w for w in way if w != old])]))


def edit(rng, name):
    file = rng.choice(sorted(files(name)))
    is_csv, text = file.endswith(".csv"), files(name)[file]
    rows = table(text) if is_csv else text.splitlines(keepends=True)
    n = rng.choice([n for n, row in enumerate(rows) if is_csv or row[0] not in "#\n"])
    if rng.random() < 0.25 or not (is_csv or VALUE.search(rows[n])):
        told = f"row {n + 1} is dropped: {rows.pop(n)}"
    elif is_csv:
        column = rng.choice([c for c, cell in enumerate(rows[n]) if cell or rng.random() < 0.2])
        old = rows[n][column]
        rows[n][column] = slipped(rng, old, [row[column] for row in rows[1:]])
        told = f"row {n + 1}, {rows[0][column]}: {old!r} becomes {rows[n][column]!r}"
    else:
        old = rng.choice(list(VALUE.finditer(rows[n])))
        new = slipped(rng, old[0], VALUE.findall(text))
        rows[n] = rows[n][: old.start()] + new + rows[n][old.end() :]
        told = f"row {n + 1}: {old[0]!r} becomes {new!r} in {rows[n]}"
    return Edit(name, file, told.strip(), saved(rows) if is_csv else "".join(rows))


def edits(name):
    return st.randoms(use_true_random=True).map(lambda rng: edit(rng, name))


@cache
def played(name, scenario):
    return trial(loaded(name), scenario, lively=0)


def holdings(game):
    """How many objectives and units each scenario has, and how many columns each table."""
    states = {name: game.scenario(name).position.unsettled(game) for name in game.scenarios}
    goals = {(n, s): len(state.objectives(s)) for n, state in states.items() for s in game.sides}
    units = {name: len(state.units) for name, state in states.items()}
    return goals | units | {("table", t.name): len(t.chart.columns) for t in game.tables}


@cache
def own_holdings(name):
    return holdings(loaded(name))


def is_timed(unit):
    """Whether the calendar brings a unit. Some of No Retreat!'s wait for the course of play."""
    return not hasattr(unit.counter, "co_belligerent") or unit.counter.arrives


def judge(edit, folder):
    """Return how the edit ends: as a fault, with a warning, or in a game that lacks nothing."""
    own = loaded(edit.game)
    faults, warnings, _ = audit(type(own), write(folder, {edit.file: edit.text}))
    if faults:
        assert faults[0].file == edit.file, faults[0]
        return "fault"
    game = instance(type(own), own.bundled_pack().overridden_by(folder))
    edited = edit.file.removeprefix("scenarios/").removesuffix(".toml")
    scenario = edited if edited in game.scenarios else own.scenarios[len(edit.text) % 2]
    try:
        end = trial(game, scenario, lively=20)
    except Exception:
        assert audit(type(own), folder, trials=True).faults[0].file == edit.file
        return "fault of the trial game"
    if any(warning.file == edit.file for warning in warnings):
        return "warning"
    now = holdings(game)
    assert [key for key, had in own_holdings(edit.game).items() if now[key] < had] == []
    if end.turn >= (usual := played(edit.game, scenario)).turn:
        arrived = {unit.id for unit in usual.units if unit.box != DUE and is_timed(unit)}
        assert [unit.id for unit in end.units.at(DUE) if unit.id in arrived] == []
    return "played"
