"""The charts, tracks, cards and leaders, read from the pack."""

from enum import StrEnum
from typing import Annotated, Literal

from attrs import frozen

from hexwar.packs import Pack, cells
from hexwar.packs.declared import Between, Count, HexName, Named, Positive, Signed
from hexwar_noretreat.base.model.sides import GERMAN
from hexwar_noretreat.base.model.tables import result_codes

CLEAR, RAIN, MUD = WEATHERS = ("clear", "rain", "mud")
CardNumber = Annotated[int, Named("card")]
LeaderName = Annotated[str, Named("leader")]
_NEVER_ZERO = ("hand limit", "landing capacity", "retreat", "road hexes", "weeks")
_LONGEST_RETREAT = 9  # As in results.csv. The ways to go double with each hex.


class Effect(StrEnum):
    """The vocabulary of the cards (R5.2)."""

    OPERATION = "operation"
    REPLACEMENTS = "replacements"
    ATTRITION = "attrition"
    DRAW = "draw"
    POINTS = "points"
    SHOCK = "shock"
    TARGETS = "targets"
    RELEASE = "release"
    WEATHER = "weather"
    ITALY = "italy"
    RECALL = "recall"
    SHIFT = "shift"
    CANCEL = "cancel"


@frozen
class CardEvent:
    """One half of a card."""

    name: str
    effect: Effect
    amount: int


@frozen
class Card:
    """A row of cards.csv: a German event and an Allied one."""

    number: Annotated[int, Between(1, 99)]
    german: str
    german_effect: Effect
    german_amount: Count
    allied: str
    allied_effect: Effect
    allied_amount: Count

    def event(self, side: str) -> CardEvent:
        """The half that a side may play."""
        if side == GERMAN:
            return CardEvent(self.german, self.german_effect, self.german_amount)
        return CardEvent(self.allied, self.allied_effect, self.allied_amount)


@frozen
class Leader:
    """A row of leaders.csv. Whoever starts with a leader pays his `cost` in event points."""

    id: str
    number: Count
    nation: Literal["us", "british", "german"]
    cost: Signed
    replacements: Count
    shocks: Count
    releases: Count = 0
    successor: bool = False


@frozen
class Succession:
    """A row of succession.csv: who takes over from a leader whom an appeal dismisses."""

    leader: Annotated[str, Named("leader", optional=True)]
    heir: Annotated[str, Named("leader", optional=True)] = ""


@frozen
class Stronghold:
    """A row of strongholds.csv: an objective on the road to Rome, which the German bot guards."""

    name: Annotated[str, Named("town", optional=True)]


@frozen
class Month:
    """A box of the turn track. A sudden-death turn has the German totals that end the game.

    No lull falls in a month of `pursuit` (R18.1).
    """

    turn: Positive
    month: str
    season: Literal["summer", "between", "winter"]
    cards: Count
    rome: bool = False
    pursuit: bool = False
    german_win: Signed = 0
    allied_win: Signed = 0


@frozen
class Objective:
    """A row of places.csv: a hex's worth to the side that has the strategic advantage."""

    hex: HexName
    german: Count
    allied: Count


def _strength(text: str) -> int:
    if not (strength := cells.count(text)):
        raise ValueError("a strength is at least 1")
    return strength


def _checked_card(card: Card) -> Card:
    if card.german_effect is Effect.OPERATION:
        raise ValueError("only the Allies launch operations")
    return card


class Charts:
    """Everything in the pack but the map, the counters and the combat table."""

    def __init__(self, pack: Pack, figure_files: tuple[str, ...]) -> None:
        self.cards = {c.number: c for c in pack.rows("cards.csv", Card, _checked_card, "number")}
        self.leaders = {leader.id: leader for leader in pack.rows("leaders.csv", Leader, key="id")}
        pack.needs.define("card", self.cards, "cards.csv")
        pack.needs.define("leader", self.leaders, "leaders.csv")
        succession = pack.rows("succession.csv", Succession, key="leader")
        self.heirs = {row.leader: row.heir for row in succession if row.heir in self.leaders}
        self.strongholds = {row.name for row in pack.rows("strongholds.csv", Stronghold)}
        self.months = {
            month.turn: month for month in pack.rows("turn_track.csv", Month, key="turn")
        }
        pack.needs.define("turn", self.months, "turn_track.csv")
        places = pack.rows("places.csv", Objective, key="hex")
        self.objectives = {place.hex: place for place in places}
        self.weather_roll = pack.chart("weather_roll.csv", cells.among(*WEATHERS, kind="weather"))
        self.results = result_codes(pack)
        self.untried = pack.chart("untried.csv", _strength)
        terrain = pack.chart("terrain.csv", cells.count)
        self.costs = {row: int(terrain[row, "cost"]) for row in terrain.rows}
        self.shifts = {row: int(terrain[row, "shift"]) for row in terrain.rows}
        lists = [pack.chart(name, cells.count) for name in figure_files]
        self.figures = {row: int(chart[row, "value"]) for chart in lists for row in chart.rows}
        for name in (name for name in _NEVER_ZERO if not self.figures[name]):
            pack.needs.refuse("figures.csv", f"{name} must be at least 1", name)
        if self.figures["retreat"] > _LONGEST_RETREAT:
            problem = f"a retreat is at most {_LONGEST_RETREAT} hexes"
            pack.needs.refuse("figures.csv", problem, "retreat")
