"""What the enemy's best reply would cost, for any way that a side may stand."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import TypeAlias

from hexwar.bots.greedy.evaluation import odds_of
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.prospects import Footing
from hexwar.bots.planner.reach import Raider
from hexwar.grid import Hex, HexSet
from hexwar.pieces import ELIMINATED

Stacks: TypeAlias = Mapping[Hex, tuple[str, ...]]
"""The units that a side has in each hex."""

# Each of these three is for the scenario's attacker, and for its defender.
_FOR_PRIZES = {True: 0.5, False: 1.2}
_FOR_TROOPS = {True: 0.2, False: 1.0}
_WALK_IN = {True: 0.9, False: 1.3}
_OPEN_HEX = 0.005  # For each hex that the line leaves open to the enemy.
_SECOND_CHOICE = 0.2  # The weight of an attack for which the enemy has no troops to spare.
_AMPLE_ODDS = 5.0
_SURROUNDED, _TRAPPED = 5, 0.5
_POSTS_TRIED = 2


class Reply:
    """The enemy's next move. `cover` guesses at each place's worth in defense, by its index."""

    def __init__(self, outlook: Outlook, cover: Sequence[float]) -> None:
        self._outlook, self._cover, self._grid = outlook, cover, outlook.grid
        enemy = [unit for unit in outlook.state.units.on_map() if unit.side != outlook.side]
        self._raiders = [] if outlook.last_word else [Raider(outlook, h) for h in outlook.raiders]
        self._support = outlook.support(enemy)
        self._champion = max(enemy, key=lambda u: outlook.might(u).attack, default=None)
        self.fullest = max(outlook.raiders.values(), default=0)
        self._rings: dict[Hex, int] = {}
        self._defenses: dict[tuple[Hex, tuple[str, ...]], tuple[float, Footing]] = {}
        self._harms: dict[tuple[Hex, tuple[str, ...], int, bool], float] = {}

    def cost(self, stacks: Stacks, stood: HexSet) -> float:
        """What the enemy gains by walking into empty objectives, and by its best attacks."""
        outlook, entered = self._outlook, 0
        able: dict[Hex, list[Hex]] = {}
        for raider in self._raiders:
            enter, strike = raider.range(stood)
            entered |= enter.mask
            for hex in strike:
                able.setdefault(hex, []).append(raider.hex)
        reached = HexSet(self._grid, entered)
        left_open = sum(outlook.prizes[hex] for hex in outlook.held if hex in reached)
        loss = _WALK_IN[outlook.attacking] * left_open
        loss += _FOR_TROOPS[outlook.attacking] * _OPEN_HEX * len(reached)
        unspent, threats = dict(outlook.raiders), []
        for hex, raiders in able.items():
            posts = (self._ring(hex) & entered).bit_count()
            most = min(posts * self.fullest, sum(map(unspent.__getitem__, raiders)))
            if harm := self._harm(hex, stacks[hex], round(most), posts >= _SURROUNDED):
                threats.append((harm, hex, most, posts >= _SURROUNDED))
        for first, hex, most, surrounded in sorted(threats, key=itemgetter(0), reverse=True):
            free = sum(map(unspent.__getitem__, able[hex]))
            harm = self._harm(hex, stacks[hex], round(min(most, free)), surrounded)
            loss += harm + _SECOND_CHOICE * (first - harm)
            if harm:
                used = min(most, free, _AMPLE_ODDS * self.defense(hex, stacks[hex])[0])
                for origin in able[hex]:
                    unspent[origin] *= 1 - used / free
        return loss

    def defense(self, hex: Hex, stack: tuple[str, ...]) -> tuple[float, Footing]:
        """A stack's strength in a hex, and the footing on which it would be attacked."""
        if (hex, stack) not in self._defenses:
            outlook = self._outlook
            each = {id: outlook.might(outlook.state.unit(id)).defense for id in stack}
            best = max(each, key=each.__getitem__)
            known, key = outlook.prospects.posts, (outlook.state.turn, hex, best)
            if key not in known:
                known[key] = self._probe(hex, best, each[best])
            cover, footing = known[key]
            strength = cover * max(sum(each.values()), outlook.step_strength / 4)
            self._defenses[hex, stack] = strength, footing
        return self._defenses[hex, stack]

    def _probe(self, hex: Hex, id: str, strength: float) -> tuple[float, Footing]:
        """Ask the game for the odds of the strongest enemy unit against one alone in a hex."""
        state, champion = self._outlook.state, self._champion
        if champion and strength:
            ashore = (near for near in self._grid.neighbours(hex) if near in state.board.land)
            posts = sorted(ashore, key=lambda near: self._grid.distance(near, champion.place))
            for post in posts[:_POSTS_TRIED]:
                there = [*state.units.at(hex), *state.units.at(post)]
                staged = state.put(ELIMINATED, *there).put(hex, id).put(post, champion)
                if odds := odds_of(staged, hex, [champion.id]):
                    return max(odds.defense / strength, 1), Footing.of(odds)
        return self._cover[state.board.index[hex]], Footing()

    def _ring(self, hex: Hex) -> int:
        if hex not in self._rings:
            self._rings[hex] = self._grid.set(self._grid.neighbours(hex)).mask
        return self._rings[hex]

    def _harm(self, hex: Hex, stack: tuple[str, ...], attack: int, surrounded: bool) -> float:
        """How much the side fears an attack; not at all, if the enemy would lose by it."""
        key, outlook = (hex, stack, attack, surrounded), self._outlook
        if key not in self._harms:
            defense, footing = self.defense(hex, stack)
            steps = sum(unit.steps for unit in outlook.state.units.each(stack))
            ratio = self._support * attack / defense
            share, troops = outlook.yields(footing, ratio, steps, _TRAPPED * surrounded)
            harm = _FOR_PRIZES[outlook.attacking] * share * outlook.prizes.get(hex, 0)
            self._harms[key] = max(harm + _FOR_TROOPS[outlook.attacking] * troops, 0) * bool(attack)
        return self._harms[key]
