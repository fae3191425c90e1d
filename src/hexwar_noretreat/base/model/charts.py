"""The charts, tracks, cards and leaders, read from the pack."""

from enum import StrEnum
from typing import Literal

from attrs import evolve, frozen

from hexwar.errors import Fault, PackError, unknown_names
from hexwar.packs import Pack, cells
from hexwar_noretreat.base.model.key import NUMBERING
from hexwar_noretreat.base.model.sides import GERMAN
from hexwar_noretreat.base.model.tables import result_codes

CLEAR, RAIN, MUD = WEATHERS = ("clear", "rain", "mud")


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

    number: int
    german: str
    german_effect: Effect
    german_amount: int
    allied: str
    allied_effect: Effect
    allied_amount: int

    def event(self, side: str) -> CardEvent:
        """The half that a side may play."""
        if side == GERMAN:
            return CardEvent(self.german, self.german_effect, self.german_amount)
        return CardEvent(self.allied, self.allied_effect, self.allied_amount)


@frozen
class Leader:
    """A row of leaders.csv. Whoever starts with a leader pays his `cost` in event points."""

    id: str
    number: int
    nation: Literal["us", "british", "german"]
    cost: int
    replacements: int
    shocks: int
    releases: int = 0
    successor: bool = False


@frozen
class Succession:
    """A row of succession.csv: who takes over from a leader whom an appeal dismisses."""

    leader: str
    heir: str = ""


@frozen
class Stronghold:
    """A row of strongholds.csv: an objective on the road to Rome, which the German bot guards."""

    name: str


@frozen
class Month:
    """A box of the turn track. A sudden-death turn has the German totals that end the game.

    No lull falls in a month of `pursuit` (R18.1).
    """

    turn: int
    month: str
    season: Literal["summer", "between", "winter"]
    cards: int
    rome: bool = False
    pursuit: bool = False
    german_win: int = 0
    allied_win: int = 0


@frozen
class Objective:
    """A row of places.csv: a hex's worth to the side that has the strategic advantage."""

    hex: str
    german: int
    allied: int


def _strength(text: str) -> int:
    if not (strength := cells.count(text)):
        raise ValueError("a strength is at least 1")
    return strength


def _checked_card(card: Card) -> Card:
    if not 1 <= card.number <= 99:
        raise ValueError("a card's number is from 1 to 99")
    if card.german_effect is Effect.OPERATION:
        raise ValueError("only the Allies launch operations")
    if min(card.german_amount, card.allied_amount) < 0:
        raise ValueError("an amount cannot be less than nothing")
    return card


def _checked_place(place: Objective) -> Objective:
    return evolve(place, hex=NUMBERING.tidy(place.hex))


def _read_heirs(pack: Pack, leaders: list[str]) -> dict[str, str]:
    """Each leader's heir. Only the game's own file may name leaders that a user has taken out."""
    rows = pack.rows("succession.csv", Succession, key="leader")
    names = [name for row in rows for name in (row.leader, row.heir) if name]
    unknown = unknown_names(("leader", names, leaders))
    if unknown and "succession.csv" in pack.overrides:
        raise PackError(*(Fault("succession.csv", text) for text in unknown))
    return {row.leader: row.heir for row in rows if row.heir in leaders}


class Charts:
    """Everything in the pack but the map, the counters and the combat table."""

    def __init__(self, pack: Pack, figure_files: tuple[str, ...]) -> None:
        self.cards = {c.number: c for c in pack.rows("cards.csv", Card, _checked_card, "number")}
        self.leaders = {leader.id: leader for leader in pack.rows("leaders.csv", Leader, key="id")}
        self.heirs = _read_heirs(pack, list(self.leaders))
        self.strongholds = {row.name for row in pack.rows("strongholds.csv", Stronghold)}
        self.months = {
            month.turn: month for month in pack.rows("turn_track.csv", Month, key="turn")
        }
        if gaps := sorted(set(range(1, 23)) - set(self.months)):
            raise PackError(Fault("turn_track.csv", f"turn {gaps[0]} is missing"))
        places = pack.rows("places.csv", Objective, _checked_place, "hex")
        self.objectives = {place.hex: place for place in places}
        self.weather_roll = pack.chart("weather_roll.csv", cells.among(*WEATHERS, kind="weather"))
        self.results = result_codes(pack)
        self.untried = pack.chart("untried.csv", _strength)
        terrain = pack.chart("terrain.csv", cells.count)
        self.costs = {row: int(terrain[row, "cost"]) for row in terrain.rows}
        self.shifts = {row: int(terrain[row, "shift"]) for row in terrain.rows}
        lists = [pack.chart(name, cells.count) for name in figure_files]
        self.figures = {row: int(chart[row, "value"]) for chart in lists for row in chart.rows}
        if not self.figures["road hexes"]:
            raise PackError(Fault("figures.csv", "road hexes must be at least 1"))
