"""Advance after combat (14.0), and breakthrough combat (15.0).

The first stack to advance is the breakthrough group, if it chooses to attack.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from hexwar.engine import Automatic, Decision, Offer
from hexwar.engine.verbs import ADD, ADVANCE, ATTACK, DONE, DROP, SELECT, STEP
from hexwar.grid import Hex
from hexwar.mechanics import Path
from hexwar.pieces import names
from hexwar.rules import Refusal
from hexwar_salerno import eligibility, terrain
from hexwar_salerno.advance_paths import Advance, Footing, Ways, allowance
from hexwar_salerno.battle import Attack, Occasion
from hexwar_salerno.control import relocate
from hexwar_salerno.declaration import declare, too_weak
from hexwar_salerno.losses import survivors
from hexwar_salerno.retreat import Scare, frights
from hexwar_salerno.tables import LIMITED_ADVANCE, Effect
from hexwar_salerno.units import ENEMY, Kind, SalernoUnit

if TYPE_CHECKING:
    from hexwar_salerno.state import SalernoState


@frozen
class Pursue:
    """The sequel of a regular attack."""

    def follow(self, state: SalernoState, attack: Attack, effect: Effect) -> SalernoState:
        limited = effect.advance == LIMITED_ADVANCE
        victors = (*attack.attackers, *_idle_guns(state, attack))
        return state.push(Pursuit(Advance(victors, attack.hex, effect.advance, limited)))


def _idle_guns(state: SalernoState, attack: Attack) -> list[str]:
    """14.1, 17.2: the artillery that stands with the attackers, and has given no shift."""
    troops = survivors(state, attack.attackers)
    return [
        guns.id
        for place in dict.fromkeys(unit.place for unit in troops)
        for guns in state.units.at(place)
        if guns.counter.asu
        and guns.good_order
        and not (guns.fought or guns.marched or guns.replaced)
        and not eligibility.uncoordinated([troops[0], guns])
    ]


@frozen
class Pursuit(Automatic["SalernoState"]):
    """The victors that have yet to advance, as `waiting.units`."""

    waiting: Advance
    first: bool = True

    def run(self, state: SalernoState) -> SalernoState:
        alive = survivors(state, self.waiting.units)
        ids = tuple(unit.id for unit in alive if allowance(unit, self.waiting.hexes))
        return (
            state.push(PickAdvance(evolve(self.waiting, units=ids), self.first)) if ids else state
        )

    def without(self, id: str) -> Pursuit:
        """This pursuit, once a unit has set off."""
        others = tuple(other for other in self.waiting.units if other != id)
        return Pursuit(evolve(self.waiting, units=others), first=False)


@frozen
class PickAdvance(Decision["SalernoState"]):
    """The attacker picks the next unit to advance."""

    rule = "14.1"
    prompt = "select a unit to advance, or be done"

    waiting: Advance
    first: bool

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        yield SELECT.units(state, state.units.each(self.waiting.units), self._select)
        yield DONE.alone()

    def _select(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        advancing = Advancing(
            evolve(self.waiting, units=(unit.id,)),
            Pursuit(self.waiting).without(unit.id),
            spearhead=self.first,
        )
        return state.push(advancing)


@frozen
class Advancing(Decision["SalernoState"]):
    """A stack is made up and advances. Only the `spearhead` may attack again (15.2.2)."""

    rule = "14.1"
    prompt = "advance the selected units, or be done"

    advance: Advance
    rest: Pursuit
    spearhead: bool
    gathering: bool = True

    def offers(self, state: SalernoState) -> Iterable[Offer]:
        ways = Ways(state, self.advance)
        here, units = ways.here, ways.units
        paths = ways.paths(self.advance, here)

        def why_not(_: SalernoState, place: str) -> Refusal:
            one_step = place in state.board.neighbours(here) or self.advance.limited
            if one_step and (refusal := ways.refusal(self.advance, here, place)):
                return refusal
            if not ways.fits(place):
                return Refusal("14.1", f"the advance would overstack {place}")
            return Refusal("14.2.1", f"{place} is beyond this advance")

        def go(state: SalernoState, place: str) -> SalernoState:
            return self._travel(state, ways, paths[place])

        def step(state: SalernoState, place: str) -> SalernoState:
            state, onward = self._walk(state, ways, (here, place))
            return state.push(Scare(self.advance.units, (place,)), onward)

        yield ADVANCE.among(state, paths, go, why_not=why_not)
        if not self.advance.limited:
            yield STEP.among(state, ways.steps(), step, why_not=why_not)
        if self.gathering:
            waiting = survivors(state, self.rest.waiting.units)
            yield ADD.units(state, waiting, self._add, unless=lambda _, u: self._aloof(ways, u))
        fits = ways.fits(here)
        if len(units) > 1 and self.advance.used and fits:
            yield DROP.units(state, units, self._drop)  # 15.2.9
        enemy = state.occupied(ENEMY[state.side]) & state.board.neighbours(here)
        yield ATTACK.among(state, enemy, self._attack, unless=lambda _, hex: self._held(ways, hex))
        crowded = Refusal("14.1", f"the advance would overstack {here}")
        set_off = self.advance.used > self.rest.waiting.used
        yield DONE.alone(self._end, refusal=crowded if set_off and paths and not fits else None)

    def _end(self, state: SalernoState) -> SalernoState:
        return state.push(self.rest)

    def _aloof(self, ways: Ways, unit: SalernoUnit) -> Refusal | None:
        """A unit joins a stack in its own hex, or a breakthrough group in the vacated one."""
        state, advance = ways.state, self.advance
        if unit.place == ways.here and advance.used == self.rest.waiting.used:
            return None
        if not (self.spearhead and ways.here == advance.vacated):
            return Refusal("15.2.3", f"{unit.id} cannot join this stack")
        alone = Ways(state, evolve(self.rest.waiting, units=(unit.id,)))
        if not alone.fits(ways.here):
            return Refusal("15.2.3", f"{unit.id} would overstack {ways.here}")
        return alone.refusal(alone.advance, unit.place, ways.here)

    def _add(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        advance, here = self.advance, state.units[self.advance.units[0]].place
        if unit.place != here:
            alone = Ways(state, evolve(self.rest.waiting, units=(unit.id,)))
            state, joined = self._walk(state, alone, (unit.place, here))
            if joined.advance.footing is Footing.HALTED:
                advance = evolve(advance, footing=Footing.HALTED)
        advance = evolve(advance, units=(*advance.units, unit.id))
        return state.push(evolve(self, advance=advance, rest=self.rest.without(unit.id)))

    def _drop(self, state: SalernoState, unit: SalernoUnit) -> SalernoState:
        others = tuple(id for id in self.advance.units if id != unit.id)
        return state.push(evolve(self, advance=evolve(self.advance, units=others), gathering=False))

    def _travel(self, state: SalernoState, ways: Ways, path: Path) -> SalernoState:
        """Go to the end of a path, but ask again wherever the enemy flees."""
        scary = frights(state, ways.units)
        pause = next((n for n in range(1, len(path) - 1) if path[n] in scary), len(path) - 1)
        state, onward = self._walk(state, ways, path[: pause + 1])
        then = onward if pause < len(path) - 1 else self.rest
        return state.push(Scare(self.advance.units, (path[pause],)), then)

    def _walk(self, state: SalernoState, ways: Ways, path: Path) -> tuple[SalernoState, Advancing]:
        advance, units = ways.advance, ways.units
        for here, there in pairwise(path):
            advance = ways.after(advance, here, there)
        state = relocate(state, units, path).log("14.1", f"{names(units)} advances to {path[-1]}")
        state = state.update(*(unit for unit in units if unit.counter.asu), fought=True)
        state = state.update(*terrain.scattered(state, units, *path[:2]), half_effective=True)
        gathering = self.gathering and advance.used == 1 and path[-1] == advance.vacated
        return state, evolve(self, advance=advance, gathering=gathering)

    def fighters(self, state: SalernoState) -> tuple[str, ...]:
        """The units that would make a breakthrough attack. Artillery only rides along (17.7)."""
        units = self.advance.units
        return tuple(id for id in units if not state.units[id].counter.asu) or units

    def _held(self, ways: Ways, hex: Hex) -> Refusal | None:
        if refusal := self.cannot_attack(ways, hex):
            return refusal
        attack = Attack(hex, Occasion.BREAKTHROUGH, self.fighters(ways.state))
        return None if eligibility.viable(ways.state, attack) else too_weak(attack)

    def cannot_attack(self, ways: Ways, hex: Hex) -> Refusal | None:
        """Why the stack cannot make a breakthrough attack on a hex, odds aside."""
        state, advance, board = ways.state, self.advance, ways.board
        if not self.spearhead or advance.limited:
            return Refusal("15.2.2", "only the first stack of a full advance may attack again")
        if advance.used + advance.turned >= ways.allowance:
            return Refusal("15.2.4", "no hex of the advance is left to pay for an attack")
        if advance.footing is Footing.HALTED:
            return Refusal("14.5", f"the advance has ended in {ways.here}")
        if state.phase == "invasion" and not (
            hex == board.salerno and all(unit.kind is Kind.COMMANDO for unit in ways.units)
        ):
            return Refusal("24.2.4", "only the commandos attack from the beaches, at Salerno")
        step = (ways.here, hex)
        if (step in board.rivers or step in board.mountains) and step not in board.roads:
            return Refusal("15.2.6", "a breakthrough crosses a river or a mountain only by road")
        if not ways.fits(ways.here):
            return Refusal("4.4", f"{ways.here} is overstacked")
        fighters = state.units.each(self.fighters(state))
        unfit = (eligibility.cannot_fight(state, unit, hex) for unit in fighters)
        return next(filter(None, unfit), None)

    def _attack(self, state: SalernoState, hex: Hex) -> SalernoState:
        advance = self.advance
        paid = evolve(advance, used=advance.used + advance.turned + 1, turned=False)
        state = state.log("15.1", f"breakthrough combat against {hex}").push(self.rest)
        attack = Attack(hex, Occasion.BREAKTHROUGH, self.fighters(state))
        return declare(state, attack, Exploit(paid))


@frozen
class Exploit:
    """15.2.1: after a breakthrough the group may take the hex, and go on only after a rout."""

    advance: Advance

    def follow(self, state: SalernoState, attack: Attack, effect: Effect) -> SalernoState:
        ids = tuple(unit.id for unit in survivors(state, self.advance.units))
        if not ids:
            return state
        on_hill = self.advance.footing is Footing.HILL_ROAD
        advance = evolve(
            self.advance,
            units=ids,
            vacated=attack.hex,
            limited=not effect.rout,
            footing=Footing.HILL_ROAD if on_hill else Footing.FREE,
            free=True,
        )
        nobody = Pursuit(evolve(advance, units=()), first=False)
        return state.push(Advancing(advance, nobody, spearhead=True, gathering=False))
