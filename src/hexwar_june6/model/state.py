"""The fields of a game in progress, the values that they may have, and the die."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from attrs import field, frozen

from hexwar.combat import D10_FROM_ZERO
from hexwar.engine import Roll, State
from hexwar.packs.declared import Between, Count, HexName, Named, SideName, Signed, Turn, UnitName
from hexwar.values import FrozenMap
from hexwar_june6.model.charts import CLEAR, WEATHERS, Weather
from hexwar_june6.model.components import June6Components
from hexwar_june6.model.formations import MarkerName
from hexwar_june6.model.markers import Activation
from hexwar_june6.model.places import AREAS, BEACHES, INTERDICTION, WEST_BEACHES, June6Board
from hexwar_june6.model.rivers import Rivers, rivers
from hexwar_june6.model.scenario import June6Scenario
from hexwar_june6.model.units import ALLIED, GERMAN, FormationName, June6Unit

InterdictionBox = Annotated[str, Named("interdiction box", among=INTERDICTION)]


@frozen(slots=False, kw_only=True, repr=False)
class June6Fields(State[June6Components[Any], June6Unit, June6Scenario]):
    """The game's markers. `June6State` adds the public questions.

    `storms` counts the storm turns, and `after_storm` says that the last turn was one. `air`,
    `naval` and `held_operations` count the markers left to use, and `interdiction` those in each
    box. `resources` holds each side's points, and `initiative` names the side that has it.

    `activation` is the one in progress, and `activations` counts each formation's in this turn.
    `alerted` formations have passed their release roll, and `hesitant` ones have failed it.

    `delay_points` and `beachheads` are hexes; `blown` bridges and `pontoons` are hexsides.
    `west_beach` is the beach chosen in the west. `captured` and `groups` give the turn in which
    each objective fell and each reinforcement group was called. `chits` holds each side's secret
    chit, `shown` the sides that have revealed theirs, and `plan` the placements that a chit allows.
    """

    board: June6Board = field(eq=False)

    weather: Annotated[str, Named("weather", among=WEATHERS)] = CLEAR
    """This turn's weather: clear, light, heavy or storm."""
    after_storm: bool = False
    storms: Count = 0
    initiative: SideName = ALLIED
    air: Count = 0
    naval: Count = 0
    interdiction: FrozenMap[InterdictionBox, int] = FrozenMap()

    resources: FrozenMap[SideName, Count] = FrozenMap()
    pool: tuple[MarkerName, ...] = ()
    """The markers in the pool that were free, and so are known to both sides."""
    bought: FrozenMap[SideName, tuple[MarkerName, ...]] = FrozenMap()
    """The markers in the pool that each side has bought in secret."""
    lead: str = ""
    """A marker of the pool that has been set aside to be played first."""
    held_operations: Count = 0
    offensive: tuple[FormationName, ...] = ()
    """The corps of this turn's corps activation, and then its divisions."""
    german_offensive_used: bool = False
    """Whether the Germans have spent their one corps activation (7.57)."""

    activation: Activation = field(default=Activation())
    activations: FrozenMap[str, int] = FrozenMap()
    attacked: frozenset[str] = frozenset()
    """The formations that have attacked this turn."""
    alerted: frozenset[FormationName] = frozenset()
    hesitant: frozenset[FormationName] = frozenset()
    mode: tuple[str, ...] = ()
    """The attacking side and its combat mode, while that lies face down."""
    replaced: frozenset[str] = frozenset()
    """The nations that have restored a unit this turn."""
    replacements: Count = 0
    """The steps that the Allies can still restore, where a scenario counts them."""

    delay_points: frozenset[HexName] = frozenset()
    blown: frozenset[str] = frozenset()
    pontoons: frozenset[str] = frozenset()
    beachheads: frozenset[HexName] = frozenset()
    razed: frozenset[HexName] = frozenset()
    """The hexes whose strongpoint, or whose beach's own defense, is gone for good."""
    west_beach: Annotated[str, Named("beach", among=WEST_BEACHES)] = ""

    allied_control: frozenset[HexName] = frozenset()
    """The objective, beach and strongpoint hexes that the Allies were the last to take."""
    captured: FrozenMap[Annotated[str, Named("objective")], Turn] = FrozenMap()
    cherbourg_breached: bool = False
    """Whether the Allies have ever taken a hex of Cherbourg."""
    victory_points: Signed = 0
    """The victory points from chits and reinforcement groups."""
    groups: FrozenMap[Annotated[str, Named("group")], int] = FrozenMap()
    chits: FrozenMap[SideName, Annotated[int, Between(1, 6)]] = FrozenMap()
    shown: frozenset[SideName] = frozenset()
    plan: FrozenMap[UnitName, str] = FrozenMap()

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

    def note(self, **changes: Any) -> Self:
        """Change some fields of the activation in progress."""
        return self.replace(activation=self.activation.replace(**changes))

    def faults(self) -> Iterable[str]:
        yield from State.faults(self)
        game = self.game
        for unit in self.units:
            if not 0 <= unit.losses <= bool(unit.counter.reduced_strength):
                yield f"{unit.id} cannot have lost {unit.losses} steps"
            if unit.box in (BEACHES if unit.side == GERMAN else AREAS):
                yield f"{unit.id} is in the enemy's box {unit.box}"
            for name in filter(None, (unit.counter.formation, unit.assigned, unit.attached)):
                if name not in game.formations or game.formations[name].side != unit.side:
                    yield f"{unit.id} cannot belong to {name}"
        for side in sorted(self.blown | self.pontoons):
            a, _, b = side.partition("/")
            if self.board.grid.direction(a, b) is None:
                yield f"{side!r} is no hexside: write two adjacent hexes with / between"


class D10Roll(Roll[June6Fields]):
    """A roll of the ten-sided die, whose 0 counts as nothing."""

    die = D10_FROM_ZERO
