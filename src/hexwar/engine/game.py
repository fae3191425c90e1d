"""A game: its rules and components, and nothing about any one playing of it."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Container, Hashable, Iterable, Mapping, Sequence
from copy import copy, deepcopy
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Generic, NamedTuple, Self, cast

from attrs import evolve
from typing_extensions import TypeVar

from hexwar.board import Board, Box, CostGraph, CostRule, Layout, MapKey, Sketch
from hexwar.combat import CombatTable, Modifier
from hexwar.engine.actions import Verb
from hexwar.engine.advice import Advice
from hexwar.engine.ledger import LedgerEntry
from hexwar.engine.position import Position
from hexwar.engine.scenario import Scenario, read_scenario, scenario_file, scenario_names
from hexwar.engine.sequence import Phase
from hexwar.engine.soundness import key_faults, scenario_faults
from hexwar.engine.state import State
from hexwar.errors import Fault, PackError, UnknownName, UsageError, WrongType
from hexwar.grid import Numbering
from hexwar.mechanics import Stacking
from hexwar.packs import Pack, cells
from hexwar.packs.maps import read_layout, read_numbering
from hexwar.packs.pack import GAME, LEDGER, MANIFEST
from hexwar.pieces import ELIMINATED, Counter, Unit
from hexwar.provenance import Provenance
from hexwar.rules import RuleList
from hexwar.values import FrozenMap, forget_maps, map_cache

S = TypeVar("S", bound=State[Any, Any], default=State, covariant=True)

_GAMES_KEPT = 16


class Option(NamedTuple):
    """An optional rule that a game offers.

    Attributes:
        name: What users call it.
        text: What it does, in a few words.
        choices: Its values, the default first. With none, it is on or off, and off by default.
    """

    name: str
    text: str
    choices: tuple[str, ...] = ()

    def checked(self, value: object = None) -> bool | str:
        """Return the value that a user means, or the default for None. Raises `UnknownName`."""
        if self.choices:
            wanted = self.choices[0] if value is None else str(value)
            return cells.one_of(f"value for {self.name}", self.choices, wanted)
        try:
            return value is not None and cells.flag(str(value))
        except ValueError:
            raise UnknownName(f"value for {self.name}", value, ("yes", "no")) from None


class Game(ABC, Generic[S]):
    """A game's rules and components, with no play in progress. `hexwar.load` returns one.

    A plugin subclasses it, and registers that under the `hexwar.games` entry point. Play reads
    `sequence`, `modifiers`, `cost_rules`, `tables` and `stacking` only from here, so that a
    `variant` can change them.

    Attributes:
        name: The short name by which it is loaded.
        title: Its full title.
        sides: The names of its armies.
        options: Its optional rules.
        pack: Its component files.
        key: The terrain, features and tags of its maps.
        boxes: The names of its boxes off the map, besides `eliminated`.
        sequence: The phases of a turn.
        modifiers: The column shifts and die modifiers.
        cost_rules: The movement costs.
        tables: The combat tables; the first is the default.
        stacking: The stacking limits.
        state_type: Its subclass of `State`.
        unit_type: Its subclass of `Unit`.
        counter_type: Its subclass of `Counter`.
        scenario_type: Its subclass of `Scenario`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    sides: ClassVar[tuple[str, ...]]
    revision: ClassVar[int] = 1
    """The version of its rules. Raise it when a rule is corrected, so that old records open."""
    numbering: Numbering = Numbering()
    """How the map is numbered. A pack may change it, so build boards on `self.numbering`."""
    key: ClassVar[MapKey]
    boxes: ClassVar[tuple[str, ...]] = ()
    options: ClassVar[tuple[Option, ...]] = ()
    verbs: ClassVar[tuple[Verb, ...]] = ()
    """The game's own verbs, beyond the shared ones. A learning environment numbers them."""
    caveat: ClassVar[str] = ""
    """What every result of this game should say about its sources, if anything."""
    advice: ClassVar[Advice] = Advice()
    """Hints for bots."""

    state_type: type[S]
    unit_type: ClassVar[type[Unit]] = Unit
    counter_type: ClassVar[type[Counter]] = Counter
    scenario_type: ClassVar[type[Scenario]] = Scenario

    sequence: RuleList[Phase[S]]
    modifiers: RuleList[Modifier[Any]] = RuleList()
    cost_rules: RuleList[CostRule[Any]] = RuleList()
    stacking: Stacking[Any] = Stacking()
    bonus: FrozenMap[str, int] = FrozenMap()
    """The victory points that a house rule gives each side. Scoring adds `net_bonus`."""

    def __init__(self, pack: Pack | None = None) -> None:
        self.__dict__ = {**vars(self)}  # For quick reads, as in a `Value`.
        self.pack = pack or self.bundled_pack()
        self.variant_name = ""
        self._checked_scenarios: set[str] = set()
        self._set_ups: dict[str, tuple[Position, S]] = {}
        self.house_rules: dict[str, Any] = {}
        self.numbering = read_numbering(self.pack, self.numbering)
        self.layout = read_layout(self.pack, self.numbering, self.key)
        self.pack.needs.define("side", self.sides)
        self.read_components()
        self.pack.needs.define("unit", self.counters, "units.csv")
        self.tables = self.read_tables()
        found = map(self._read_scenario, scenario_names(self.pack))
        shortest_first = sorted(found, key=lambda s: s.last_turn - s.position.turn)
        self._scenarios = {scenario.name: scenario for scenario in shortest_first}
        for name, scenario in self._scenarios.items():
            if scenario_file(name) in self.pack.overrides or not self.pack.overrides:
                self.pack.findings.object(*key_faults(self, scenario))

    def _read_scenario(self, name: str) -> Scenario:
        return read_scenario(self.pack, name, self.scenario_type)

    @cached_property
    def counters(self) -> Mapping[str, Any]:
        """The rows of `units.csv`, by id."""

        def check(row: Counter) -> Counter:
            side = cells.one_of("side", self.sides, row.side)
            counter: Counter = self.checked_counter(evolve(row, side=side))
            if fault := counter.fault():
                raise UsageError(fault)
            return counter

        counters = self.pack.rows("units.csv", self.counter_type, check, key="id")
        if not counters:
            raise PackError(Fault("units.csv", "lists no unit"))
        return {counter.id: counter for counter in counters}

    @classmethod
    def bundled_pack(cls) -> Pack:
        """Return the game's own pack: the `data` folder of the package that first names it."""
        founder = next(base for base in reversed(cls.__mro__) if "name" in vars(base))
        return Pack(sys.modules[founder.__module__].__package__ or "")

    # What a plugin overrides

    @abstractmethod
    def read_tables(self) -> RuleList[CombatTable]:
        """Read the combat tables from `self.pack`, and return them with the default first."""

    def read_components(self) -> None:
        """Read the game's own files. The map has been read, and the counters come next."""

    def tracks(self, scenario: Any) -> Mapping[str, Container[int]]:
        """Return the turns listed in each file that needs a row for every turn of a scenario."""
        return {}

    def has_way_in(self, state: Any, unit: Any) -> bool:
        """Return whether some rule can bring in a unit that a scenario sets up off the map."""
        return True

    def arrival_turn(self, state: Any, unit: Any) -> int:
        """Return the turn in which a unit in the `due` box arrives, or 0 if none is set."""
        return 0

    def checked_counter(self, row: Any) -> Any:
        """Check a row of `units.csv`, and return it in standard spelling. Raise `ValueError`."""
        return row

    def build_board(self, layout: Layout, *linked: Box) -> Board:
        """Build the board for a layout. Override it to add tags, or boxes that touch the map."""
        boxes = (*linked, *map(Box, (*self.boxes, ELIMINATED)))
        return Board(self.numbering, self.key, layout, boxes)

    def words(self) -> Iterable[str]:
        """Return every word that an action can have as its target, for learning agents.

        Unit ids, places and the numbers 0 to 99 need not be listed.
        """
        return ()

    def name_of(self, word: str) -> str:
        """Return what a player calls one of the `words`, for an action's label."""
        return word.replace("_", " ")

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        """Return what the game's own terms mean, in a few words each, for a front end's key.

        The sections are `counters` (figures and marks), `map` (markers, tags and features),
        `weather` and `results`. A result may be given whole, or by the parts of its code.
        """
        return {}

    def unit_variety(self, counter: Any) -> Mapping[str, Sequence[Any]]:
        """Return other values for a unit's fields, which tests use to generate positions.

        The key `at` lists the boxes that the unit can be in.
        """
        return {}

    def marker_variety(self, scenario: Any, turn: int) -> Mapping[str, Sequence[Any]]:
        """Return each marker's values, plainest first, which tests use to generate positions."""
        return {}

    # Components

    @cached_property
    def board(self) -> Board:
        """The game's own map."""
        return self.build_board(self.layout)

    def board_for(self, sketch: Sketch | None) -> Board:
        """Return the board that a sketch describes, or the game's own for None."""
        return self.board if sketch is None else _sketched_board(self, sketch)

    def costs(self, board: Board, mover: Hashable) -> CostGraph:
        """Return a board's movement costs under this game's cost rules, for one kind of mover."""
        return _cost_graph(board, self.cost_rules, mover)

    @property
    def scenarios(self) -> tuple[str, ...]:
        """The scenarios' names, the shortest first."""
        return tuple(self._scenarios)

    def scenario(self, name: str) -> Any:
        """Return one scenario, as the game's own subclass of `Scenario`."""
        if name not in self._scenarios:
            raise UnknownName("scenario", name, self._scenarios)
        return self._scenarios[name]

    def checked_side(self, side: str) -> str:
        """Return `side` if the game has it, or raise `UnknownName`."""
        if side not in self.sides:
            raise UnknownName("side", side, self.sides)
        return side

    @cached_property
    def provenance(self) -> dict[str, Provenance]:
        """Where each of the pack's files comes from."""
        names = (name for name in self.pack.files if name not in (LEDGER, MANIFEST))
        return {name: self.pack.provenance(name) for name in names}

    @cached_property
    def ledger(self) -> list[LedgerEntry]:
        """Each numbered rule of the rulebook, and whether play enforces it."""
        return self.pack.rows(LEDGER, LedgerEntry) if LEDGER in self.pack.files else []

    # Beginning play

    def start(self, scenario: str, options: Mapping[str, object] | None = None) -> S:
        """Begin a scenario.

        Args:
            scenario: One of the game's `scenarios`.
            options: A value for any of the game's optional rules, by name.

        Returns:
            The first state in which somebody must act.

        Raises:
            UnknownName: The game has no such scenario, option or value.
            PackError: The scenario does not fit your own components.

        Examples:
            >>> import hexwar
            >>> hexwar.load("salerno").start("tournament", {"disengagement": True}).phase
            'german initial'
        """
        position = self.scenario(scenario).position
        self._check_scenario(scenario)
        return self.position(position, options={**position.options, **(options or {})})

    def _check_scenario(self, scenario: str) -> None:
        """Raise `PackError` unless a scenario fits a user's files."""
        theirs = self.pack.overrides or GAME in self.pack.earlier
        if theirs and not self.pack.findings.lenient and scenario not in self._checked_scenarios:
            if faults := scenario_faults(self, self.scenario(scenario)):
                raise PackError(*faults)
            self._checked_scenarios.add(scenario)

    def position(self, position: Position | None = None, /, **fields: Any) -> S:
        """Set up a situation at the start of a phase, without playing up to it.

        Args:
            position: A `Position`, such as one from `Position.open`.
            **fields: Fields of a `Position` to give or change: `turn`, `phase`, `units`, `markers`,
                `map`, `scenario` or `options`.

        Returns:
            The first state from there in which somebody must act.

        Raises:
            PositionError: The situation is impossible under the rules.
            UnknownName: It names something that the game does not have.

        Examples:
            >>> import hexwar
            >>> game = hexwar.load("salerno")
            >>> game.position(turn=3, phase="allied movement", units={"US-143": "2911"}).player
            'allied'
        """
        if position and not isinstance(position, Position):
            raise WrongType(f"expected a Position, such as Position.open(path), not {position!r}")
        return self._unsettled(evolve(position or Position(), **fields)).settled()

    def _unsettled(self, position: Position) -> S:
        """Return a position's state. A study asks for a scenario's own thousands of times."""
        own = self._scenarios.get(str(position.scenario))
        if not own or position != own.position:
            return cast(S, position.unsettled(self))
        known = self._set_ups.get(own.name)
        if not known or known[0] != position:  # Its dicts can be edited.
            known = self._set_ups[own.name] = deepcopy(position), position.unsettled(self)
        return known[1]

    def checked_options(self, options: Mapping[str, object]) -> FrozenMap[str, bool | str]:
        """Return every option's value, given those that a user has set. Raises `UnknownName`."""
        known = {option.name: option for option in self.options}
        for name in options:
            if name not in known:
                raise UnknownName("option", name, known)
        return FrozenMap(
            (name, option.checked(options.get(name))) for name, option in known.items()
        )

    # House rules

    def variant(
        self,
        name: str,
        *,
        sequence: RuleList[Phase[S]] | None = None,
        modifiers: RuleList[Modifier[Any]] | None = None,
        cost_rules: RuleList[CostRule[Any]] | None = None,
        tables: RuleList[CombatTable] | None = None,
        stacking: Stacking[Any] | None = None,
        bonus: Mapping[str, int] | None = None,
    ) -> Self:
        """Make a copy of this game with house rules.

        Args:
            name: What records call the variant. Give different rules different names.
            sequence: The phases of a turn.
            modifiers: The column shifts and die modifiers.
            cost_rules: The movement costs.
            tables: The combat tables.
            stacking: The stacking limits.
            bonus: Victory points that each side has from the start.

        Returns:
            The new game. It keeps whatever is not given, and `Match.open` needs it for its records.

        Raises:
            UsageError: The name is empty.
            UnknownName: The bonus names a side that the game does not have.

        Examples:
            >>> import hexwar
            >>> salerno = hexwar.load("salerno")
            >>> dry = salerno.variant("dry", modifiers=salerno.modifiers.without("rain"))
            >>> "rain" in salerno.modifiers.names, "rain" in dry.modifiers.names
            (True, False)
        """
        if not name:
            raise UsageError("house rules need a name, by which their records know them")
        given = {
            "sequence": sequence,
            "modifiers": modifiers,
            "cost_rules": cost_rules,
            "tables": tables,
            "stacking": stacking,
            "bonus": None if bonus is None else FrozenMap(bonus),
        }
        for side in bonus or ():
            self.checked_side(side)
        return self._changed(name, {part: new for part, new in given.items() if new is not None})

    def net_bonus(self, side: str) -> int:
        """Return a side's `bonus` minus its enemies', for a game that keeps one total."""
        return sum(points if to == side else -points for to, points in self.bonus.items())

    def _changed(self, name: str, house_rules: dict[str, Any]) -> Self:
        game = copy(self)
        vars(game).update(
            house_rules, variant_name=name, house_rules=self.house_rules | house_rules
        )
        return game

    def __copy__(self) -> Self:
        game = object.__new__(type(self))
        game.__dict__ = {**vars(self), "_set_ups": {}}
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (type(self), self.pack, self.variant_name, self.house_rules)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, type(self))
            and (type(self), self.pack, self.variant_name)
            == (type(other), other.pack, other.variant_name)
        )

    def __hash__(self) -> int:
        return hash(self.variant_name or self.name)

    def __repr__(self) -> str:
        return f"<game {self.name}{f' ({self.variant_name})' if self.variant_name else ''}>"


def instance(cls: type[Game[Any]], pack: Pack) -> Game[Any]:
    """Return the game of a class and a pack. It is cached, so the pack is read once."""
    return _instance(cls, pack, pack.findings.lenient)


@lru_cache(maxsize=_GAMES_KEPT)
def _instance(cls: type[Game[Any]], pack: Pack, lenient: bool) -> Game[Any]:
    if _instance.cache_info().misses % _GAMES_KEPT == 0:
        forget_maps()
    game = cls(pack)
    # A user need not keep the game's own scenarios playable: those are held to it as they start.
    for name in game.scenarios:
        if scenario_file(name) in pack.overrides:
            game._check_scenario(name)
    return game


def _unpickled(
    cls: type[Game[Any]], pack: Pack, name: str, house_rules: dict[str, Any]
) -> Game[Any]:
    game = instance(cls, pack)
    return game._changed(name, house_rules) if name else game


@lru_cache(maxsize=64)
def _sketched_board(game: Game[Any], sketch: Sketch) -> Board:
    return game.build_board(sketch.layout(game.numbering, game.key, game.layout))


_cost_graph = map_cache(256)(CostGraph)  # Enough for a sweep of a dozen packs.
