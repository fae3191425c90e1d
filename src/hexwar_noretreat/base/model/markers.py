"""The markers of the base system, and what can be read from them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Self

from attrs import evolve, field, frozen

from hexwar.engine import State
from hexwar.errors import unknown_names
from hexwar.grid import Hex, HexSet
from hexwar.packs.declared import Count, HexName, Named, SideName, Signed
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model import places
from hexwar_noretreat.base.model.charts import (
    CLEAR,
    WEATHERS,
    CardNumber,
    Leader,
    LeaderName,
    Month,
)
from hexwar_noretreat.base.model.components import Components
from hexwar_noretreat.base.model.key import CENTRAL, MAINLAND, NORTH, SHEETS
from hexwar_noretreat.base.model.sides import (
    ALLIED,
    BRITISH,
    GERMAN,
    NATIONS,
    US,
    CommandName,
    NationName,
)
from hexwar_noretreat.base.model.units import LANDING, PORT, Depot, NoRetreatUnit

UNSEEN = 0
"""Stands for a card in another's hand."""
_Sheet = Annotated[str, Named("map", among=SHEETS)]
_DEPOTS = tuple(Depot(kind, nation) for kind in (PORT, LANDING) for nation in (US, BRITISH) * 3)


@frozen(slots=False, kw_only=True, repr=False)
class Markers(State[Components[Any], NoRetreatUnit]):
    """The tracks, cards and markers.

    `week` is 0 outside a major offensive, and none can begin in the turn of the `lull`. `sheets`
    are the maps in play, `alerted` those that the Allies have reached, and `invaded` this turn's
    target. `event_points` count for the Allies, or below zero for the Germans. `hands`, `shocks`
    and `targets` go by command, `replacements` by nation and `leaders` by side. `shown` holds the
    cards in hand that everybody has seen. The deck has no order: it is whatever is in no hand and
    not among the `discards`. `counterblows` are the hexes that combat results have marked.

    `operation` says that an operation card began the offensive. `advantage` is the side with the
    strategic advantage, `high_water` the best total so far, and `italy` the box on the track to the
    `armistice`. A side in `absent` has its leader away. `attacked` holds this phase's target hexes.
    `swapped` is the seat that changed sides with the Germans, for the `map_adjustment`.
    """

    week: Count = 0
    operation: bool = False
    lull: int = 0
    weather: Annotated[str, Named("weather", among=WEATHERS)] = CLEAR
    """This turn's weather: clear, rain or mud."""
    sheets: frozenset[_Sheet] = frozenset(SHEETS)
    alerted: frozenset[_Sheet] = frozenset()
    invaded: str = ""
    allied_control: frozenset[HexName] = frozenset()
    """The places that the Allies hold. The Germans hold the rest."""
    advantage: SideName = GERMAN
    event_points: Signed = 0
    map_adjustment: int = 0
    high_water: Signed = 0
    italy: Count = 0
    armistice: bool = False
    hands: FrozenMap[CommandName, tuple[CardNumber, ...]] = FrozenMap()
    shown: frozenset[int] = frozenset()
    discards: frozenset[CardNumber] = frozenset()
    leaders: FrozenMap[SideName, LeaderName] = FrozenMap()
    former_leaders: frozenset[LeaderName] = frozenset()
    """The leaders who have been replaced."""
    absent: frozenset[SideName] = frozenset()
    replacements: FrozenMap[NationName, Count] = FrozenMap()
    shocks: FrozenMap[CommandName, int] = FrozenMap()
    targets: FrozenMap[CommandName, int] = FrozenMap()
    depots: tuple[Depot, ...] = _DEPOTS
    """The Allies' port and landing markers, on the map or in hand."""
    shipping: Count = 0
    """The Allies' shipping points."""
    attacked: frozenset[str] = frozenset()
    swapped: str = ""
    # A plane for these would change the shape of the observations that agents are trained on.
    counterblows: frozenset[HexName] = field(default=frozenset(), metadata={"observed": False})

    def figure(self, name: str) -> int:
        """One of the pack's single figures."""
        return self.game.charts.figures[name]

    @property
    def month(self) -> Month:
        """This turn's box on the turn track."""
        return self.game.charts.months[self.turn]

    def leader(self, side: str) -> Leader | None:
        """A side's leader, if it has one and he is at the front (R5.7)."""
        name = "" if side in self.absent else self.leaders.get(side, "")
        return self.game.charts.leaders.get(name)

    def hand(self, command: str) -> tuple[int, ...]:
        """The numbers of a command's cards."""
        return self.hands.get(command, ())

    def deck(self) -> list[int]:
        """The cards that could be drawn next."""
        out = self.discards.union(*self.hands.values())
        return [number for number in self.game.charts.cards if number not in out]

    def plus(self, track: str, holder: str, amount: int) -> Self:
        """Change a holder's `replacements`, `shocks` or `targets`, to no less than none."""
        held: FrozenMap[str, int] = getattr(self, track)
        return self.replace(**{track: held.set(holder, max(held.get(holder, 0) + amount, 0))})

    def purse(self, command: str) -> int:
        """The replacement points that a command can spend."""
        return sum(self.replacements.get(nation, 0) for nation in NATIONS[command])

    def spend(self, command: str, points: int = 1) -> Self:
        """Take replacement points from a command, each from the richer of its nations."""
        state = self
        for _ in range(points):
            held = {nation: state.replacements.get(nation, 0) for nation in NATIONS[command]}
            state = state.plus("replacements", max(held, key=held.__getitem__), -1)
        return state

    def ready(self, kind: str, command: str) -> list[int]:
        """The places in `depots` of the port or landing markers that a command has in hand."""
        return [
            index
            for index, depot in enumerate(self.depots)
            if depot.kind == kind and depot.nation in NATIONS[command]
            if not depot.at and depot.back <= self.turn
        ]

    def with_depot(self, index: int, at: str = "", back: int = 0) -> Self:
        """Put a port or landing marker in a place, or take it up until a turn."""
        depots = list(self.depots)
        depots[index] = evolve(depots[index], at=at, back=back)
        return self.replace(depots=tuple(depots))

    @property
    def off_limits(self) -> HexSet:
        """The hexes of the maps that are not in play."""
        return places.out_of_play(self.board, self.sheets)

    def edge(self, which: str) -> HexSet:
        """The `north_edge` or the `south_edge` of the maps in play."""
        return places.edge(self.board, self.sheets, which)

    def towns(self, side: str) -> HexSet:
        """R2.11: the towns and cities that a side controls, on the maps in play."""
        return places.towns(self.board, self.sheets, self.allied_control, side)

    def possessions(self, side: str) -> HexSet:
        """R2.11, R11.2: the places and markers that a side would lose to an enemy who entered."""
        return places.possessions(self.board, self.allied_control, self.depots, side)

    def air_range(self, figure: str) -> HexSet:
        """R2.13: the hexes within one of the two ranges of an Allied airfield."""
        return places.air_range(self.board, self.allied_control, self.figure(figure))

    def ashore(self) -> int:
        """R26.2.1: how many Allied units are on the mainland maps."""
        held = self.occupied(ALLIED) & self.board.hexes(*MAINLAND)
        return sum(len(self.units.at(hex)) for hex in held)

    def holds_rome(self, side: str) -> bool:
        """Whether a side controls every hex of Rome."""
        rome = self.board.hexes("rome")
        return bool(rome) and all((hex in self.allied_control) == (side == ALLIED) for hex in rome)

    def objectives(self, side: str) -> Mapping[Hex, int]:
        return self.worths()

    def worths(self) -> dict[Hex, int]:
        """R20.1: what each objective in play is worth to the side with the strategic advantage."""
        return {
            hex: place.allied if self.advantage == ALLIED else place.german
            for hex, place in self.game.charts.objectives.items()
            if hex in self.board.land and hex not in self.off_limits
        }

    @property
    def map_points(self) -> int:
        """R20.1: the worth of the objectives held by the side with the strategic advantage."""
        goals = self.game.charts.objectives.values()
        if self.advantage == GERMAN:
            # The north counts from the start wherever it can come into play (R7.3).
            sheets = self.sheets | {NORTH} if CENTRAL in self.sheets else self.sheets
            held = self.board.land - places.out_of_play(self.board, sheets) - self.allied_control
            return sum(place.german for place in goals if place.hex in held)
        return sum(p.allied for p in goals if p.hex in self.allied_control) + self.map_adjustment

    @property
    def total(self) -> int:
        """R20.1: that side's map points, with its event points or less the enemy's."""
        allied_events = self.event_points + self.game.net_bonus(ALLIED)
        return self.map_points + allied_events * (1 if self.advantage == ALLIED else -1)

    def faults(self) -> Iterable[str]:
        yield from State.faults(self)
        yield from unknown_names(("seat", filter(None, [self.swapped]), self.seats))
        cards = [*self.discards, *(c for hand in self.hands.values() for c in hand if c != UNSEEN)]
        if len(set(cards)) < len(cards):
            yield "a card is in two places"
        if not self.sheets:
            yield "no map is in play"
        for unit in self.units:
            if not 0 <= unit.losses <= bool(unit.counter.reduced_strength):
                yield f"{unit.id} cannot have lost {unit.losses} steps"
