"""Planning where units go: into empty objectives, up for attacks, and to the best places left."""

from collections.abc import Mapping, Sequence

from hexwar.analysis.greedy.goals import Goals
from hexwar.analysis.greedy.ground import Ground
from hexwar.analysis.greedy.outlook import Outlook, odds_of
from hexwar.grid import Hex
from hexwar.pieces import Unit

_WORTH_MOVING = 0.05
_LEAST_ODDS = {True: 2.0, False: 3.0}  # For the scenario's attacker, and for its defender.
_AMPLE_ODDS = 5.0
_MOST_SACRIFICE = 1.5


class March:
    """`orders` gives a place for each unit that should move, in the order of their moves."""

    def __init__(self, outlook: Outlook, options: Mapping[Unit, Sequence[str]]) -> None:
        self._outlook, self._ground = outlook, Ground(outlook)
        self._headings = Goals(outlook).assign(options)
        self._free = {unit.id: (unit, places) for unit, places in options.items()}
        self.orders: dict[str, str] = {}

    def seize(self) -> None:
        """Walk into each objective that the enemy has left empty, with the best unit for it."""
        outlook, ground = self._outlook, self._ground
        for hex in outlook.prizes:
            if hex in outlook.held or outlook.state.units.at(hex):
                continue
            gains = {}
            for id, (unit, places) in self._free.items():
                if hex in places:
                    way = self._headings[id]
                    ground.lift(unit, unit.place)
                    at_home = ground.merit([unit], unit.place, way)
                    gains[unit] = ground.merit([unit], hex, way) - at_home
                    ground.put(unit, unit.place)
            if gains and gains[unit := max(gains, key=gains.__getitem__)] > _WORTH_MOVING:
                ground.lift(unit, unit.place)
                ground.put(unit, hex)
                self._order(unit, hex)

    def gather(self) -> None:
        """Bring good odds against the enemy stacks that are most worth attacking."""
        outlook = self._outlook
        beside: dict[Hex, dict[str, list[str]]] = {}
        contact = set(outlook.enemy_hexes.adjacent())
        for id, (unit, places) in self._free.items():
            if unit.hex and outlook.might(unit).attack:
                for place in filter(contact.__contains__, (unit.place, *places)):
                    for near in outlook.grid.neighbours(place):
                        if near in outlook.enemies:
                            beside.setdefault(near, {}).setdefault(id, []).append(place)
        for hex in sorted(beside, key=self._appeal, reverse=True):
            self._gather_at(hex, {id: at for id, at in beside[hex].items() if id in self._free})

    def _appeal(self, hex: Hex) -> float:
        outlook = self._outlook
        return outlook.stake(hex) / (outlook.enemies[hex].defense + outlook.step_strength)

    def _gather_at(self, hex: Hex, posts: Mapping[str, Sequence[str]]) -> None:
        outlook, ground = self._outlook, self._ground
        units = outlook.state.units.each(posts)
        least = _LEAST_ODDS[outlook.attacking]
        if sum(outlook.might(u).attack for u in units) < least * outlook.enemies[hex].defense * 0.7:
            return
        units.sort(key=lambda u: outlook.grid.distance(u.place, hex) / outlook.might(u).attack)
        state, ratio = outlook.state, 0.0
        party: dict[str, str] = {}
        for unit in units:
            way = self._headings[unit.id]
            ground.lift(unit, unit.place)
            post, merit = ground.best([unit], posts[unit.id], way)
            at_home = ground.merit([unit], unit.place, way)
            lure = 0 if unit.place in outlook.held else outlook.prizes.get(hex, 0) / 2
            if merit > at_home - _MOST_SACRIFICE - lure:
                posted = state.put(post, unit)
                if odds := odds_of(posted, hex, [*party, unit.id]):
                    state, ratio, party[unit.id] = posted, float(odds.ratio.value), post
            ground.put(unit, party.get(unit.id, unit.place))
            if ratio >= _AMPLE_ODDS:
                break
        for id, post in party.items():
            unit = outlook.state.unit(id)
            if ratio >= least:
                self._order(unit, post)
            else:
                ground.lift(unit, post)
                ground.put(unit, unit.place)

    def spread(self) -> None:
        """Send each of the other units to the best place that it can reach."""
        ground = self._ground
        for id, way in self._headings.items():
            if id in self._free:
                unit, places = self._free[id]
                ground.lift(unit, unit.place)
                place, merit = ground.best([unit], places, way)
                if merit < ground.merit([unit], unit.place, way) + _WORTH_MOVING:
                    place = unit.place
                ground.put(unit, place)
                self._order(unit, place)

    def _order(self, unit: Unit, place: str) -> None:
        del self._free[unit.id]
        if place != unit.place:
            self.orders[unit.id] = place


def best_place(outlook: Outlook, ids: Sequence[str], places: Sequence[str], may_stay: bool) -> str:
    """Where a stack should go now. If it `may_stay`, that can be where it is."""
    units, ground = outlook.state.units.each(ids), Ground(outlook)
    way = Goals(outlook).assign({units[0]: places})[ids[0]]
    for unit in units:
        ground.lift(unit, unit.place)
    return ground.best(units, [units[0].place, *places] if may_stay else places, way)[0]
