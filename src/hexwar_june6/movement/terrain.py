"""What the terrain costs and forbids (8.4)."""

from fractions import Fraction
from typing import NamedTuple

from hexwar.board import Cost, CostGraph, Crossing, cost_rule
from hexwar.combat import Chart
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Bar, Close, Hindrance, Passage
from hexwar.rules import Refusal, RuleList
from hexwar_june6.model.charts import PROHIBITED
from hexwar_june6.model.places import BEACHES, CHERBOURG, ROADS
from hexwar_june6.model.rivers import Rivers
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import June6Unit, Kind, Mobility
from hexwar_june6.movement.zones import defended
from hexwar_june6.special.scenarios import playing_area

CHERBOURG_ABANDONED = ("german", 6)
HEXSIDE_ROWS = {
    "minor_river": "minor_river",
    "major_river": "major_river",
    "marsh": "marsh_hexside",
    "woods": "woods_hexside",
    "bluff": "bluff",
    "cliff": "cliff",
}


class Mover(NamedTuple):
    """What movement costs depend on: the terrain `chart`, and the unit's `mobility`.

    `commando` is set for a commando, `strategic` for strategic movement, and `jammed` if the road
    ahead is full (8.46). A `dry_shod` mover pays nothing here for minor rivers: its passage charges
    for those that have no pontoon bridge (20.52).
    """

    chart: Chart
    mobility: Mobility = Mobility.FOOT
    commando: bool = False
    strategic: bool = False
    jammed: bool = False
    dry_shod: bool = False

    def cost(self, row: str) -> int | None:
        """Return the cost in a row of the terrain chart, or None if it is prohibited."""
        text = self.chart[row, "motorized" if self.mobility is Mobility.MOTORIZED else "foot"]
        return None if text == PROHIBITED else int(text)


def _road(step: Crossing[Mover]) -> str | None:
    """The best road that a step follows. One from off the map follows any in its hex."""
    features = step.features
    if step.origin in step.board.boxes:
        around = step.board.grid.neighbours(step.target)
        features = frozenset().union(*(step.board.features(step.target, hex) for hex in around))
    for road in ROADS:
        if road in features:
            return road
    return None


@cost_rule("13.38", "no unit goes back into a landing box or an entry area")
def boxes(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.target in step.board.boxes else cost


@cost_rule("8.42", "no unit enters or crosses the sea")
def sea(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.ground.terrain == "sea" or "sea" in step.features else cost


@cost_rule("8.23", "strategic movement keeps to the roads")
def strategic_roads(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if step.mover.strategic and not _road(step) else cost


@cost_rule("8.42", "that terrain is closed to this unit, except by an open road")
def ground(step: Crossing[Mover], cost: Cost) -> Cost | None:
    mover = step.mover
    if step.origin in BEACHES:
        return cost + 1
    road = None if mover.jammed else _road(step)
    if road == "primary_road" and mover.strategic and mover.mobility is not Mobility.FOOT:
        return cost + Fraction(1, 2)
    price = mover.cost(road or step.ground.terrain)
    village = mover.cost("village") if not road and "village" in step.ground.tags else 0
    return None if price is None or village is None else cost + price + village


@cost_rule("8.43", "only commandos climb a cliff")
def cliffs(step: Crossing[Mover], cost: Cost) -> Cost | None:
    return None if "cliff" in step.features and not step.mover.commando else cost


@cost_rule("8.43", "that hexside is closed to this unit")
def hexsides(step: Crossing[Mover], cost: Cost) -> Cost | None:
    if not step.features or _road(step):
        return cost
    for feature in step.features & HEXSIDE_ROWS.keys():
        if feature == "minor_river" and step.mover.dry_shod:
            continue
        if not (feature.endswith("river") and "bridge" in step.features):
            if (price := step.mover.cost(HEXSIDE_ROWS[feature])) is None:
                return None
            cost += price
    return cost


# Whether a major river can be crossed changes in play, so a unit's passage judges that.
COST_RULES = RuleList(boxes, sea, strategic_roads, ground, cliffs, hexsides, kind="cost rule")


def mover(state: June6Fields, unit: June6Unit, strategic: bool = False) -> Mover:
    """A unit's kind of mover. A bicycle matters only in strategic movement."""
    mobility = unit.counter.mobility if strategic or unit.motorized else Mobility.FOOT
    chart, commando = state.game.charts.terrain, unit.kind is Kind.COMMANDO
    return Mover(chart, mobility, commando, strategic, dry_shod=state.rivers.minor_pontoons)


def costs(state: June6Fields, unit: June6Unit) -> CostGraph:
    """A unit's ordinary costs on the empty map."""
    return state.game.costs(state.board, mover(state, unit))


def ground_modifier(state: June6Fields, hex: Hex, column: str) -> int:
    """What a hex's terrain and village add to a roll, by a column of the terrain chart."""
    chart, ground = state.game.charts.terrain, state.board[hex]
    village = int(chart["village", column]) if "village" in ground.tags else 0
    return int(chart[ground.terrain, column]) + village


def river_ban(rivers: Rivers) -> Close:
    """Return the steps over major rivers where no bridge stands."""
    return Close("8.43", "that major river has no bridge", rivers.unbridged)


def bans(
    state: June6Fields, unit: June6Unit, *, ferried: bool = False, strategic: bool = False
) -> list[Hindrance]:
    """Return what the rivers and the scenario forbid a move, a retreat, an advance or an attack."""
    rivers = state.rivers
    found: list[Hindrance] = []
    if strategic or not (ferried or unit.kind is Kind.COMMANDO):
        found.append(river_ban(rivers))
    if rivers.fords and (strategic or mover(state, unit).cost("minor_river") is None):
        found.append(Close("20.45", "no bridge stands there", rivers.fords))
    beyond = playing_area(state, unit).beyond
    found.append(Bar("8.13", "that hex is outside the playing area", beyond))
    if unit.id in state.rules.east_of_orne:
        bank = state.board.hexes("east_of_orne")
        found.append(Bar("PB6.102", f"{unit.id} may not cross the Orne", bank.adjacent() - bank))
    return found


def enemy_ban(hexes: HexSet) -> Bar:
    """Return the ban on entering some hexes of the enemy's."""
    return Bar("8.14", "the enemy holds that hex", hexes)


def combat_passage(
    state: June6Fields, unit: June6Unit, *further: Hindrance, ferried: bool = False
) -> Passage:
    """Return the `Passage` of a retreat, an advance or an attack, which no zone hinders."""
    hindrances = (*further, *bans(state, unit, ferried=ferried))
    return Passage.shared(costs(state, unit), *hindrances, rule="8.12")


def unaided_passage(state: June6Fields, unit: June6Unit) -> Passage:
    """Return the `combat_passage` of a unit that has no engineers and enters no defended hex."""
    return combat_passage(state, unit, enemy_ban(defended(state, state.enemy(unit.side))))


def confined(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit is bound to Cherbourg (PB1.11)."""
    bound = unit.formation in state.game.named.cherbourg_command
    return bound and bool(state.board.fortress) and not state.has_shown(*CHERBOURG_ABANDONED)


def may_exit(state: June6Fields, unit: June6Unit, place: str) -> bool:
    """Whether a unit could leave the map, or its playing area, from a place (8.13)."""
    return place in playing_area(state, unit).exits and not confined(state, unit)


def halt_refusal(state: June6Fields, hex: Hex, *units: June6Unit) -> Refusal | None:
    """Why some units may not come to rest in a hex."""
    for unit in units:
        if confined(state, unit):
            board = state.board
            if hex not in (board.named(CHERBOURG) if unit.is_hq else board.fortress):
                return Refusal("PB1.11", f"{unit.id} must keep to Cherbourg and its forts")
    return state.no_room(hex, *units)
