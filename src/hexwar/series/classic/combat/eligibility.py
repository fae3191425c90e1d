"""Which units may attack which hexes, and what compulsory combat demands of an attack."""

from collections.abc import Sequence

from hexwar.grid import Grid, Hex, HexSet
from hexwar.rules import Refusal
from hexwar.series.classic.combat.battle import ClassicBattle, in_contact
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.units import ClassicUnit
from hexwar.series.classic.movement import zones
from hexwar.series.classic.movement.routes import terrain_costs
from hexwar.values import map_cache


def cannot_attack(state: Fields, unit: ClassicUnit, hex: Hex) -> Refusal | None:
    """Return why a unit may not take part in an attack on a hex, or None if it may."""
    combat, defenders = state.game.settings.combat, state.units.at(hex)
    if not unit.hex or not defenders or defenders[0].side == unit.side:
        return Refusal(combat.cite(), f"{hex} holds no enemy of {unit.id} on the map")
    if unit.fought:
        return Refusal(combat.cite(), f"{unit.id} has attacked in this phase")
    if all(defender.fought for defender in defenders):
        return Refusal(combat.cite(), f"{hex} has been attacked in this phase")
    if not unit.attack:
        return Refusal(combat.cite(), f"{unit.id} has no attack strength")
    if not unit.supplied and not state.settings.supply.attack:
        return Refusal(state.settings.supply.cite("attack"), f"{unit.id} is out of supply")
    if hex in state.board.neighbours(unit.hex):
        return terrain_costs(state, unit.counter.unit_class).refusal(unit.hex, hex)
    if unit.counter.range < 2:
        return Refusal(combat.cite(), f"{unit.id} is not next to {hex}")
    return _cannot_bombard(state, unit, hex)


def _cannot_bombard(state: Fields, unit: ClassicUnit, hex: Hex) -> Refusal | None:
    artillery, grid = state.settings.artillery, state.board.grid
    if grid.distance(unit.place, hex) > unit.counter.range:
        return Refusal(artillery.cite(), f"{hex} is beyond {unit.id}'s range")
    if not artillery.when_engaged and unit.hex in _engaging(state, state.enemy(unit.side)):
        return Refusal(artillery.cite("when_engaged"), f"{unit.id} is engaged, and cannot bombard")
    for between in _between(grid, unit.place, hex) if state.game.blocks_sight else ():
        ground = state.board[between]
        for row in map(state.game.terrain.__getitem__, (ground.terrain, *sorted(ground.tags))):
            if row.blocks_sight:
                reason = f"{row.name} in {between} hides {hex} from {unit.id}"
                return Refusal(row.rule or artillery.cite(), reason)
    return None


@map_cache(4096)
def _between(grid: Grid, origin: Hex, target: Hex) -> tuple[Hex, ...]:
    return tuple(hex for hex in grid.line(origin, target) if hex not in (origin, target))


def _engaging(state: Fields, side: str) -> HexSet:
    """Return a side's zones; in a game without zones, the hexes next to its units."""
    no_zones = state.settings.zones.kind == "none"
    return state.occupied(side).adjacent() if no_zones else state.zoc(side)


class Front:
    """One side's possible attacks at one moment.

    `able` gives each hex that can be attacked the ids of the units that can attack it. Under
    compulsory combat, a unit is *bound* to each such hex whose zone it stands in. No attack may
    leave a bound unit without a hex to attack, nor a bound hex without a unit to attack it.
    """

    def __init__(self, state: Fields, side: str) -> None:
        self.state, self.side, self.settings = state, side, state.game.settings
        self.able: dict[Hex, list[str]] = {}
        self._refusals: dict[object, Refusal | None] = {}
        enemies = state.occupied(state.enemy(side))
        engaged = frozenset(enemies.adjacent() & state.occupied(side))
        for unit in state.units.of(side):
            if unit.hex and not unit.fought and (unit.hex in engaged or unit.counter.range > 1):
                for hex in enemies & state.board.grid.within(unit.hex, unit.counter.range or 1):
                    if not cannot_attack(state, unit, hex):
                        self.able.setdefault(hex, []).append(unit.id)
        self.able = dict(sorted(self.able.items()))
        # Each hex that must be attacked with the units that are bound to it, and the reverse.
        self.bound_hexes: dict[Hex, set[str]] = {}
        self.bound_units: dict[str, set[Hex]] = {}
        for hex, ids in self.able.items() if self.settings.combat.compulsory else ():
            for id in sorted(id for id in ids if self._binds(hex, id)):
                self.bound_hexes.setdefault(hex, set()).add(id)
                self.bound_units.setdefault(id, set()).add(hex)

    def _binds(self, hex: Hex, id: str) -> bool:
        state, place = self.state, self.state.units[id].place
        if self.settings.zones.kind == "none":
            return place in state.board.neighbours(hex)
        none_for = self.settings.zones.none_for
        fresh = (unit for unit in state.units.at(hex) if not unit.fought)
        exerts = any(unit.counter.unit_class not in none_for for unit in fresh)
        return exerts and (hex, place) in zones.extent(state.game, state.board)

    def able_for(self, hexes: Sequence[Hex]) -> list[str]:
        """Return the ids of the units that can attack each of some hexes."""
        able = self.able[hexes[0]]
        for hex in hexes[1:]:
            able = [id for id in able if id in self.able[hex]]
        return able

    def left_out_units(self, hexes: Sequence[Hex], ids: Sequence[str]) -> list[str]:
        """Return the bound units that have no other hex to attack than these."""
        bound = self.bound_units.items()
        return [id for id, theirs in bound if id not in ids and theirs.issubset(hexes)]

    def left_out_hexes(self, hexes: Sequence[Hex], ids: Sequence[str]) -> list[Hex]:
        """Return the bound hexes that no other units than these are bound to attack."""
        bound = self.bound_hexes.items() if self.settings.combat.several_hexes else ()
        return [hex for hex, theirs in bound if hex not in hexes and theirs.issubset(ids)]

    def incomplete(self, hexes: Sequence[Hex], ids: Sequence[str]) -> Refusal | None:
        """Return why an attack may not be made as it stands, or None if it may."""
        combat = self.settings.combat
        if not ids:
            return Refusal(combat.cite(), "the attack has no attacker")
        if self.bound_hexes and (units := self.left_out_units(hexes, ids)):
            reason = f"{units[0]} must attack, and would have no enemy left to attack"
            return Refusal(combat.cite("compulsory"), reason)
        if self.bound_hexes and (others := self.left_out_hexes(hexes, ids)):
            reason = f"{others[0]} must be attacked, and no unit would be left to attack it"
            return Refusal(combat.cite("compulsory"), reason)
        return self.unsupported(hexes, ids) or self._forbidden(hexes, ids)

    def unsupported(self, hexes: Sequence[Hex], ids: Sequence[str]) -> Refusal | None:
        """Return why artillery may not make this attack by itself, or None if it may."""
        artillery = self.settings.artillery
        if artillery.alone or in_contact(self.state, hexes, self.state.units.each(ids)):
            return None
        return Refusal(artillery.cite("alone"), "artillery only bombards in support of an attack")

    def _forbidden(self, hexes: Sequence[Hex], ids: Sequence[str]) -> Refusal | None:
        if not self.state.game.forbids_attacks:
            return None
        if (key := (frozenset(hexes), frozenset(ids))) not in self._refusals:
            battle = ClassicBattle(self.state, hexes, self.state.units.each(ids))
            self._refusals[key] = battle.odds().refusal
        return self._refusals[key]

    def hopeless(self, hexes: Sequence[Hex], ids: Sequence[str]) -> Refusal | None:
        """Return why no further units and hexes can make a legal attack of this, or None."""
        able = self.able_for(hexes)
        if not self.bound_hexes:
            refusal = self.incomplete(hexes, able)
            return None if refusal and self._guns_suffice(hexes, ids, able) else refusal
        if ids and not self.unsupported(hexes, ids):
            return self._conflict(hexes, ids)
        refusal = self.incomplete(hexes, ids)
        for id in able:
            if not self.unsupported(hexes, [id]) and not self._conflict(hexes, [*ids, id]):
                return None
        return refusal

    def _guns_suffice(self, hexes: Sequence[Hex], ids: Sequence[str], able: list[str]) -> bool:
        """Return whether a bombardment is legal, though one more unit across a river is not."""
        close = {unit.id for unit in in_contact(self.state, hexes, self.state.units.each(able))}
        guns = [id for id in able if id not in close]
        return close.isdisjoint(ids) and not self.incomplete(hexes, guns)

    def _conflict(self, hexes: Sequence[Hex], ids: Sequence[str]) -> Refusal | None:
        """Add all that the attack would leave out, and say if some unit then misses some hex."""
        while True:
            units, others = self.left_out_units(hexes, ids), self.left_out_hexes(hexes, ids)
            if not units and not others:
                return None
            hexes, ids = [*hexes, *others], [*ids, *units]
            for hex in hexes:
                if missing := [id for id in ids if id not in self.able[hex]]:
                    reason = f"that would force {missing[0]} to attack {hex}, which it cannot"
                    return Refusal(self.settings.combat.cite("compulsory"), reason)
