"""The toy's procedures: orders (1), movement (2) and combat (3)."""

from fractions import Fraction

from attrs import evolve, frozen

from hexwar.engine import Chance, CheckStacks, ChoosePath, Decision, Roll
from hexwar.engine.verbs import ADD, ATTACK, CHOOSE, DONE, END, MOVE, RETREAT, SELECT, STEP
from hexwar.mechanics import RetreatPolicy, retreat_paths
from hexwar.rules import Refusal
from tests.core.toy.state import CARDS, PLANS, enemy_of


@frozen
class DrawCard(Chance):
    rule = "1.1"
    prompt = "draw blue's card"

    def outcomes(self, state):
        return CARDS

    def seen_by(self, state):
        return ("blue",)

    def resolve(self, state, outcome):
        return state.replace(card=outcome).log(self.rule, f"blue has {outcome}", seen_by=("blue",))


@frozen
class ChoosePlan(Decision):
    rule = "1.2"
    prompt = "choose a plan"
    secret = True

    def player(self, state):
        return "red"

    def offers(self, state):
        plans = PLANS if state.units.on_map("red") else PLANS[1:]
        yield CHOOSE.among(state, plans, self._choose)

    def _choose(self, state, plan):
        return state.replace(plan=plan).log(self.rule, f"red will {plan}", seen_by=("red",))


def already_acted(state, unit):
    return Refusal("2.6", f"{unit.id} has acted in this phase") if unit.spent else None


@frozen
class Movement(Decision):
    rule = "2"
    prompt = "choose a unit to move"

    def offers(self, state):
        yield SELECT.units(
            state,
            state.units.on_map(state.side),
            lambda state, unit: state.update(unit, spent=True).push(Moving((unit.id,)), self),
            unless=already_acted,
            why_not=lambda state, unit: Refusal("2.8", f"{unit.id} is not yours to move"),
        )
        yield END.alone(lambda state: state.push(CheckStacks("2.7")))


@frozen
class Moving(Decision):
    rule = "2"
    prompt = "move the unit"

    ids: tuple[str, ...]
    used: Fraction = Fraction(0)

    def offers(self, state):
        units = state.units.each(self.ids)
        here, passage = units[0].hex, state.passage(units[0])
        left = min(map(state.allowance, units)) - self.used

        def why_not(state, place):
            return passage.out_of_reach(here, place, left)

        def step(state, place):
            used = self.used + passage.cost(here, place)
            return self._go(state, place).push(evolve(self, used=used))

        if not self.used:
            others = [unit for unit in state.units.at(here) if not unit.spent]
            yield ADD.units(state, others, self._add)
        if not (self.used and passage.stops(here)):
            yield MOVE.among(state, passage.reach(here, left), self._go, why_not=why_not)
            yield STEP.among(state, passage.exits(here, left), step, why_not=why_not)
        yield DONE.alone()

    def _add(self, state, unit):
        return state.update(unit, spent=True).push(Moving((*self.ids, unit.id)))

    def _go(self, state, place):
        return state.put(place, *self.ids).log("2", f"{' and '.join(self.ids)} to {place}")


def able_attackers(state, hex):
    beside = state.board.grid.neighbours(hex)
    return [
        unit for unit in state.units.on_map(state.side) if unit.hex in beside and not unit.spent
    ]


@frozen
class Combat(Decision):
    rule = "3"
    prompt = "choose a hex to attack"

    def offers(self, state):
        hexes = [hex for hex in state.occupied(enemy_of(state.side)) if able_attackers(state, hex)]
        yield ATTACK.among(state, hexes, lambda state, hex: state.push(Declare(hex), self))
        yield END.alone()


@frozen
class Declare(Decision):
    rule = "3.1"
    prompt = "add an attacker"

    hex: str
    ids: tuple[str, ...] = ()

    def offers(self, state):
        nobody = None if self.ids else Refusal("3.2", "an attack needs an attacker")
        yield ADD.units(state, able_attackers(state, self.hex), self._add)
        yield DONE.alone(self._reveal, refusal=nobody)

    def _add(self, state, unit):
        return state.update(unit, spent=True).push(Declare(self.hex, (*self.ids, unit.id)))

    def _reveal(self, state):
        if state.card and not state.shown:
            text = f"the orders are {state.card} and {state.plan}"
            state = state.replace(shown=True).log("1.3", text, reveals=True)
        return state.push(CombatRoll(self.hex, self.ids))


@frozen
class CombatRoll(Roll):
    rule = "3.3"
    prompt = "roll for the combat"

    hex: str
    ids: tuple[str, ...]

    def rolled(self, state, roll):
        odds = state.odds(self.hex, self.ids)
        result = odds.result(roll)
        state = state.log(self.rule, f"{odds}: {result}", trace=odds.trace)
        defenders = tuple(unit.id for unit in state.units.at(self.hex))
        if result == "DR" and (retreat := Retreat(self.hex, defenders)).paths(state):
            return state.push(retreat)
        for unit in state.units.each({"NE": (), "AE": self.ids}.get(result, defenders)):
            losses = state.losses.set(unit.side, state.losses.get(unit.side, 0) + 1)
            state = state.eliminate(unit, self.rule, result).replace(losses=losses)
        return state


class TwoHexesAway(RetreatPolicy):
    def __init__(self, passage):
        self.passage = passage

    def onward(self, path):
        exits = self.passage.exits(path[-1]) if len(path) < 3 else ()
        return [place for place in exits if not self.passage.stops(place)]

    def may_end(self, path):
        return self.passage.board.grid.distance(path[0], path[-1]) == 2


@frozen
class Retreat(ChoosePath):
    rule = "3.4"
    prompt = "retreat two hexes"
    verb = RETREAT

    hex: str
    ids: tuple[str, ...]

    def player(self, state):
        return enemy_of(state.side)

    def paths(self, state):
        return retreat_paths(self.hex, TwoHexesAway(state.passage(state.unit(self.ids[0]))))

    def follow(self, state, path):
        return state.put(path[-1], *self.ids).log(self.rule, f"retreat by {' '.join(path)}")
