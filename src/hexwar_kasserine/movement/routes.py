"""Where a unit may move now: allowances, zones, and the special moves (6.4, 7, 8, 9.3, 11.2.6)."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import lru_cache

from hexwar.board import Board
from hexwar.engine import PhaseKind
from hexwar.grid import HexSet
from hexwar.mechanics import Bar, Close, Hindrance, Passage, Stop, Toll
from hexwar.procedures import Route
from hexwar.rules import Refusal
from hexwar.series.declared import unheld_zones
from hexwar_kasserine.logistics import supply
from hexwar_kasserine.model.places import HOLDING_BOXES, SOUTH
from hexwar_kasserine.model.state import KasserineFields
from hexwar_kasserine.model.units import ALLIED, KasserineUnit, Nation
from hexwar_kasserine.movement import bans, terrain, zones
from hexwar_kasserine.movement.interdiction import interdicted, road_tolls
from hexwar_kasserine.movement.special_moves import CLIMB, MUST_SLIP, CommandoRoute, SpecialRoute

_OUT_OF_SUPPLY_PENALTY = 2
_STRONGPOINT_TOLL = 2
_LEAST_TO_INFILTRATE = 5
_HALF_PACE = (PhaseKind.REACTION, PhaseKind.RESERVE)


def reacting(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether it is the unit's reaction phase."""
    return unit.side == state.side and state.phase_kind is PhaseKind.REACTION


def at_half_pace(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether it is the unit's reaction or reserve movement phase."""
    return unit.side == state.side and state.phase_kind in _HALF_PACE


def current_allowance(unit: KasserineUnit) -> int:
    """The printed allowance, less the penalty for vehicles out of supply (6.4.1)."""
    starved = unit.out_of_supply and unit.counter.motorized
    return max(unit.counter.move - _OUT_OF_SUPPLY_PENALTY * starved, 0)


def allowance(state: KasserineFields, unit: KasserineUnit) -> Fraction | int:
    """What a unit may still spend in this phase. Half a point is kept (3.5.4)."""
    whole = current_allowance(unit)
    points = Fraction(whole, 2) if at_half_pace(state, unit) else whole
    return max(points - unit.spent, Fraction(0)) if unit.spent else points


def pinned(state: KasserineFields, unit: KasserineUnit) -> Refusal | None:
    """Why a unit cannot leave its place as it stands."""
    if unit.box and not state.board.boxes[unit.box].touches and unit.box not in HOLDING_BOXES:
        return Refusal("5.2.1", f"{unit.id} is not on the map or at its edge")
    if unit.release:
        return Refusal("18.2.3", f"{unit.id} is a garrison until turn {unit.release}")
    if not unit.counter.deploys:
        return None
    if unit.deployed:
        return Refusal("7.6.1", f"{unit.id} is deployed")
    if uncovered(state, [unit]):
        return Refusal("7.6.2", f"{unit.id} is alone in an enemy zone")
    return None


def uncovered(state: KasserineFields, party: Sequence[KasserineUnit]) -> bool:
    """Whether towed guns would leave an enemy zone with no other unit to go last (7.6.2)."""
    first = party[0]
    return (
        first.hex in state.zoc(state.enemy(first.side))
        and all(
            unit.counter.towed and unit in party
            for unit in zones.troops(state, first.place, first.side)
        )
        and any(unit.counter.towed for unit in party)
    )


def passage(
    state: KasserineFields, unit: KasserineUnit, slipping: bool = False, party: Collection[str] = ()
) -> Passage:
    """The judge of a unit's steps, with its `party`. One that is `slipping` may enter any zone."""
    costs, zone = terrain.costs(state, unit.counter.gait), state.zoc(state.enemy(unit.side))
    hindrances = [*_fixed(state, unit), *_enemy(state, unit, zone), *_supply(state, unit, party)]
    if strafed := interdicted(state, unit.side):
        hindrances += road_tolls(costs, terrain.costs(state, unit.counter.gait, True), strafed)
    if unit.hex in zone and not slipping:
        steps = tuple((unit.place, hex) for hex in zone & state.board.neighbours(unit.place))
        hindrances.append(Close("7.2.2", "only infiltration leads from zone to zone", steps))
    if unit.spotted and not slipping:
        hindrances.append(Bar(*MUST_SLIP, zone))
    return Passage.shared(costs, *hindrances, rule="7.1.3")


def _fixed(state: KasserineFields, unit: KasserineUnit) -> list[Hindrance]:
    found: list[Hindrance] = []
    if unit.side != ALLIED or at_half_pace(state, unit):
        found.append(bans.closed_boxes(state, "8.3.1" if unit.side != ALLIED else "8.3.4"))
    found += bans.everywhere(state, unit, "7.1.4", arriving=_arriving(state, unit))
    if unit.box:
        summits = terrain.summits(state.board, terrain.climbs(state, unit.counter.gait))
        found.append(Stop(*CLIMB, summits & state.board.boxes[unit.box].touches))
    return found


def _enemy(state: KasserineFields, unit: KasserineUnit, zone: HexSet) -> list[Hindrance]:
    enemy, counter = state.enemy(unit.side), unit.counter
    front = zones.front(state, enemy)
    if front.reserves:  # 8.2.5: a reserve that the unit rouses has its zone back at once.
        rousing = zones.zone_edges(state, unit).leading_to(front.reserves - state.fortified(enemy))
        zone |= (front.dormant & rousing) - state.fortified(unit.side)
    found: list[Hindrance] = [Stop("7.2.1", "an enemy zone of control ends the move", zone)]
    if works := state.fortified(enemy):
        found.append(Toll("14.1.2", "an enemy strongpoint", _STRONGPOINT_TOLL, entering=works))
        if counter.motorized:
            found.append(Stop("14.1.2", "an enemy strongpoint stops vehicles", works))
    if reacting(state, unit):
        contact = front.held.adjacent()
        unheld = contact - state.occupied(unit.side)
        attacked = [hex for attack in state.attacks for hex in attack.hexes]
        joined = tuple(hex for hex in attacked if any(u.reacted for u in state.units.at(hex)))
        found += [
            Bar("9.3.3", "a reaction ends beside the enemy only on a friend", unheld),
            Stop("9.3.3", "a reaction ends beside the enemy", contact),
            Bar("9.3.4", "a unit has reacted into that hex already", joined),
        ]
    elif at_half_pace(state, unit) and not state.is_commando(unit):
        found.append(unheld_zones(state, unit.side, "8.2.6"))
    elif counter.towed:
        found.append(unheld_zones(state, unit.side, "7.6.2"))
    return found


def _supply(state: KasserineFields, unit: KasserineUnit, party: Collection[str]) -> list[Hindrance]:
    free = unit.counter.nation is Nation.GERMAN or unit.out_of_supply or unit.fresh or not unit.hex
    if free or not unit.counter.motorized:
        return []
    return [_supply_limit(state.board, supply.lines_without(state, unit, party).hexes)]


@lru_cache(maxsize=16)
def _supply_limit(board: Board, supplied: HexSet) -> Close:
    beyond = board.grid.crossings.out_of(supplied).into(~supplied)
    return Close("6.4.2", "the unit would be out of supply there", beyond)


def _arriving(state: KasserineFields, unit: KasserineUnit) -> bool:
    return unit.box == SOUTH or (
        unit.fresh and unit.entry == SOUTH and not at_half_pace(state, unit)
    )


def no_stopping(state: KasserineFields, unit: KasserineUnit) -> Bar | None:
    """The hexes in which an Allied unit that comes from the south may not stay (18.2.5)."""
    if unit.side != ALLIED or not _arriving(state, unit):
        return None
    return bans.south(state, "an arriving unit may not stay in the southern entry area")


def route(
    state: KasserineFields,
    unit: KasserineUnit,
    left: Fraction | int,
    begun: bool = False,
    party: Collection[str] = (),
) -> Route:
    """Where a unit can go with the points that it has left, if its `party` goes along."""
    judge = passage(state, unit, party=party)
    kind = CommandoRoute if state.is_commando(unit) else SpecialRoute
    rested = not begun and _rested(state, unit)
    return kind(
        judge,
        unit.place,
        left,
        single_steps=_single_steps(state, unit, judge, party) if rested else (),
        whole=current_allowance(unit),
        climbs=terrain.climbs(state, unit.counter.gait),
        no_end=no_stopping(state, unit),
    )


def has_first_step(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether a unit can pay for a step out of its place, or may take one as a one-hex move."""
    points = None if _rested(state, unit) else allowance(state, unit)
    return bool(passage(state, unit).exits(unit.place, points))


def _rested(state: KasserineFields, unit: KasserineUnit) -> bool:
    """Whether a unit has its whole allowance to give for a special move."""
    return unit.counter.move > 0 and not unit.spent and not at_half_pace(state, unit)


def _single_steps(
    state: KasserineFields, unit: KasserineUnit, judge: Passage, party: Collection[str]
) -> list[str]:
    """One-hex moves (7.4), infiltration (8.1), and the way to the next holding box (8.3.5)."""
    single_steps = judge.exits(unit.place)
    if unit.box in HOLDING_BOXES:
        here = HOLDING_BOXES.index(unit.box)
        single_steps += [box for n, box in enumerate(HOLDING_BOXES) if abs(n - here) == 1]
    enemy, counter = state.enemy(unit.side), unit.counter
    began_in_zone = unit.hex in state.zoc(enemy) and unit.hex not in state.new_zone  # 8.1.1
    if counter.move >= _LEAST_TO_INFILTRATE and not counter.towed and began_in_zone:
        slipping = passage(state, unit, slipping=True, party=party)
        ways = slipping.exits(unit.place, current_allowance(unit))
        single_steps += (state.zoc(enemy) - state.fortified(enemy)) & ways
    return single_steps
