"""A game whose rules are the settings in its pack."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from os import PathLike
from typing import Any, ClassVar, Self, cast

from attrs import evolve, fields_dict

from hexwar.combat import CombatTable
from hexwar.engine import Game, LedgerEntry
from hexwar.engine.game import instance
from hexwar.errors import Fault, PackError, UnknownName, UsageError
from hexwar.mechanics import Stacking, StackLimit
from hexwar.packs import Pack, cells
from hexwar.packs.pack import SCENARIOS
from hexwar.packs.results import read_results
from hexwar.pieces import DUE
from hexwar.rules import RuleList
from hexwar.series.classic.advice import ClassicAdvice
from hexwar.series.classic.combat.battle import weather_modifiers
from hexwar.series.classic.model import files, words
from hexwar.series.classic.model.areas import checked_area
from hexwar.series.classic.model.crowding import crowding
from hexwar.series.classic.model.ledger import cited_rules
from hexwar.series.classic.model.reader import Words
from hexwar.series.classic.model.scenario import ClassicScenario
from hexwar.series.classic.model.sheets import faulty_rows, warn_of_unread_columns
from hexwar.series.classic.model.tables import (
    FIRST_COLUMN,
    FORBIDDEN,
    LAST_COLUMN,
    read_side_tables,
)
from hexwar.series.classic.model.terrain import TERRAIN, cost_rules, map_key, read_terrain
from hexwar.series.classic.model.units import EXITED, UNPLACED, ClassicCounter, ClassicUnit
from hexwar.series.classic.sequence import sequence
from hexwar.series.classic.state import ClassicState

_COLOURS = ("#9db8dc", "#dc9d94")


class ClassicGame(Game[ClassicState]):
    """A game whose rules are the `settings` in its `game.toml`. `hexwar.load(DIR)` makes one.

    A subclass adds what the `settings` cannot say. Its `modifiers` and `cost_rules` count after
    those of the terrain chart. With a `name` and a `data` folder it is a plugin; with neither,
    `from_folder` gives it its files.
    """

    state_type = ClassicState
    unit_type = ClassicUnit
    counter_type = ClassicCounter
    scenario_type: ClassVar[type[ClassicScenario]] = ClassicScenario
    advice = ClassicAdvice()

    def __init__(self, pack: Pack | None = None) -> None:
        pack, cls = pack or self.bundled_pack(), type(self)
        self.settings = draft = files.draft_settings(pack)
        self.terrain = read_terrain(pack, draft)
        self.blocks_sight = any(row.blocks_sight for row in self.terrain.values())
        self.numbering = draft.numbering
        name = getattr(cls, "name", draft.name)
        # Other games give these on the class. Here they come from the pack.
        vars(self).update(
            name=name,
            title=draft.title or getattr(cls, "title", name),
            sides=draft.sides,
            key=map_key(self.terrain),
            boxes=(UNPLACED, DUE, EXITED, *draft.boxes, *cls.boxes),
        )
        super().__init__(pack)
        if not self.scenarios:
            raise PackError(Fault(SCENARIOS, "the game needs a scenario in this folder"))
        if cls is not ClassicGame and not hasattr(cls, "name"):
            self.variant_name = cls.__name__  # So that no record opens without its Python.
        settings, free = self.settings, any(self.scenario(n).setup for n in self.scenarios)
        self.sequence = sequence(settings, free_set_up=free)
        self.modifiers = RuleList(*weather_modifiers(settings), *cls.modifiers)
        self.cost_rules = RuleList(*cost_rules(self.terrain, settings), *cls.cost_rules)
        limit, count = settings.stacking.limit, settings.stacking.count
        own = StackLimit(settings.stacking.cite("limit"), count, limit, _COUNTS[count])
        self.stacking = Stacking(own, *cls.stacking.limits)
        if pack.findings.thorough and not pack.findings.faults:
            pack.findings.refuse(*(f for name in self.scenarios for f in crowding(self, name)))

    @classmethod
    def from_folder(cls, folder: str | PathLike[str]) -> Self:
        """Return the game in a folder, under this class's rules. Raises `PackError`."""
        return cast(Self, instance(cls, Pack.of_game(folder, every_file=True)))

    @classmethod
    def bundled_pack(cls) -> Pack:
        if not hasattr(cls, "name"):
            raise UsageError(f"{cls.__name__} has no files of its own: use `from_folder`")
        return super().bundled_pack()

    @cached_property
    def counters(self) -> Mapping[str, Any]:
        """The rows of `units.csv`, by id."""
        sound = super().counters
        warn_of_unread_columns(self.pack, "units.csv", "id", fields_dict(self.counter_type))
        model = next(iter(sound.values()))
        faulty = (row["id"] for row in faulty_rows(self.pack, "units.csv", "id", sound))
        return {**sound, **{id: evolve(model, id=id) for id in faulty}}

    def checked_counter(self, row: ClassicCounter) -> ClassicCounter:
        settings = self.settings
        unit_class = cells.one_of(
            "unit class", settings.classes, row.unit_class or settings.classes[0]
        )
        usual = settings.colours.get(row.side, _COLOURS[self.sides.index(row.side)])
        return evolve(row, unit_class=unit_class, colour=words.colour(row.colour or usual))

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        figures = {
            "4-5-6": "attack, defense and movement allowance",
            "4-6": "strength and movement allowance",
        }
        markers = dict.fromkeys(self.sides, "a place that this side controls")
        return {"counters": figures, "map": markers, "results": self.results.meanings}

    def read_tables(self) -> RuleList[CombatTable]:
        ground = (*self.key.terrain, *self.key.tags)
        self.results = read_results(self.pack, boxes=self.settings.boxes, cases=ground)
        self.settings = files.checked_settings(self.pack, self._words)
        try:
            by_side = read_side_tables(self.pack, self.settings, self.results)
        except PackError as error:
            self.pack.findings.refuse(*error.faults)  # A check goes on to the scenarios.
            return RuleList()
        self._rows = {side: {row: t.name for row, t in by_side[side].items()} for side in by_side}
        self.pack.findings.refuse(*dict.fromkeys(self._unknown_rows()))
        # The last row is for plain ground. It goes first, as the table that commands assume.
        tables = {t.name: t for rows in by_side.values() for t in reversed(rows.values())}
        return RuleList(*tables.values(), kind="table")

    def _unknown_rows(self) -> Iterator[Fault]:
        known = [row for rows in self._rows.values() for row in rows if row]
        for terrain in self.terrain.values():
            if terrain.row and terrain.table_row not in known:
                error = UnknownName("row of the combat table", terrain.row, known)
                yield Fault(TERRAIN, f"{terrain.name}: {error}", column="row")
        used, combat = (
            [terrain.table_row for terrain in self.terrain.values()],
            self.settings.combat,
        )
        for side, rows in self._rows.items():
            # The last row serves all other ground, so it needs no terrain's name.
            for row in (row for row in [*rows][:-1] if row not in used):
                error = UnknownName("terrain", row, used)
                yield Fault(combat.table_of.get(side, combat.table), str(error))

    def table_for(self, side: str, rows: Collection[str]) -> CombatTable:
        """Return the table on which a side attacks: the highest of some rows, or else the last."""
        names = self._rows[side]
        return self.tables[
            next((names[row] for row in names if row in rows), [*names.values()][-1])
        ]

    @property
    def forbids_attacks(self) -> bool:
        """Whether some odds are too poor to attack at."""
        return _forbid_attacks(self.tables)

    @cached_property
    def _words(self) -> Words:
        roads = [name for name, row in self.terrain.items() if row.kind in ("road", "bridge")]
        codes = self.results.codes
        return {
            **files.own_words(self.pack, self.settings),
            "area": partial(checked_area, self.board),
            "unit": files.one_of("unit", self.counters),
            "road": files.one_of("road", roads),
            "result below the table": files.one_of("result", (FIRST_COLUMN, FORBIDDEN, *codes)),
            "result above the table": files.one_of("result", (LAST_COLUMN, *codes)),
        }

    def _read_scenario(self, name: str) -> ClassicScenario:
        return files.read_scenario(self.pack, name, self.scenario_type, self.settings, self._words)

    @cached_property
    def ledger(self) -> list[LedgerEntry]:
        """A plugin's own ledger, or else each rule number that the game's files cite."""
        own = super().ledger if self.pack.package else []
        return own or cited_rules(self.settings, self.terrain.values())

    def has_way_in(self, state: ClassicState, unit: ClassicUnit) -> bool:
        groups = {UNPLACED: state.rules.setup, DUE: state.rules.arrivals}.get(unit.place)
        return groups is None or any(unit.id in group.units for group in groups)

    def unit_variety(self, counter: ClassicCounter) -> Mapping[str, Sequence[Any]]:
        cut_off = [False] if "supply" in self.settings.phases(counter.side) else []
        return {"losses": range(1, counter.steps), "supplied": cut_off}

    def marker_variety(self, scenario: Any, turn: int) -> Mapping[str, Sequence[Any]]:
        return {"weather": list(self.settings.weather.kinds)}


@lru_cache(maxsize=16)
def _forbid_attacks(tables: RuleList[CombatTable]) -> bool:
    return any(limit.forbidden for table in tables for limit in table.limits)


def _points(stack: Sequence[ClassicUnit]) -> int:
    return sum(unit.counter.stacking for unit in stack)


_COUNTS: dict[str, Any] = {"units": len, "points": _points}
