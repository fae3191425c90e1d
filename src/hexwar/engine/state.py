"""A game in progress, as an immutable value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import attrgetter
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from attrs import NOTHING, field, fields_dict, frozen
from typing_extensions import TypeVar

from hexwar.board import Board, Sketch
from hexwar.combat import Odds, Term
from hexwar.engine import facts
from hexwar.engine.actions import Action, Offer
from hexwar.engine.declarations import declared_faults
from hexwar.engine.events import Event, Result
from hexwar.engine.menu import menu_of, spent_menu
from hexwar.engine.sequence import BeginPhase, PhaseKind, kind_of
from hexwar.engine.steps import Automatic, Chance, Decision, Step
from hexwar.engine.verbs import ADD, ATTACK, DONE
from hexwar.engine.view import View
from hexwar.errors import IllegalAction, MissingRules, PluginError, UnknownName, WrongType
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Bonds, Passage, Path, Supply, find_bonds
from hexwar.pieces import ELIMINATED, WITHDRAWN, Unit, Units, ids
from hexwar.rules import Refusal
from hexwar.values import FrozenMap, Value

if TYPE_CHECKING:
    import networkx as nx

    from hexwar.engine.game import Game
    from hexwar.engine.scenario import Scenario

# Covariant, so that any game's state is a bare `State`. A state is only handed its own units.
G = TypeVar("G", bound="Game[Any]", default="Game[Any]", covariant=True)
U = TypeVar("U", bound=Unit, default=Unit, covariant=True)
C = TypeVar("C", bound="Scenario", default="Scenario", covariant=True)

_MOST_STEPS_WITHOUT_A_CHOICE = 100_000


class Trail(NamedTuple):
    """How a state came about: the last position, and the actions since as a linked list."""

    start: "State[Any, Any]"
    action: Action | None = None
    earlier: "Trail | None" = None

    @classmethod
    def of(cls, start: "State[Any, Any]", actions: Iterable[Action]) -> "Trail":
        trail = cls(start)
        for action in actions:
            trail = cls(start, action, trail)
        return trail

    def actions(self) -> list[Action]:
        found, trail = [], self
        while trail.action and trail.earlier:
            found.append(trail.action)
            trail = trail.earlier
        return found[::-1]

    def __reduce__(self) -> tuple[Any, ...]:
        return Trail.of, (self.start, self.actions())


@frozen(slots=False, kw_only=True, repr=False)
class State(Value, Generic[G, U, C]):
    """One moment of play, with every secret. It never changes: `apply` returns a new state.

    A game's subclass adds its markers as fields. The methods that change something, such as `put`
    and `log`, also return a new state.

    Attributes:
        game: The game that is being played.
        scenario: The scenario's name.
        options: The value of each optional rule.
        board: The map.
        sketch: The `Sketch` that the map was made from, or None for the game's own map.
        turn: The game turn.
        phase: The phase's name.
        side: The side whose phase it is, or an empty string.
        units: Every unit, on the map or off it.
        stack: The steps that remain to be done in this phase, the next one first.
        result: How the game ended, or None.
        events: What the last action caused.
        forced: The actions since then that were played automatically, as the only legal ones.
        trail: The turn's first position and the actions since, from which a record is made.
    """

    game: G
    scenario: str
    options: FrozenMap[str, bool | str]
    sketch: Sketch | None
    turn: int
    phase: str
    side: str
    units: Units[U]
    stack: tuple[Step[Any], ...]
    result: Result | None = None
    board: Board = field(eq=False)
    events: tuple[Event, ...] = field(default=(), eq=False)
    forced: tuple[Action, ...] = field(default=(), eq=False)
    trail: Trail | None = field(default=None, eq=False)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # Unless a class has a repr of its own, attrs writes one that prints the whole trail.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    # Playing

    @property
    def seats(self) -> tuple[str, ...]:
        """The names of the players: the sides, unless an option splits or swaps them."""
        return self.game.sides

    @property
    def player(self) -> str | None:
        """The seat that acts next, `CHANCE`, or None once the game is over."""
        return None if self.result else menu_of(self).player

    @property
    def step(self) -> Decision[Any] | Chance[Any] | None:
        """The step that waits for an action; its `prompt` says what is wanted."""
        if self.result:
            return None
        step = self.stack[0]
        return step if isinstance(step, (Decision, Chance)) else menu_of(self).step

    def actions(self) -> tuple[Action, ...]:
        """List the legal actions.

        Returns:
            Every action that `apply` accepts, in a stable order; none once the game is over.

        Examples:
            >>> import hexwar
            >>> print(*hexwar.load("salerno").start("tournament").actions(), sep=", ")
            place N1, place N2
        """
        return () if self.result else menu_of(self).actions

    def chances(self) -> tuple[tuple[Action, Fraction], ...]:
        """Return each action with its exact chance at a roll or a draw; otherwise nothing."""
        return () if self.result else menu_of(self).chances

    def apply(self, action: Action | str, *, until: Callable[[Self], bool] | None = None) -> Self:
        """Play one action. This state does not change.

        Args:
            action: One of `actions()`, or its notation.
            until: A test that halts the automatic steps after the action, as in `settled`.

        Returns:
            The next state in which somebody must act. Its `events` say what happened.

        Raises:
            IllegalAction: The rules forbid the action. The error has the rule's number.

        Examples:
            >>> import hexwar
            >>> state = hexwar.load("salerno").start("tournament")
            >>> print(*state.apply("place N1").apply("place S2").events)
            GE-I3FJ arrives in S2 (21.1.1)
        """
        offer, action = self._find(action)
        trail = self.trail and tuple.__new__(Trail, (self.trail.start, action, self.trail))
        ready = self.replace(stack=self.stack[1:], events=(), forced=(), trail=trail)
        after: Self = offer.play(ready, action.target)
        return after.settled(until)

    def view(self, seat: str) -> View:
        """Take the secrets out of this state, for one seat.

        Args:
            seat: One of the `seats`.

        Returns:
            What that seat may know.

        Raises:
            UnknownName: The game has no such seat.

        Examples:
            >>> import hexwar
            >>> view = hexwar.load("salerno").start("tournament").view("allied")
            >>> view.player, view.actions()
            ('german', ())
        """
        if seat not in self.seats:
            raise UnknownName("seat", seat, self.seats)
        return View(self, seat)

    # Questions

    @property
    def phase_kind(self) -> PhaseKind:
        """What the phase in play is for."""
        return kind_of(self.game.sequence[self.phase])

    @property
    def rules(self) -> C:
        """The data of the scenario in play, as the game's own subclass of `Scenario`."""
        scenario: C = self.game.scenario(self.scenario)
        return scenario

    def graph(self, unit: U | str) -> "nx.DiGraph[str]":
        """Return a unit's movement costs now, as a networkx graph whose edges have a `cost`."""
        mover = self.unit(unit)
        return self.passage(mover).graph(mover.place)

    def reach(self, unit: U | str) -> Mapping[str, Fraction]:
        """Find where a unit could end a whole move from here.

        Args:
            unit: A unit, or its id.

        Returns:
            Each place, with the movement points that the cheapest way there costs.

        Raises:
            UnknownName: There is no such unit.

        Examples:
            >>> import hexwar
            >>> game, plain = hexwar.load("salerno"), hexwar.Sketch("0101-0505")
            >>> state = game.position(turn=3, map=plain, units={"US-143": "0301"})
            >>> state.reach("US-143")["0303"]
            Fraction(2, 1)
        """
        mover = self.unit(unit)
        return self.passage(mover).reach(mover.place, self.allowance(mover))

    def path(self, unit: U | str, place: str) -> Path | None:
        """Return a unit's cheapest path to a place, from its own; None if it is out of reach."""
        mover = self.unit(unit)
        target = self.board.resolve(place)
        return self.passage(mover).path(mover.place, target, self.allowance(mover))

    def zoc(self, side: str) -> HexSet:
        """Return the hexes in a side's zones of control."""
        return self.occupied(side).adjacent()

    def bonds(self, side: str) -> Bonds:
        """Return a side's bonds; none, unless the game has them."""
        self.game.checked_side(side)
        return find_bonds(self.board.grid.nowhere, self.board.grid.nowhere)

    def supply(self, side: str) -> Supply:
        """Return the `Supply` that says where a side can trace supply now, and by which path."""
        raise MissingRules(f"{self.game.name} has no supply rules")

    def in_supply(self, unit: U | str) -> bool:
        """Return whether a unit could draw supply now, or needs none, as when off the map."""
        found = self.unit(unit)
        return found.hex is None or found.hex in self.supply(found.side)

    def controlled(self, side: str) -> HexSet:
        """Return the hexes that a side controls, among those that can change hands."""
        raise MissingRules(f"{self.game.name} has no rules of control")

    def odds(self, hex: Hex, attackers: U | str | Iterable[U | str]) -> Odds:
        """Work out an attack without making it. A game adds keywords for its own choices.

        Args:
            hex: The defenders' hex.
            attackers: A unit or several, or their ids.

        Returns:
            The column, the chance of each result, and a trace of every term with its rule.

        Raises:
            IllegalAction: The rules forbid that attack.
            UnknownName: There is no such hex or unit.

        Examples:
            >>> import hexwar
            >>> units = {"US-142": "2715", "GE-I79": "2816", "GE-IIb2": "2816"}
            >>> state = hexwar.load("salerno").position(turn=3, phase="german combat", units=units)
            >>> print(state.odds("2715", ["GE-I79", "GE-IIb2"]))
            5 against 4 at 3:1
        """
        raise MissingRules(f"{self.game.name} has no combat table")

    def objectives(self, side: str) -> Mapping[Hex, int]:
        """Return the hexes that a side wants to take or keep, each with its worth."""
        return {}

    def score(self) -> Mapping[str, int]:
        """Return the victory points now, for each side or seat that scores any."""
        return {}

    def playing_area(self) -> HexSet:
        """Return the hexes that the scenario can ever use; by default, the whole map."""
        return self.board.grid.hexes

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        """Return the markers on each hex, as a word or two each, for pictures."""
        return {}

    def occupied(self, side: str) -> HexSet:
        """Return the hexes that hold a side's units."""
        if side not in self.game.sides:
            raise UnknownName("side", side, self.game.sides)
        return self.units.occupied(side, self.board.grid)

    def enemy(self, side: str) -> str:
        """Return the other side, in a game of two."""
        sides: tuple[str, ...] = self.game.sides
        if len(sides) != 2:
            raise MissingRules(f"{self.game.name} does not say who is whose enemy")
        if side not in sides:
            raise UnknownName("side", side, sides)
        return sides[side == sides[0]]

    def survivors(self, ids: Iterable[str]) -> list[U]:
        """Return the units with these ids that are still on the map."""
        return [unit for unit in self.units.each(ids) if unit.hex]

    def no_room(self, place: str, *units: U) -> Refusal | None:  # type: ignore[misc]
        """Return why some units of one side would overstack a place, or None if they fit."""
        stack = []
        for unit in self.units.at(place):
            if unit.side == units[0].side and unit.id not in ids(units):
                stack.append(unit)
        stack += units
        refusal: Refusal | None = self.game.stacking.refusal(stack)
        return refusal

    def unit(self, unit: U | str) -> U:
        """Return a unit as it is now, given its id or an earlier copy of it."""
        return self.units[unit if isinstance(unit, str) else unit.id]

    def party(self, units: U | str | Iterable[U | str]) -> list[U]:
        """Return a list of units with no repeats, given one or several units or ids."""
        named = [units] if isinstance(units, Unit | str) else units
        return self.units.each(dict.fromkeys(self.unit(unit).id for unit in named))

    # What a plugin overrides

    def passage(self, unit: U) -> Passage:  # type: ignore[misc]
        """Return a unit's `Passage`: its terrain costs, with enemies and zones laid over them."""
        raise MissingRules(f"{self.game.name} has no movement rules")

    def allowance(self, unit: U) -> Fraction | int:  # type: ignore[misc]
        """Return the movement points that a unit may spend in one move now."""
        raise MissingRules(f"{self.game.name} has no movement rules")

    def seat_of(self, side: str) -> str:
        """Return the seat that decides for a side now."""
        return side

    def owner(self, unit: U | str) -> str:
        """Return the seat that decides for a unit now."""
        return self.seat_of(self.unit(unit).side)

    def relocate(self, units: Sequence[U], path: Path) -> Self:
        """Put units of one side at the end of the path of a move, a retreat or an advance.

        Override it to add whatever changes on the way, such as the control of a town.
        """
        return self.put(path[-1], *units)

    def redacted(self, seat: str) -> Self:
        """Return this state with all that a seat may not know blanked out, in its steps too."""
        return self

    def resampled(self, seat: str, rng: Random) -> Self:
        """Fill the blanks of a state that was `redacted` for a seat with random guesses."""
        return self

    def faults(self) -> Iterable[str]:
        """Yield a message for each thing that makes this state impossible under the rules."""
        yield from declared_faults(self, self, State)
        for unit in self.units:
            for fault in filter(None, [unit.counter.fault(), *declared_faults(self, unit, Unit)]):
                yield f"{unit.id}: {fault}"
        for unit in self.units.on_map():
            if unit.place not in self.board.land:
                yield f"{unit.id} stands in {unit.hex}, which is {self.board[unit.place].terrain}"
            if (other := self.units.at(unit.place)[0]).side != unit.side:
                yield f"{unit.id} shares {unit.hex} with its enemy {other.id}"

    def by_hex(self, *markers: tuple[str, Iterable[str]]) -> Mapping[Hex, tuple[str, ...]]:
        """Build the result of `hex_markers` from pairs of a marker's words and its hexes."""
        found: dict[Hex, tuple[str, ...]] = {}
        for words, places in markers:
            for hex in (place for place in places if place in self.board.grid):
                found[hex] = (*found.get(hex, ()), words)
        return dict(sorted(found.items()))

    def cards_held(self, seat: str) -> Mapping[str, str]:
        """Return the text of each card in a seat's hand, by the word that actions use for it."""
        return {}

    def attack_in_hand(self) -> Iterable[str]:
        """Return the attackers' ids and the hexes of a combat kept in the state's own fields."""
        return ()

    def attack_script(self, hex: Hex, attackers: U | str | Iterable[U | str]) -> list[Action]:
        """Return the actions that declare an attack. A game adds keywords for its choices."""
        return [ATTACK(hex), *(ADD(unit.id) for unit in self.party(attackers)), DONE()]

    # What a plugin's steps call

    def push(self, *steps: Step[Any]) -> Self:
        """Put steps on the stack, to be done in this order before those already there."""
        return self.replace(stack=steps + self.stack)

    def log(
        self,
        rule: str,
        text: str,
        fact: facts.Fact = facts.NOTHING_MORE,
        *,
        seen_by: tuple[str, ...] | None = None,
        reveals: bool = False,
        trace: tuple[Term, ...] = (),
    ) -> Self:
        """Add an `Event`. A function of `hexwar.engine.facts` gives it its kind and data."""
        event = tuple.__new__(Event, (rule, text, seen_by, reveals, trace))
        event._fact = fact
        return self.replace(events=(*self.events, event))

    def log_placed(self, rule: str, text: str, *units: U | str) -> Self:
        """Log that some units of one side were just put where they are. With none, do nothing."""
        placed = self.party(units)
        return self.log(rule, text, facts.place(placed, placed[0].place)) if placed else self

    def update(self, *units: U | str, **changes: Any) -> Self:
        """Set the same fields on each of some units."""
        if not units:
            return self
        roster, changed = self.units, []
        for unit in units:
            changed.append(roster[unit if isinstance(unit, str) else unit.id].replace(**changes))
        return self.replace(units=roster.updated(*changed))

    def put(self, place: str, *units: U | str, **changes: Any) -> Self:
        """Put units in a hex or a box, and change any other fields of theirs."""
        hex, box = (None, place) if place in self.board.boxes else (place, None)
        return self.update(*units, hex=hex, box=box, **changes)

    def send(self, unit: U | str, place: str, rule: str, deed: str, **changes: Any) -> Self:
        """Put one unit in a place, and log its id followed by `deed`, such as "arrives"."""
        state = self.put(place, unit, **changes)
        return state.log_placed(rule, f"{self.unit(unit).id} {deed}", unit)

    def withdraw(self, unit: U | str, rule: str, deed: str = "is withdrawn") -> Self:
        """Move a unit to the `withdrawn` box, clear its markers, and log that."""
        state = self.remove(unit, WITHDRAWN)
        return state.log_placed(rule, f"{self.unit(unit).id} {deed}", unit)

    def unmark(self, *fields: str) -> Self:
        """Put some fields of every unit back to their defaults, as a phase or a turn ends."""
        unit_type: type = self.game.unit_type
        defaults, marks = _defaults(unit_type, fields), attrgetter(*fields)
        clear = marks(defaults)
        return self.update(*[unit for unit in self.units if marks(unit) != clear], **vars(defaults))

    def reset(self, *fields: str) -> Self:
        """Put some of the state's own fields back to their defaults."""
        state_type: type = type(self)
        return self.replace(**vars(_defaults(state_type, fields)))

    def remove(self, unit: U | str, box: str) -> Self:
        """Move a unit to a box, and clear its markers. No event is logged."""
        old = self.unit(unit)
        kept = {name: getattr(old, name) for name in old.lasting}
        bare = type(old)(id=old.id, side=old.side, counter=old.counter, box=box, **kept)
        return self.replace(units=self.units.updated(bare))

    def eliminate(self, unit: U | str, rule: str, cause: str) -> Self:
        """Destroy a unit, whatever steps it has left, and log the `cause`."""
        lost = self.unit(unit)
        state = self.remove(lost, ELIMINATED)
        return state.log(rule, f"{lost.id} is eliminated: {cause}", facts.eliminate(lost))

    def finish(self, rule: str, result: Result) -> Self:
        """End the game with a result."""
        state = self.replace(stack=(), result=result)
        return state.log(rule, f"the game ends: {result}", facts.end(*result))

    # The engine

    def settled(self, until: Callable[[Self], bool] | None = None) -> Self:
        """Run automatic steps and forced choices, until somebody must act or the game is over.

        It halts sooner, between two steps, at the first state for which `until` holds.
        """
        state = self
        for _ in range(_MOST_STEPS_WITHOUT_A_CHOICE):
            if state.result or (until and until(state)):
                return state
            if not state.stack:
                state = state._next_phase()
            elif isinstance(step := state.stack[0], Automatic):
                state = step.run(state.replace(stack=state.stack[1:]))
            elif (menu := menu_of(state)).forced:
                offer, action = spent_menu(state).find(menu.actions[0])
                ready = state.replace(stack=state.stack[1:], forced=(*state.forced, action))
                state = offer.play(ready, action.target)
            else:
                return state
        raise PluginError(f"{self.game.name} runs on without end in the {state.phase} phase")

    def as_start(self) -> Self:
        """Return this state reset to the start of its phase, where a record can begin."""
        start = self.replace(stack=(BeginPhase(self.phase),), events=(), forced=(), trail=None)
        return self.replace(stack=start.stack, trail=Trail(start))

    def _find(self, action: Action | str) -> tuple[Offer, Action]:
        if isinstance(action, str):
            action = Action.parse(action)
        elif not isinstance(action, Action):
            raise WrongType(f"expected an Action or its notation, not {action!r}")
        if self.result:
            raise IllegalAction(self.game.sequence[self.phase].rule, "the game is over")
        try:
            return menu_of(self).find(action)
        except IllegalAction as error:
            if error.rule:
                raise
            phase = self.game.sequence[self.phase]  # It stands in for a step that cites no rule.
            raise IllegalAction(phase.rule or phase.name, error.reason) from None

    def _next_phase(self) -> Self:
        sequence = self.game.sequence
        following = sequence.index(self.phase) + 1
        if following < len(sequence):
            return self.replace(stack=(BeginPhase(sequence[following].name),))
        first = sequence[0]
        return self.replace(turn=self.turn + 1, phase=first.name, side=first.side).as_start()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "board"}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        board = fields["game"].board_for(fields["sketch"])
        object.__setattr__(self, "__dict__", fields | {"board": board})

    def __repr__(self) -> str:
        return f"<{self.game.name} {self.scenario}: turn {self.turn}, {self.result or self.phase}>"

    def _repr_svg_(self) -> str:
        from hexwar.render import svg

        return svg(self)


@cache
def _defaults(cls: Any, names: tuple[str, ...]) -> SimpleNamespace:
    fields, defaults = fields_dict(cls), SimpleNamespace()
    for name in names:
        if name not in fields or fields[name].default is NOTHING:
            raise WrongType(f"{cls.__name__} has no field {name} with a default")
        default: Any = fields[name].default
        setattr(defaults, name, default.factory() if hasattr(default, "factory") else default)
    return defaults
