"""What a plan for the phase is worth, after its own attacks and the enemy's best reply."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import odds_of
from hexwar.bots.greedy.goals import Heading, alarm
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.prospects import Footing
from hexwar.bots.planner.reply import Reply, Stacks
from hexwar.combat import Odds
from hexwar.grid import Hex, HexSet

Plan: TypeAlias = dict[str, str]
"""The place in which each of a side's units ends the phase."""

_Posts: TypeAlias = list[tuple[str, Hex]]

_ASHORE = 100.0
_ABSENT = 1.5
_UNSUPPLIED = 1.2
_GUNS_IN_THE_LINE = 0.4
_GROUND = 0.15
_HOPELESS_ODDS = 0.5
_GARRISON = {True: 0.3, False: 1.5}  # For the scenario's attacker, and for its defender.


class Forecast:
    """Judges the plans for one phase. Attacks count only if the side is `advancing`."""

    def __init__(self, outlook: Outlook, headings: Mapping[str, Heading], advancing: bool) -> None:
        self._outlook, self._headings, self._advancing = outlook, headings, advancing
        state, self._grid = outlook.state, outlook.grid
        own = state.units.on_map(outlook.side)
        self.units = {unit.id: unit for unit in (*own, *state.units.each(headings))}
        self._attack_of = {id: outlook.might(unit).attack for id, unit in self.units.items()}
        self._reply = Reply(outlook, next(iter(headings.values())).cover)
        self._support = outlook.support(own)
        self._targets = {
            hex: [near for near in self._grid.neighbours(hex) if near in outlook.enemies]
            for hex in outlook.enemy_hexes.adjacent()
        }
        self._garrisons = {
            hex: _GARRISON[outlook.attacking] * prize * alarm(outlook, hex)
            for hex, prize in outlook.prizes.items()
            if hex in outlook.held
        }
        self._marches: dict[tuple[str, str], float] = {}
        self._gains: dict[tuple[Hex, frozenset[tuple[str, Hex]], bool], float] = {}

    def value(self, plan: Plan) -> float:
        """What a plan is worth, in steps. Only the difference between two plans means anything."""
        outlook, hexes = self._outlook, self._grid.index
        stacks: dict[Hex, tuple[str, ...]] = {}
        for id, place in plan.items():
            if place in hexes:
                stacks[place] = (*stacks.get(place, ()), id)
        stood = self._grid.set(stacks)
        value = sum(self.march(id, plan[id]) for id in self._headings)
        value += sum(
            prize for h, prize in outlook.prizes.items() if h in stacks or h in outlook.held
        )
        for hex, worth in self._garrisons.items():
            if hex in stacks:
                defense, _ = self._reply.defense(hex, stacks[hex])
                value += worth * defense / (defense + self._reply.fullest / 2)
        if self._advancing:
            value += self._attacks(stacks, stood)
        return value - self._reply.cost(stacks, stood)

    def march(self, id: str, place: str) -> float:
        """What a place is worth to a unit by itself: for its progress and its supply."""
        if (id, place) not in self._marches:
            outlook, way = self._outlook, self._headings[id]
            astray = way.distances[outlook.state.board.index[place]] - way.slack
            value = -outlook.haste * max(astray, 0)
            if place not in self._grid:
                value = -_ABSENT if self.units[id].hex else value - _ASHORE
            elif place not in outlook.supplied:
                value -= _UNSUPPLIED
            if place in self._targets and not self._attack_of[id]:
                value -= _GUNS_IN_THE_LINE
            self._marches[id, place] = value
        return self._marches[id, place]

    def lure(self, place: str) -> float:
        """A quick guess at what there is to take, keep or attack from a place."""
        prizes = self._outlook.prizes
        beside = (1 + prizes.get(hex, 0) / 3 for hex in self._targets.get(place, ()))
        return prizes.get(place, 0) + max(beside, default=0) * self._advancing

    def fits(self, plan: Plan, places: Iterable[str]) -> bool:
        """Whether a plan keeps to the stacking limits in some places."""
        refusal = self._outlook.state.game.stacking.refusal
        hexes = (place for place in set(places) if place in self._grid)
        return not any(refusal([self.units[id] for id in plan if plan[id] == h]) for h in hexes)

    def posted(self, plan: Plan) -> AnyState:
        """The state with some units put in their places."""
        state = self._outlook.state
        for id, place in plan.items():
            if place != self.units[id].place:
                state = state.put(place, id)
        return state

    def _attacks(self, stacks: Stacks, stood: HexSet) -> float:
        """The gain from the best attack, then from the best of the other units, and so on."""
        parties: dict[Hex, _Posts] = {}
        for hex, ids in stacks.items():
            if hex in self._targets:
                posts = [(id, hex) for id in ids if self._attack_of[id]]
                for target in self._targets[hex]:
                    parties.setdefault(target, []).extend(posts)
        escapes = (self._outlook.state.board.land - stood.within(1)) | self._outlook.enemy_hexes
        open_behind = escapes.adjacent()
        gains = {h: self._gain(h, party, h not in open_behind) for h, party in parties.items()}
        total, busy = 0.0, set[tuple[str, Hex]]()
        for hex in sorted(filter(gains.get, gains), key=gains.__getitem__, reverse=True):
            party = [post for post in parties[hex] if post not in busy]
            if gain := self._gain(hex, party, hex not in open_behind):
                total += gain
                busy.update(party)
        return total

    def _gain(self, hex: Hex, posts: _Posts, trapped: bool) -> float:
        """What units in these posts gain at the game's own odds, or 0 if they should not attack."""
        key, outlook = (hex, frozenset(posts), trapped), self._outlook
        if key not in self._gains:
            self._gains[key] = 0
            attack = sum(self._attack_of[id] for id, _ in posts)
            hopeful = posts and attack >= _HOPELESS_ODDS * outlook.enemies[hex].defense
            if hopeful and (odds := self._odds(hex, dict(sorted(posts)))):
                steps = sum(unit.steps for unit in outlook.state.units.at(hex))
                ratio = self._support * odds.attack / max(odds.defense, 0.5)
                share, troops = outlook.yields(Footing.of(odds), ratio, steps, trapped)
                prize = outlook.prizes.get(hex, 0) + _GROUND * (outlook.stake(hex) - 1)
                self._gains[key] = max(share * prize + troops, 0)
        return self._gains[key]

    def _odds(self, hex: Hex, party: Plan) -> Odds | None:
        """The odds for a party; or, if the game refuses it, for those of it that are acting now."""
        state = self.posted(party)
        acting = [id for id in party if id in self._headings]
        odds = odds_of(state, hex, party)
        return odds_of(state, hex, acting) if not odds and 0 < len(acting) < len(party) else odds
