"""The Italians: their posts on each map (PB3.A), and the corps that joins the Allies (PB2.B)."""

from collections.abc import Iterable

from attrs import frozen

from hexwar.engine import Offer, facts, verbs
from hexwar.pieces import DUE
from hexwar.values import FrozenMap
from hexwar_noretreat.base.model.decisions import Order, S
from hexwar_noretreat.base.model.sides import ITALIAN
from hexwar_noretreat.base.model.state import BaseFields
from hexwar_noretreat.base.model.units import NoRetreatUnit


def place_italians(state: S, sheet: str) -> S:
    """Place a map's Italians, untried. One whose post is occupied is lost."""
    for unit in () if state.armistice else state.units.at(DUE):
        post = unit.counter.post
        if unit.nation != ITALIAN or post not in state.board.hexes(sheet) & state.board.land:
            continue
        if state.units.at(post):
            state = state.eliminate(unit, "PB3.A", "its post is occupied")
        else:
            state = state.send(unit, post, "PB3.A", f"appears in {post}")
    return state


def offer_corps(state: S, disbanded: list[NoRetreatUnit]) -> S:
    """Let the Allies place the CIL where an Italian unit of two strength points stood."""
    hexes = tuple(u.place for u in disbanded if u.strength == state.figure("corps host strength"))
    for corps in state.units.at(DUE):
        if corps.counter.co_belligerent == "corps":
            return state.push(PlaceCorps(state.command_of(corps), corps.id, hexes))
    return state


@frozen
class PlaceCorps(Order[BaseFields]):
    rule, prompt = "PB2.B", "place the CIL where Italians stood, or pass"
    labels = FrozenMap({"pass": "Do not place {units}"})
    unit: str
    hexes: tuple[str, ...]

    def offers(self, state: BaseFields) -> Iterable[Offer]:
        unit = state.unit(self.unit)
        hexes = [hex for hex in dict.fromkeys(self.hexes) if state.has_room(hex, unit)]
        yield verbs.PLACE.among(state, hexes, self._place)
        yield verbs.PASS.alone()

    def _place(self, state: BaseFields, hex: str) -> BaseFields:
        unit = state.unit(self.unit)
        state = state.update(unit, losses=int(unit.counter.reduced_strength > 0))
        state = state.log(
            self.rule, f"{unit.id} joins the Allies in {hex}", facts.place([unit], hex)
        )
        return state.relocate([unit], (unit.place, hex))
