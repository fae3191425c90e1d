"""Planning where units go: into empty objectives, up for attacks, and to the best places left."""

from collections.abc import Mapping, Sequence

from hexwar.bots.greedy.evaluation import Evaluation, odds_of
from hexwar.bots.greedy.goals import Goals, Heading
from hexwar.bots.greedy.placement import Placement
from hexwar.grid import Hex
from hexwar.pieces import Unit

_WORTH_MOVING = 0.05
_LEAST_ODDS = {True: 2.0, False: 3.0}  # For the scenario's attacker, and for its defender.
_AMPLE_ODDS = 5.0
_MOST_SACRIFICE = 1.5


class MovePlan:
    """`orders` gives a place for each unit that should move, in the order of their moves."""

    def __init__(
        self,
        evaluation: Evaluation,
        options: Mapping[Unit, Sequence[str]],
        headings: Mapping[str, Heading] | None = None,
    ) -> None:
        self._evaluation, self._placement = evaluation, Placement(evaluation)
        self._headings = headings or Goals(evaluation).assign(options)
        self._free = {unit.id: (unit, places) for unit, places in options.items()}
        self.orders: dict[str, str] = {}

    def seize(self) -> None:
        """Walk into each objective that the enemy has left empty, with the best unit for it."""
        evaluation, placement = self._evaluation, self._placement
        for hex in evaluation.prizes:
            if hex in evaluation.held or evaluation.state.units.at(hex):
                continue
            gains = {}
            for id, (unit, places) in self._free.items():
                if hex in places:
                    way = self._headings[id]
                    placement.lift(unit, unit.place)
                    at_home = placement.merit([unit], unit.place, way)
                    gains[unit] = placement.merit([unit], hex, way) - at_home
                    placement.put(unit, unit.place)
            if gains and gains[unit := max(gains, key=gains.__getitem__)] > _WORTH_MOVING:
                placement.lift(unit, unit.place)
                placement.put(unit, hex)
                self._order(unit, hex)

    def gather(self, least: float | None = None) -> None:
        """Bring good odds, or the `least` given, against the stacks most worth attacking."""
        evaluation = self._evaluation
        least = least or _LEAST_ODDS[evaluation.attacking]
        beside: dict[Hex, dict[str, list[str]]] = {}
        contact = set(evaluation.enemy_hexes.adjacent())
        for id, (unit, places) in self._free.items():
            if unit.hex and evaluation.might(unit).attack:
                for place in filter(contact.__contains__, (unit.place, *places)):
                    for near in evaluation.grid.neighbours(place):
                        if near in evaluation.enemies:
                            beside.setdefault(near, {}).setdefault(id, []).append(place)
        for hex in sorted(beside, key=self._appeal, reverse=True):
            posts = {id: at for id, at in beside[hex].items() if id in self._free}
            self._gather_at(hex, posts, least)

    def _appeal(self, hex: Hex) -> float:
        evaluation = self._evaluation
        return evaluation.stake(hex) / (evaluation.enemies[hex].defense + evaluation.step_strength)

    def _gather_at(self, hex: Hex, posts: Mapping[str, Sequence[str]], least: float) -> None:
        evaluation, placement = self._evaluation, self._placement
        units = evaluation.state.units.each(posts)
        if (
            sum(evaluation.might(u).attack for u in units)
            < least * evaluation.enemies[hex].defense * 0.7
        ):
            return
        units.sort(
            key=lambda u: evaluation.grid.distance(u.place, hex) / evaluation.might(u).attack
        )
        state, ratio = evaluation.state, 0.0
        party: dict[str, str] = {}
        for unit in units:
            way = self._headings[unit.id]
            placement.lift(unit, unit.place)
            post, merit = placement.best([unit], posts[unit.id], way)
            at_home = placement.merit([unit], unit.place, way)
            lure = 0 if unit.place in evaluation.held else evaluation.prizes.get(hex, 0) / 2
            if merit > at_home - _MOST_SACRIFICE - lure:
                posted = state.put(post, unit)
                if odds := odds_of(posted, hex, [*party, unit.id]):
                    state, ratio, party[unit.id] = posted, float(odds.ratio.value), post
            placement.put(unit, party.get(unit.id, unit.place))
            if ratio >= _AMPLE_ODDS:
                break
        for id, post in party.items():
            unit = evaluation.state.unit(id)
            if ratio >= least:
                self._order(unit, post)
            else:
                placement.lift(unit, post)
                placement.put(unit, unit.place)

    def spread(self) -> None:
        """Send each of the other units to the best place that it can reach."""
        placement = self._placement
        for id, way in self._headings.items():
            if id in self._free:
                unit, places = self._free[id]
                placement.lift(unit, unit.place)
                place, merit = placement.best([unit], places, way)
                if merit < placement.merit([unit], unit.place, way) + _WORTH_MOVING:
                    place = unit.place
                placement.put(unit, place)
                self._order(unit, place)

    def _order(self, unit: Unit, place: str) -> None:
        del self._free[unit.id]
        if place != unit.place:
            self.orders[unit.id] = place


def best_place(
    evaluation: Evaluation, ids: Sequence[str], places: Sequence[str], may_stay: bool
) -> str:
    """Where a stack should go now. If it `may_stay`, that can be where it is."""
    if len(places) == 1 and not may_stay:
        return places[0]
    units, placement = evaluation.state.units.each(ids), Placement(evaluation)
    way = Goals(evaluation).assign({units[0]: places})[ids[0]]
    for unit in units:
        placement.lift(unit, unit.place)
    return placement.best(units, [units[0].place, *places] if may_stay else places, way)[0]
