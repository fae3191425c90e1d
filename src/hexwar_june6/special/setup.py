"""The choices that the players have before the invasion (PB1.1, PB1.4, PB2.85, PB4.10.2)."""

from collections.abc import Iterable

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, Role, Step, Verb, verbs
from hexwar.grid import Hex, HexSet
from hexwar.pieces import DUE, WITHDRAWN, ids
from hexwar.values import FrozenMap
from hexwar_june6.model.places import (
    BEACHES,
    CAEN,
    CHERBOURG,
    COMMONWEALTH_BEACHES,
    OMAHA,
    WEST,
    WEST_BEACHES,
)
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN, June6Unit, Kind
from hexwar_june6.movement.placement import Placement
from hexwar_june6.special.chits import DrawChit, Plan
from hexwar_june6.special.detachments import breakdown_offers
from hexwar_june6.special.scenarios import arrival, on_west_coast

SHIFT = Verb("shift", "place", label="Move the delay point in {}")
"""Move the delay point in this hex (PB1.13)."""

_BEACH_DEFENSE_DEPTH = 3


def _behind(state: June6Fields, *beaches: str) -> HexSet:
    board = state.board
    shore = board.grid.set(hex for beach in beaches for hex in board.beaches[beach])
    return shore.within(_BEACH_DEFENSE_DEPTH) - board.hexes("beach")


def _set_up_zone(state: June6Fields, unit: June6Unit) -> HexSet:
    """Where else the set-up allows a unit: the zone that its historical hex lies in."""
    board, named = state.board, state.game.named
    if unit.formation in named.cherbourg_command:
        return board.named(CHERBOURG)
    zones = [board.named(CAEN)] if unit.formation in named.set_up_in_caen else []
    if unit.kind is Kind.STRONGPOINT:
        zones = [
            board.found(named.utah_strongpoint).within(1),
            _behind(state, OMAHA),
            _behind(state, *COMMONWEALTH_BEACHES),
        ]
        if not any(unit.hex in zone for zone in zones):
            east = board.hexes("east_of_orne")
            return (east & board.hexes("coastal")).within(_BEACH_DEFENSE_DEPTH) & east
    return next((zone for zone in zones if unit.hex in zone), board.grid.nowhere)


@frozen
class Relocate(Placement):
    """A unit takes another hex within the set-up's limits."""

    rule = "PB1.12"

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        hexes = _set_up_zone(state, unit) - state.delay_points
        if unit.kind is Kind.STRONGPOINT:
            hexes -= [u.hex for u in state.units if u.kind is Kind.STRONGPOINT and u.id != unit.id]
        return hexes


@frozen
class GermanSetUp(Decision[June6Fields]):
    """The German may change the historical set-up. What is `settled` has been moved once."""

    rule = "PB1.11"
    prompt = "change the set-up, or end"
    role = Role.PHASE
    labels = FrozenMap({"select": "Set up {} elsewhere", "end": "Finish the set-up"})

    settled: frozenset[str] = frozenset()

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        units = state.units.on_map(GERMAN)
        movable = [u for u in units if u.id not in self.settled and _set_up_zone(state, u)]

        def select(state: June6Fields, unit: June6Unit) -> June6Fields:
            return state.push(Relocate(unit.id), evolve(self, settled=self.settled | {unit.id}))

        yield verbs.SELECT.units(state, movable, select)
        points = sorted(state.delay_points - self.settled)
        yield SHIFT.among(state, points, lambda state, hex: state.push(ShiftDelay(hex, self)))
        for offer in breakdown_offers(state, units):
            yield offer._replace(play=lambda s, id, play=offer.play: play(s.push(self), id))  # type: ignore[misc]
        yield verbs.END.alone()


@frozen
class ShiftDelay(Decision[June6Fields]):
    """A delay point goes to another city, or to another hex behind its beach."""

    rule = "PB1.13"
    prompt = "place the delay point"
    role = Role.OTHER

    hex: Hex
    set_up: GermanSetUp

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        board = state.board
        hexes = board.hexes("city")
        if self.hex not in hexes:
            shores = [
                (board.grid.distance(self.hex, hex), name)
                for name in BEACHES[:-1]
                for hex in board.beaches[name]
            ]
            nearest = [name for _, name in sorted(shores)[:1]]
            hexes = _behind(state, *nearest) - board.hexes("coastal")
        taken = state.occupied(GERMAN) | state.occupied(ALLIED) | state.delay_points
        yield verbs.PLACE.among(state, (hexes & board.land) - taken | [self.hex], self._place)

    def _place(self, state: June6Fields, hex: Hex) -> June6Fields:
        state = state.replace(delay_points=state.delay_points - {self.hex} | {hex})
        return state.push(GermanSetUp(self.set_up.settled | {hex}))


@frozen
class ChooseBeach(Decision[June6Fields]):
    """The Allies name their beach on the west coast, and the force meant for Omaha sails there."""

    rule = "PB2.85"
    prompt = "choose the beach on the west coast"
    role = Role.OTHER
    labels = FrozenMap(
        {"choose flamanville": "Land at Flamanville", "choose vauville": "Land at Vauville"}
    )
    side = ALLIED

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield verbs.CHOOSE.among(state, WEST_BEACHES, self._choose)

    def _choose(self, state: June6Fields, beach: str) -> June6Fields:
        state = state.log(self.rule, f"V Corps will land at {beach}")
        for unit in state.units.at(OMAHA):
            came = arrival(state, unit)
            box = DUE if came and came.turn > state.turn else WEST
            state = state.send(unit, box, self.rule, f"goes to {box}")
        return state.replace(west_beach=beach)


def begin_setup(state: June6Fields) -> June6Fields:
    """The German set-up, the choice of beach, and the chits."""
    steps: list[Step[June6Fields]] = [GermanSetUp()]
    if on_west_coast(state):
        steps.append(ChooseBeach())
    if state.options["random-events"] and state.rules.victory == "campaign" and not state.chits:
        steps += [DrawChit(ALLIED), DrawChit(GERMAN), Plan()]
    return state.push(*steps)


@frozen
class LandBySea(Placement):
    """What is left of a parachute regiment reaches Cherbourg."""

    rule = "PB4.10.2"

    def hexes(self, state: June6Fields, unit: June6Unit) -> HexSet:
        return state.board.named(CHERBOURG)


def reinforce_cherbourg(state: June6Fields) -> June6Fields:
    """The Cherbourg scenario's variant, as that scenario begins."""
    begins = state.rules.victory == "cherbourg" and state.turn == state.rules.position.turn
    if not (begins and state.options["reinforced-cherbourg"]):
        return state
    waiting = ids(state.units.at(WITHDRAWN))
    return state.push(*(LandBySea(id) for id in state.game.named.lands_by_sea if id in waiting))
