"""Setting up: leaders, free placement, forts, ports and opening hands (PB3, PB4)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import Chance, Offer, verbs
from hexwar.engine.verbs import DETACH
from hexwar.grid import HexSet
from hexwar.procedures import PlaceUnit, Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_noretreat.base.logistics.organization import detach, detachable, spare
from hexwar_noretreat.base.model.decisions import Order
from hexwar_noretreat.base.model.key import SOUTH
from hexwar_noretreat.base.model.sides import ALLIED, GERMAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import POOL, PORT, RESERVE, SETUP, Kind, NoRetreatUnit
from hexwar_noretreat.base.special.cards import Deal
from hexwar_noretreat.base.special.leaders import appoint, roster
from hexwar_noretreat.base.special.untried import DrawStrength
from hexwar_noretreat.playbook.state import NoRetreatState
from hexwar_noretreat.playbook.three_player import share


def begin_setup(state: NoRetreatState) -> NoRetreatState:
    rules, waiting = state.rules, state.units.at(SETUP)
    forts = [unit.id for unit in waiting if unit.kind is Kind.FORT]
    untried = [u.id for u in state.units.on_map() if u.kind is Kind.FORT and not u.rolled]
    hands = (
        (side, tuple(Deal(side, card, rules.withheld) for card in rules.hands.get(side, ())))
        for side in (ALLIED, GERMAN)
    )
    return state.push(
        *(DrawFort(fort, secretly=False) for fort in untried),
        *(DrawFort(fort, secretly=True) for fort in forts),
        *(Place(unit.id) for unit in waiting),
        Kampfgruppen(GERMAN, rules.kampfgruppen),
        Then(_next_port, rules.free_ports),
        *(DrawLeader(side) for side in (ALLIED, GERMAN) if side not in state.leaders),
        *(Then(share, side, hand) for side, hand in hands),
        Then(_pay_for_leaders),
    )


@frozen
class DrawLeader(Chance[NoRetreatState]):
    rule, prompt = "PB3.A", "draw a main leader"
    side: str

    def outcomes(self, state: NoRetreatState) -> Mapping[str, Fraction]:
        return self.evenly(roster(state, self.side, successors=False))

    def resolve(self, state: NoRetreatState, outcome: str) -> NoRetreatState:
        return appoint(state, self.side, outcome, self.rule)


def _pay_for_leaders(state: NoRetreatState) -> NoRetreatState:
    for side, name in state.leaders.items() if state.rules.pay_for_leaders else ():
        cost = state.game.charts.leaders[name].cost
        state = state.award(state.enemy(side), cost, "PB3.A", f"the price of {name}")
    return state


@frozen
class DrawFort(DrawStrength):
    """Find a fort's strength: for all to see, or for the Germans alone."""

    rule, prompt = "PB4.B", "draw a fort's strength, as a row of its chart"
    secretly: bool

    def seen_by(self, state: BaseFields) -> tuple[str, ...] | None:
        return (state.seat_for(GERMAN),) if self.secretly else None

    def rolled(self, state: BaseFields, roll: int) -> BaseFields:
        strength = state.true_strength(state.unit(self.unit), roll)
        state = state.update(self.unit, rolled=strength, hidden=self.secretly)
        text = f"{self.unit} has a strength of {strength}"
        return state.log(self.rule, text, seen_by=self.seen_by(state))


def _german_sites(state: NoRetreatState) -> HexSet:
    """PB3.A: on or beside a road, but not on the coast or in a town."""
    board = state.board
    roads = board.crossings("road").leading_from(board.land)
    return (
        (roads.within(1) & board.land) - board.hexes("coastal", "town", "city") - state.off_limits
    )


def _sites(state: NoRetreatState, unit: NoRetreatUnit, zones: Iterable[str]) -> list[str]:
    if unit.kind is Kind.FORT:
        hexes = state.board.land & state.rules.fort_sites
    else:
        hexes = state.board.hexes(*(zone for zone in zones if zone != RESERVE)) & state.board.land
        hexes &= _german_sites(state) if unit.side == GERMAN else hexes
    return [hex for hex in hexes if state.has_room(hex, unit)]


@frozen
class Place(PlaceUnit[NoRetreatState]):
    rule, prompt = "PB3.A", "set the unit up"

    def places(self, state: NoRetreatState, unit: NoRetreatUnit) -> list[str]:
        zones = state.rules.zones.get(unit.id, ())
        places = [*_sites(state, unit, zones), *([RESERVE] if RESERVE in zones else [])]
        # The Allies must invade, so their last unit stays in the reserve if that is empty.
        afloat = (u for u in state.units.of(ALLIED) if u.box in (SETUP, RESERVE) and u != unit)
        if unit.side == ALLIED and state.rules.opening_invasions and not any(afloat):
            return [RESERVE]
        return places or [RESERVE if unit.regular else POOL]

    def beyond(self, state: NoRetreatState, unit: NoRetreatUnit, place: str) -> Refusal:
        return Refusal(state.rules.rule, f"{unit.id} may not set up in {place}")

    def send(self, state: NoRetreatState, unit: NoRetreatUnit, place: str) -> NoRetreatState:
        return state.send(unit, place, state.rules.rule, f"sets up in {place}")


@frozen
class Kampfgruppen(Order[NoRetreatState]):
    """PB3.C: each extra Kampfgruppe costs a replacement point, or a step of a division."""

    rule, prompt = "PB3.C", "place or detach a Kampfgruppe, or be done"
    labels = FrozenMap(
        {
            "place": "Buy a Kampfgruppe in {}",
            "detach": "Form a Kampfgruppe from {}",
            "done": "Set up no more Kampfgruppen",
        }
    )
    left: int

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        if self.left and (group := spare(state, Kind.KAMPFGRUPPE)):
            rest = evolve(self, left=self.left - 1)
            zones = state.rules.opening_invasions if state.purse(GERMAN) else ()
            sites = _sites(state, group, (zone for zone in zones if zone in state.sheets))

            def place(state: NoRetreatState, hex: str) -> NoRetreatState:
                state = state.send(group, hex, self.rule, f"sets up in {hex}")
                return state.spend(GERMAN).push(rest)

            yield verbs.PLACE.among(state, sites, place)
            yield DETACH.units(state, detachable(state), lambda s, unit: detach(s.push(rest), unit))
        yield verbs.DONE.alone()


def _free_ports(state: NoRetreatState) -> HexSet:
    return (state.board.hexes("port") & state.board.hexes(SOUTH)) - state.allied_sources()


def _next_port(state: NoRetreatState, left: int) -> NoRetreatState:
    owners = [command for command in state.commands(ALLIED) if state.ready(PORT, command)]
    if not (left and owners and _free_ports(state)):
        return state
    return state.push(SetPort(owners[0]), Then(_next_port, left - 1))


@frozen
class SetPort(Order[NoRetreatState]):
    rule, prompt = "PB4.B", "put a port marker in a port of the southern map"
    labels = FrozenMap({"place": "Open the port of {}"})

    def offers(self, state: NoRetreatState) -> Iterable[Offer]:
        marker = state.ready(PORT, self.command)[0]
        yield verbs.PLACE.among(state, _free_ports(state), lambda s, hex: s.with_depot(marker, hex))
