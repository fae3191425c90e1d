"""Advance after combat (14.0), and breakthrough combat (15.0).

The first stack to advance is the breakthrough group, if it chooses to attack.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Self

from attrs import evolve, frozen

from hexwar.engine import Decision, Offer, PhaseKind, Role, facts
from hexwar.engine.verbs import ADD, ADVANCE, ATTACK, DONE, DROP, SELECT, STEP
from hexwar.grid import Hex
from hexwar.mechanics import Passage, Path
from hexwar.pieces import ids, names
from hexwar.procedures import AdvanceAfterCombat, IfNeeded
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_salerno.combat import eligibility
from hexwar_salerno.combat.advance_paths import Advance, Footing, Ways, hexes_allowed
from hexwar_salerno.combat.battle import Attack, Occasion
from hexwar_salerno.combat.declaration import declare, too_weak
from hexwar_salerno.combat.retreat import AutomaticRetreat, until_alarm
from hexwar_salerno.model.state import SalernoFields
from hexwar_salerno.model.tables import LIMITED_ADVANCE, Effect
from hexwar_salerno.model.units import Kind, SalernoUnit
from hexwar_salerno.movement import terrain
from hexwar_salerno.movement.control import enter


def pursue(state: SalernoFields, attack: Attack, effect: Effect) -> SalernoFields:
    """Begin the advance after a regular attack."""
    advance = Advance(attack.hex, effect.advance, limited=effect.advance == LIMITED_ADVANCE)
    return Pursuit((*attack.attackers, *_idle_guns(state, attack)), advance).if_needed(state)


def _idle_guns(state: SalernoFields, attack: Attack) -> list[str]:
    """14.1, 17.2: the artillery that stands with the attackers, and has given no shift."""
    troops = state.survivors(attack.attackers)
    return [
        guns.id
        for place in dict.fromkeys(unit.place for unit in troops)
        for guns in state.units.at(place)
        if guns.counter.asu
        and guns.good_order
        and not (guns.fought or guns.marched or guns.replaced)
        and not eligibility.uncoordinated(troops[0], guns)
    ]


@frozen
class Pursuit(AdvanceAfterCombat[SalernoFields]):
    """The attacker picks the unit that leads the next stack. Each stack begins on the `terms`."""

    rule = "14.1"
    prompt = "select a unit to advance, or be done"

    terms: Advance

    def passage(self, state: SalernoFields, unit: SalernoUnit) -> Passage:
        return Ways(state, [unit.id], self.terms).first_passage

    def paths(self, state: SalernoFields, unit: SalernoUnit) -> Sequence[Path]:
        return list(Ways(state, [unit.id], self.terms).paths(self.terms, unit.place).values())

    def waiting(self, state: SalernoFields) -> list[SalernoUnit]:
        """Return the units that can advance and have not."""
        units = (unit for unit in state.survivors(self.units) if unit.id not in self.advanced)
        return [unit for unit in units if hexes_allowed(unit, self.terms.hexes)]

    def if_needed(self, state: SalernoFields) -> SalernoFields:
        return state.push(self) if self.waiting(state) else state

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        yield SELECT.units(state, self.waiting(state), self._lead)
        yield DONE.alone()

    def _lead(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        first = not self.advanced
        return state.push(Advancing((unit.id,), self.terms, self.after(unit), spearhead=first))


@frozen
class Advancing(Decision[SalernoFields]):
    """A stack is made up and advances. Only the `spearhead` may attack again (15.2.2)."""

    rule = "14.1"
    prompt = "advance the selected units, or be done"
    role = Role.COMBAT
    labels = FrozenMap(
        {
            "add": "Add {} to the advance",
            "attack": "Make a breakthrough attack on {}",
            "done": "End the advance here",
        }
    )

    units: tuple[str, ...]
    advance: Advance
    rest: Pursuit
    spearhead: bool
    gathering: bool = True

    def offers(self, state: SalernoFields) -> Iterable[Offer]:
        ways = Ways(state, self.units, self.advance)
        here, units = ways.here, ways.units
        paths = ways.paths(self.advance, here)

        def why_not(_: SalernoFields, place: str) -> Refusal:
            one_step = place in state.board.neighbours(here) or self.advance.limited
            if one_step and (refusal := ways.refusal(self.advance, here, place)):
                return refusal
            if not ways.fits(place):
                return Refusal("14.1", f"the advance would overstack {place}")
            return Refusal("14.2.1", f"{place} is beyond this advance")

        def go(state: SalernoFields, place: str) -> SalernoFields:
            return self._travel(state, ways, paths[place])

        def step(state: SalernoFields, place: str) -> SalernoFields:
            state, onward = self._walk(state, ways, (here, place))
            return state.push(AutomaticRetreat(self.units, (place,)), onward)

        yield ADVANCE.among(state, paths, go, why_not=why_not)
        if not self.advance.limited:
            yield STEP.among(state, ways.steps(), step, why_not=why_not)
        if self.gathering:
            waiting = self.rest.waiting(state)
            yield ADD.units(
                state, waiting, self._add, unless=lambda _, u: self._cannot_join(ways, u)
            )
        fits = ways.fits(here)
        if len(units) > 1 and self.advance.used and fits:
            yield DROP.units(state, units, self._drop)  # 15.2.9
        enemy = state.occupied(state.enemy(state.side)) & state.board.neighbours(here)
        yield ATTACK.among(
            state, enemy, self._attack, unless=lambda _, hex: self._closed(ways, hex)
        )
        crowded = Refusal("14.1", f"the advance would overstack {here}")
        set_off = self.advance.used > self.rest.terms.used
        yield DONE.alone(
            self.rest.if_needed, refusal=crowded if set_off and paths and not fits else None
        )

    def _cannot_join(self, ways: Ways, unit: SalernoUnit) -> Refusal | None:
        """A unit joins a stack in its own hex, or a breakthrough group in the vacated one."""
        state, advance = ways.state, self.advance
        if unit.place == ways.here and advance.used == self.rest.terms.used:
            return None
        if not (self.spearhead and ways.here == advance.vacated):
            return Refusal("15.2.3", f"{unit.id} cannot join this stack")
        alone = Ways(state, [unit.id], self.rest.terms)
        if not alone.fits(ways.here):
            return Refusal("15.2.3", f"{unit.id} would overstack {ways.here}")
        return alone.refusal(alone.advance, unit.place, ways.here)

    def _add(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        advance, here = self.advance, state.units[self.units[0]].place
        if unit.place != here:
            alone = Ways(state, [unit.id], self.rest.terms)
            state, joined = self._walk(state, alone, (unit.place, here))
            if joined.advance.footing is Footing.HALTED:
                advance = evolve(advance, footing=Footing.HALTED)
        units = (*self.units, unit.id)
        return state.push(evolve(self, units=units, advance=advance, rest=self.rest.after(unit)))

    def _drop(self, state: SalernoFields, unit: SalernoUnit) -> SalernoFields:
        others = tuple(id for id in self.units if id != unit.id)
        return state.push(evolve(self, units=others, gathering=False))

    def _travel(self, state: SalernoFields, ways: Ways, path: Path) -> SalernoFields:
        """Go to the end of a path, but ask again wherever the enemy flees."""
        leg = until_alarm(state, ways.units, path)
        state, onward = self._walk(state, ways, leg)
        then = IfNeeded(self.rest) if leg == path else onward
        return state.push(AutomaticRetreat(self.units, leg[-1:]), then)

    def _walk(self, state: SalernoFields, ways: Ways, path: Path) -> tuple[SalernoFields, Self]:
        advance, units = ways.advance, ways.units
        for here, there in pairwise(path):
            advance = ways.after(advance, here, there)
        text = f"{names(units)} advances to {path[-1]}"
        state = enter(state, units, path, "14.1", text, facts.advance(units, path))
        state = state.update(*(unit for unit in units if unit.counter.asu), fought=True)
        state = state.update(*terrain.scattered(state, units, *path[:2]), half_effective=True)
        gathering = self.gathering and advance.used == 1 and path[-1] == advance.vacated
        return state, evolve(self, advance=advance, gathering=gathering)

    def fighters(self, state: SalernoFields) -> tuple[str, ...]:
        """The units that would make a breakthrough attack. Artillery only rides along (17.7)."""
        return tuple(id for id in self.units if not state.units[id].counter.asu) or self.units

    def _closed(self, ways: Ways, hex: Hex) -> Refusal | None:
        if refusal := self.cannot_attack(ways, hex):
            return refusal
        attack = Attack(hex, self.fighters(ways.state), occasion=Occasion.BREAKTHROUGH)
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
        if state.phase_kind is PhaseKind.INVASION and not (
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

    def _attack(self, state: SalernoFields, hex: Hex) -> SalernoFields:
        advance = self.advance
        paid = evolve(advance, used=advance.used + advance.turned + 1, turned=False)
        state = state.log("15.1", f"breakthrough combat against {hex}").push(IfNeeded(self.rest))
        attack = Attack(hex, self.fighters(state), occasion=Occasion.BREAKTHROUGH)
        return declare(state, attack.replace(follow_up=Exploit(self.units, paid)))


@frozen
class Exploit:
    """15.2.1: after a breakthrough the group may take the hex, and go on only after a rout."""

    units: tuple[str, ...]
    advance: Advance

    def __call__(self, state: SalernoFields, attack: Attack, effect: Effect) -> SalernoFields:
        if not (group := ids(state.survivors(self.units))):
            return state
        on_hill = self.advance.footing is Footing.HILL_ROAD
        advance = evolve(
            self.advance,
            vacated=attack.hex,
            limited=not effect.rout,
            footing=Footing.HILL_ROAD if on_hill else Footing.FREE,
            free=True,
        )
        nobody = Pursuit((), advance)
        return state.push(Advancing(group, advance, nobody, spearhead=True, gathering=False))
