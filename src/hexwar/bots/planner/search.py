"""Making several plans for a phase, and improving the best."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import or_
from random import Random

from hexwar.bots.greedy.goals import Goals, alarm
from hexwar.bots.greedy.move_plan import MovePlan
from hexwar.bots.planner.forecast import Forecast, Plan
from hexwar.bots.planner.line import LineBuilder
from hexwar.bots.planner.outlook import Outlook
from hexwar.grid import Hex
from hexwar.pieces import Unit

_BOLDNESS = (1.0, 2.0, None)  # The least odds that each first plan gathers; the last only marches.
_CONTACT = 4
_ROUNDS, _MANY = 2, 24  # More units than this get one round, at half the budget.
_MOST_EXITS = 3
_TRIALS_A_MUSTER, _MOST_MUSTERED = 3, 6
_ALARMING = 0.3
_LEAST_LINE = 3.0  # A line that is worth less is not looked for.
_WHIM = 1.0
_WORTH_MOVING = 0.02


class Search:
    """The plans for some units, each of which has its `options`."""

    def __init__(
        self, outlook: Outlook, options: Mapping[Unit, Sequence[str]], advancing: bool, rng: Random
    ) -> None:
        self._outlook, self._options, self._advancing, self._rng = outlook, options, advancing, rng
        self._headings = Goals(outlook).assign(options)
        self._forecast = Forecast(outlook, self._headings, advancing)
        self._start = {id: unit.place for id, unit in self._forecast.units.items()}
        self._reach = {unit.id: {unit.place, *places} for unit, places in options.items()}
        self._hexes = {
            id: outlook.grid.set(filter(outlook.grid.__contains__, places))
            for id, places in self._reach.items()
        }
        self._latest: tuple[Plan, float] = {}, 0

    def orders(self, budget: int) -> dict[str, str]:
        """The best plan found with `budget` trials for each unit in contact, as moves in order."""
        plan = max(self._drafts(), key=self._forecast.value)
        near = self._outlook.enemy_hexes.within(_CONTACT) | self._outlook.prizes
        engaged = [unit for unit in self._options if plan[unit.id] in near or unit.place in near]
        for _ in range(1 if len(engaged) > _MANY else _ROUNDS):
            for hex in self._key_hexes()[: budget // _TRIALS_A_MUSTER]:
                plan = self._improved(plan, self._musters(plan, hex))
            for unit in self._rng.sample(engaged, len(engaged)):
                plan = self._improved(plan, self._changes(plan, unit, budget // _ROUNDS))
        return self._in_order(self._with_line(self._with_exits(plan)))

    def _value(self, plan: Plan) -> float:
        if plan is not self._latest[0]:
            self._latest = plan, self._forecast.value(plan)
        return self._latest[1]

    def _improved(self, plan: Plan, changes: Iterable[Plan]) -> Plan:
        """The plan with the best of some changes, if any gains."""
        best, most = plan, self._value(plan)
        for change in changes:
            trial = plan | change
            if self._fits(plan, change) and (
                (found := self._forecast.value(trial)) > most + _WORTH_MOVING
            ):
                best, most = trial, found
        self._latest = best, most
        return best

    def _key_hexes(self) -> list[Hex]:
        """The objectives and enemy stacks that units can reach or attack, the dearest first."""
        outlook = self._outlook
        reached = reduce(or_, self._hexes.values())
        targets = outlook.enemy_hexes & reached.adjacent() if self._advancing else ()
        threatened = [hex for hex in reached & outlook.prizes if alarm(outlook, hex) > _ALARMING]
        return sorted([*threatened, *targets], key=outlook.stake, reverse=True)

    def _musters(self, plan: Plan, hex: Hex) -> Iterator[Plan]:
        """More and more of the strongest units, sent to hold a hex or to attack it."""
        outlook, forecast = self._outlook, self._forecast
        attacking = hex in outlook.enemies
        posts = outlook.grid.neighbours(hex) if attacking else (hex,)
        mights = {unit.id: outlook.might(unit) for unit in self._options}
        strengths = {id: m.attack if attacking else m.defense for id, m in mights.items()}
        change: Plan = {}
        for id in sorted(strengths, key=strengths.__getitem__, reverse=True):
            if strengths[id] and plan[id] not in posts and len(change) < _MOST_MUSTERED:
                reached = [post for post in posts if post in self._reach[id]]
                roomy = [p for p in reached if self._fits(plan | change, {id: p})]
                if roomy:
                    change[id] = max(roomy, key=partial(forecast.march, id))
                    yield dict(change)

    def _drafts(self) -> Iterator[Plan]:
        for least in _BOLDNESS if self._advancing else (None,):
            draft = MovePlan(self._outlook, self._options, self._headings)
            if self._advancing:
                draft.seize()
            if least:
                draft.gather(least)
            draft.spread()
            yield self._start | draft.orders

    def _changes(self, plan: Plan, unit: Unit, count: int) -> Iterator[Plan]:
        """The likeliest other places for a unit: alone, in relief of another, or with its stack."""
        forecast, here = self._forecast, plan[unit.id]
        taken, grid = set(plan.values()), self._outlook.grid

        def promise(place: str) -> float:
            known = forecast.march(unit.id, place) + min(forecast.lure(place), 3)
            return known + 0.5 * (place in taken) + _WHIM * self._rng.random()

        others = [p for p in (unit.place, *self._options[unit]) if p != here and p in grid]
        likeliest = sorted(others, key=promise, reverse=True)[:count]
        stack = [id for id in self._reach if plan[id] == here]
        for rank, place in enumerate(likeliest):
            yield {unit.id: place}
            if not self._fits(plan, {unit.id: place}):
                for id, places in self._reach.items():
                    if plan[id] == place and here in places:
                        yield {unit.id: place, id: here}
            together = [id for id in stack if place in self._reach[id]]
            if len(together) > 1 and rank < count // 3:
                yield dict.fromkeys(together, place)

    def _with_exits(self, plan: Plan) -> Plan:
        """Send the strongest few off the map, wherever the game's score repays their absence."""
        outlook, forecast = self._outlook, self._forecast
        units = sorted(self._options, key=lambda unit: -outlook.might(unit).attack)
        for box in outlook.state.board.boxes:
            able = [u.id for u in units if plan[u.id] in outlook.grid and box in self._reach[u.id]]
            for count in range(1, min(len(able), _MOST_EXITS) + 1):
                trial = plan | dict.fromkeys(able[:count], box)
                scored = outlook.scored(forecast.posted(plan), forecast.posted(trial))
                if scored > 0 and forecast.value(trial) + scored > forecast.value(plan):
                    plan = trial
                    break
        return plan

    def _with_line(self, plan: Plan) -> Plan:
        """Close the side's line, if it needs one and that is worth what it costs."""
        outlook, forecast = self._outlook, self._forecast
        line = outlook.state.game.advice.line(outlook.state, outlook.side)
        if not line or outlook.line_worth < _LEAST_LINE:
            return plan
        troops = [id for id, unit in forecast.units.items() if outlook.might(unit).attack]
        builder = LineBuilder(line, forecast, troops, self._hexes)
        closed = max(builder.closed(plan), key=forecast.value, default=plan)
        return closed if forecast.value(closed) + outlook.line_worth > self._value(plan) else plan

    def _fits(self, plan: Plan, change: Plan) -> bool:
        return self._forecast.fits(plan | change, change.values())

    def _in_order(self, plan: Plan) -> dict[str, str]:
        """The moves, each after those that make room for it."""
        now, orders = dict(self._start), {}
        waiting = [id for id in self._headings if plan[id] != now[id]]
        while waiting:
            free = (id for id in waiting if self._fits(now, {id: plan[id]}))
            waiting.remove(id := next(free, waiting[0]))
            now[id] = orders[id] = plan[id]
        return orders
