"""A game of June 6 in progress."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Self, cast

from attrs import field, frozen

from hexwar.combat import Odds
from hexwar.engine import Action, State
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Passage, Path, Supply
from hexwar.values import FrozenMap
from hexwar_june6 import control, proposal, routes, secrecy, supply, victory, zones
from hexwar_june6.bombardment import INTERDICTION
from hexwar_june6.duty import Duty, resting_refusal
from hexwar_june6.markers import Activation
from hexwar_june6.places import AREAS, BEACHES, ENTRY_BOXES, WEST_BEACHES, June6Board
from hexwar_june6.rivers import Rivers, rivers
from hexwar_june6.routes import Move, Routes
from hexwar_june6.scenario import June6Scenario
from hexwar_june6.tables import CLEAR, Weather
from hexwar_june6.units import ALLIED, GERMAN, June6Unit

if TYPE_CHECKING:
    from hexwar_june6.game import June6  # noqa: F401


@frozen(slots=False, kw_only=True, repr=False)
class June6State(State["June6", June6Unit]):
    """The state, with the game's markers. While a formation is active, `side` is its side."""

    board: June6Board = field(eq=False)

    weather: str = CLEAR
    after_storm: bool = False
    storms: int = 0
    initiative: str = ALLIED
    air: int = 0
    naval: int = 0
    interdiction: FrozenMap[str, int] = FrozenMap()

    resources: FrozenMap[str, int] = FrozenMap()
    pool: tuple[str, ...] = ()
    """The markers in the pool that were free, and so are known to both sides."""
    bought: FrozenMap[str, tuple[str, ...]] = FrozenMap()
    """The markers in the pool that each side has bought in secret."""
    lead: str = ""
    """A marker of the pool that has been set aside to be played first."""
    held_operations: int = 0
    offensive: tuple[str, ...] = ()
    """The corps of this turn's corps activation, and then its divisions."""
    german_offensive_used: bool = False

    activation: Activation = field(default=Activation())
    activations: FrozenMap[str, int] = FrozenMap()
    attacked: frozenset[str] = frozenset()
    """The formations that have attacked this turn."""
    alerted: frozenset[str] = frozenset()
    hesitant: frozenset[str] = frozenset()
    mode: tuple[str, ...] = ()
    """The attacking side and its combat mode, while that lies face down."""
    replaced: frozenset[str] = frozenset()
    """The nations that have restored a unit this turn."""
    replacements: int = 0
    """The steps that the Allies can still restore, where a scenario counts them."""

    delay_points: frozenset[str] = frozenset()
    blown: frozenset[str] = frozenset()
    pontoons: frozenset[str] = frozenset()
    beachheads: frozenset[str] = frozenset()
    razed: frozenset[str] = frozenset()
    """The hexes whose strongpoint, or whose beach's own defense, is gone for good."""
    west_beach: str = ""

    allied_control: frozenset[str] = frozenset()
    """The objective, beach and strongpoint hexes that the Allies were the last to take."""
    captured: FrozenMap[str, int] = FrozenMap()
    cherbourg_breached: bool = False
    victory_points: int = 0
    """The victory points from chits and reinforcement groups."""
    groups: FrozenMap[str, int] = FrozenMap()
    chits: FrozenMap[str, int] = FrozenMap()
    shown: frozenset[str] = frozenset()
    plan: FrozenMap[str, str] = FrozenMap()

    if TYPE_CHECKING:

        @property
        def rules(self) -> June6Scenario: ...

    @property
    def sky(self) -> Weather:
        """This turn's row of the weather chart."""
        return self.game.charts.weather[self.weather]

    @property
    def rivers(self) -> Rivers:
        """Where the rivers can be crossed now."""
        return rivers(self.board, self.blown, self.pontoons)

    def has_shown(self, side: str, chit: int) -> bool:
        """Whether a side has played this random event chit."""
        return side in self.shown and self.chits.get(side) == chit

    def in_supply(self, unit: June6Unit | str) -> bool:
        """Whether a unit has a line of communication to a source of its own (5.31)."""
        found = self.unit(unit)
        return found.hex is None or found.hex in supply.lines_of(self, found)

    def controlled(self, side: str) -> HexSet:
        """The objective, beach and strongpoint hexes in play that a side took last (PB2.82)."""
        return control.controlled(self, self.game.checked_side(side))

    def note(self, **changes: Any) -> Self:
        """Change some fields of the activation in progress."""
        return self.replace(activation=self.activation.replace(**changes))

    def score(self) -> Mapping[str, int]:
        return {} if self.rules.chart else {ALLIED: victory.victory_points(self)}

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return victory.objectives(self)

    def hex_markers(self) -> Mapping[Hex, tuple[str, ...]]:
        """A bridge's marker lies in the first of its two hexes, and names the other."""
        spans = [
            (f"{kind} {far}", [near])
            for kind, sides in (("blown", self.blown), ("pontoon", self.pontoons))
            for near, _, far in (side.partition("/") for side in sorted(sides))
        ]
        return self.by_hex(
            ("Allied", self.allied_control - self.beachheads),
            ("beachhead", self.beachheads),
            ("razed", self.razed),
            ("delay", self.delay_points),
            *spans,
            ("attack", [attack.hex for attack in self.activation.declared]),
        )

    def zoc(self, side: str) -> HexSet:
        return zones.front(self, self.game.checked_side(side)).zone

    def supply(self, side: str) -> Supply:
        """The lines to any of a side's sources; `in_supply` minds which serve a unit."""
        return supply.trace(self, self.game.checked_side(side), supply.sources(self, side))

    def passage(self, unit: June6Unit) -> Passage:
        return routes.passage(self, unit)

    def allowance(self, unit: June6Unit) -> int:
        return routes.allowance(self, unit)

    def reach(self, unit: June6Unit | str, *, strategic: bool = False) -> Mapping[str, Fraction]:
        """Where a unit could end a move without engineers, and the points that it would spend."""
        ways = self._routes(unit, strategic)
        return {hex: ways.cost(ways.path(hex)) for hex in Duty(ways).ends()} if ways else {}

    def path(self, unit: June6Unit | str, place: str, *, strategic: bool = False) -> Path | None:
        ways, hex = self._routes(unit, strategic), self.board.resolve(place)
        return ways.best_path(hex) if ways and hex in Duty(ways).ends() else None

    def _routes(self, unit: June6Unit | str, strategic: bool) -> Routes | None:
        mover = self.unit(unit)
        if not self.allowance(mover) or not (mover.hex or mover.box in ENTRY_BOXES):
            return None
        if strategic and (routes.strategic_refusal(self, mover) or resting_refusal(self, mover)):
            return None
        return Routes(self, Move(mover.id, strategic=strategic))

    def odds(
        self,
        hex: Hex,
        attackers: June6Unit | str | Iterable[June6Unit | str],
        *,
        table: str = "assault-stand",
        support: Iterable[str] = (),
        defense_support: Iterable[str] = (),
    ) -> Odds:
        """The odds on the `table` of two modes; the lower, where a die would settle the ratio.

        Support names artillery units, which give all their points, and `air` or `naval` once for
        each marker.
        """
        battle = proposal.propose(self, hex, attackers)
        return proposal.odds(battle, table, support, defense_support)

    def attack_script(
        self,
        hex: Hex,
        attackers: June6Unit | str | Iterable[June6Unit | str],
        *,
        support: Iterable[str] = (),
    ) -> list[Action]:
        """The actions that declare an attack as the activation's last, and give it its support.

        Units that attack over a river take their division's engineers first, and then a corps'.
        """
        return list(proposal.script(proposal.propose(self, hex, attackers), support))

    def redacted(self, seat: str) -> Self:
        return cast(Self, secrecy.redacted(self, seat))

    def resampled(self, seat: str, rng: Random) -> Self:
        return cast(Self, secrecy.resampled(self, seat, rng))

    def faults(self) -> Iterable[str]:
        yield from State.faults(self)
        game = self.game
        for unit in self.units:
            if not 0 <= unit.losses <= bool(unit.counter.reduced_strength):
                yield f"{unit.id} cannot have lost {unit.losses} steps"
            if not 0 <= unit.disorder <= 2:
                yield f"{unit.id} cannot be at disorder {unit.disorder}"
            if unit.box in (BEACHES if unit.side == GERMAN else AREAS):
                yield f"{unit.id} is in the enemy's box {unit.box}"
            for name in filter(None, (unit.counter.formation, unit.assigned, unit.attached)):
                if name not in game.formations or game.formations[name].side != unit.side:
                    yield f"{unit.id} cannot belong to {name}"
        bought = [marker for markers in self.bought.values() for marker in markers]
        hexes = self.delay_points | self.beachheads | self.razed | self.allied_control
        yield from unknown_names(
            ("weather", [self.weather], game.charts.weather),
            ("side", [self.initiative, *self.bought, *self.chits, *self.shown], game.sides),
            ("marker", [*self.pool, *bought], game.marker_sides),
            ("formation", self.offensive, game.formations),
            ("interdiction box", self.interdiction, INTERDICTION),
            ("beach", filter(None, [self.west_beach]), WEST_BEACHES),
            ("chit", map(str, self.chits.values()), tuple("123456")),
            ("hex", hexes, self.board.layout.hexes),
            ("unit", self.plan, self.units.ids),
        )
        for side in sorted(self.blown | self.pontoons):
            a, _, b = side.partition("/")
            if self.board.grid.direction(a, b) is None:
                yield f"{side!r} is no hexside: write two adjacent hexes with / between"
        if min(self.air, self.naval, self.held_operations, self.replacements) < 0:
            yield "no count of markers can be less than nothing"
