"""What a plan for the phase is worth, after its own attacks and the enemy's best reply."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.evaluation import odds_of
from hexwar.bots.greedy.goals import Heading, alarm
from hexwar.bots.planner.outlook import Outlook
from hexwar.bots.planner.reach import Raider
from hexwar.grid import Hex, HexSet

Plan: TypeAlias = dict[str, str]
"""The place in which each of a side's units ends the phase."""

_PULL = 0.3  # For each hex nearer the goal.
_ASHORE = 100.0
_ABSENT = 1.5
_UNSUPPLIED = 1.2
_GUNS_IN_THE_LINE = 0.4
_BEATEN = 1.2  # What a stack loses with a combat, beside its hex.
_REPULSED = 1.0
_TRAPPED = 1.0  # The share of its steps that it loses besides, if it cannot retreat.
_GROUND = 0.15
_TAKEN = 0.8
_REPLY = {True: 0.35, False: 1.5}  # How far the scenario's attacker, and its defender, fear it.
_SECOND_CHOICE = 0.2  # The weight of an attack for which the enemy has no troops to spare.
_AMPLE_ODDS = 5.0
_OPEN_HEX = 0.005  # For each hex that the line leaves open to the enemy.
_WALK_IN = 0.9
_HOPELESS_ODDS = 0.5
_SUPPORT = 1.15  # Guns and aircraft are not in the odds yet.
_GARRISON = 0.3
_STEEPNESS, _EVEN_ODDS = 1.6, 3.0


def success(ratio: float) -> float:
    """About how often an attack at these odds clears its hex, on a usual table."""
    weight: float = ratio**_STEEPNESS
    return weight / (weight + _EVEN_ODDS)


class Forecast:
    """Judges the plans for one phase. Attacks count only if the side is `advancing`."""

    def __init__(self, outlook: Outlook, headings: Mapping[str, Heading], advancing: bool) -> None:
        self._outlook, self._headings, self._advancing = outlook, headings, advancing
        state, self._grid = outlook.state, outlook.grid
        own = state.units.on_map(outlook.side)
        self.units = {unit.id: unit for unit in (*own, *state.units.each(headings))}
        self._mights = {id: outlook.might(unit) for id, unit in self.units.items()}
        self._cover = next(iter(headings.values())).cover
        self._raiders = [] if outlook.last_word else [Raider(outlook, h) for h in outlook.raiders]
        self._contact = set(outlook.enemy_hexes.adjacent())
        self._fullest = max(outlook.raiders.values(), default=0)
        self._bit = {hex: self._grid.set([hex]).mask for hex in outlook.prizes}
        self._targets = {
            hex: [near for near in self._grid.neighbours(hex) if near in outlook.enemies]
            for hex in self._contact
        }
        self._stakes = {hex: outlook.stake(hex) - 1 for hex in outlook.enemies}
        self._garrisons = {
            hex: _GARRISON * outlook.prizes[hex] * alarm(outlook, hex) for hex in outlook.held
        }
        self._marches: dict[tuple[str, str], float] = {}
        self._ratios: dict[tuple[Hex, tuple[tuple[str, str], ...]], float] = {}

    def value(self, plan: Plan) -> float:
        """What a plan is worth, in steps. Only the difference between two plans means anything."""
        stacks: dict[Hex, list[str]] = {}
        for id, place in plan.items():
            stacks.setdefault(place, []).append(id)
        stacks = {place: ids for place, ids in stacks.items() if place in self._grid}
        stood = self._grid.set(stacks)
        outlook = self._outlook
        owned = {
            h: prize for h, prize in outlook.prizes.items() if h in stacks or h in outlook.held
        }
        value = sum(self.march(id, plan[id]) for id in self._headings) + sum(owned.values())
        for hex, worth in self._garrisons.items():
            if hex in stacks:
                defense = self._defense(hex, stacks[hex])
                value += worth * defense / (defense + self._fullest / 2)
        if self._advancing:
            value += self._attacks(plan, stacks, stood)
        return value - _REPLY[outlook.attacking] * self._reply(stacks, stood, owned)

    def march(self, id: str, place: str) -> float:
        """What a place is worth to a unit by itself: for its progress and its supply."""
        if (id, place) not in self._marches:
            outlook, way = self._outlook, self._headings[id]
            astray = way.distances[outlook.state.board.index[place]] - way.slack
            value = -_PULL * max(astray, 0) * (0.1 if outlook.last_word else 1)
            if place not in self._grid:
                value = -_ABSENT if self.units[id].hex else value - _ASHORE
            elif place not in outlook.supplied:
                value -= _UNSUPPLIED
            if place in self._contact and not self._mights[id].attack:
                value -= _GUNS_IN_THE_LINE
            self._marches[id, place] = value
        return self._marches[id, place]

    def lure(self, place: str) -> float:
        """A quick guess at what there is to take, keep or attack from a place."""
        prizes = self._outlook.prizes
        beside = (1 + prizes.get(hex, 0) / 3 for hex in self._targets.get(place, ()))
        return prizes.get(place, 0) + max(beside, default=0) * self._advancing

    def posted(self, plan: Plan) -> AnyState:
        """The state with some units put in their places."""
        state = self._outlook.state
        for id, place in plan.items():
            if place != self.units[id].place:
                state = state.put(place, id)
        return state

    # The side's own attacks

    def _attacks(self, plan: Plan, stacks: Mapping[Hex, Sequence[str]], stood: HexSet) -> float:
        """The gain from the best attack, then from the best of the other units, and so on."""
        parties: dict[Hex, list[str]] = {}
        for hex, ids in stacks.items():
            for target in self._targets.get(hex, ()):
                parties.setdefault(target, []).extend(id for id in ids if self._mights[id].attack)
        escapes = (self._outlook.state.board.land - stood.within(1)) | self._outlook.enemy_hexes
        open_behind = escapes.adjacent()

        def gain(hex: Hex, party: Iterable[str]) -> float:
            ratio = self._ratio(hex, tuple(sorted((id, plan[id]) for id in party)))
            prize = _BEATEN + _TAKEN * self._outlook.prizes.get(hex, 0)
            prize += _GROUND * self._stakes[hex]
            if hex not in open_behind:
                prize += _TRAPPED * sum(unit.steps for unit in self._outlook.state.units.at(hex))
            return _expected(ratio, prize)

        gains = {hex: gain(hex, party) for hex, party in parties.items()}
        total, busy = 0.0, set[str]()
        for hex in sorted(gains, key=gains.__getitem__, reverse=True):
            party = [id for id in parties[hex] if id not in busy]
            if gains[hex] > 0 and (found := gain(hex, party)) > 0:
                total += found
                busy.update(party)
        return total

    def _ratio(self, hex: Hex, posts: tuple[tuple[str, str], ...]) -> float:
        """The game's own odds for units in these posts, or 0 if they are not worth asking for."""
        if (hex, posts) not in self._ratios:
            party = dict(posts)
            attack = sum(self._mights[id].attack for id in party)
            hopeful = party and attack >= _HOPELESS_ODDS * self._outlook.enemies[hex].defense
            odds = odds_of(self.posted(party), hex, party) if hopeful else None
            self._ratios[hex, posts] = float(odds.ratio.value) * _SUPPORT if odds else 0
        return self._ratios[hex, posts]

    # The enemy's reply

    def _defense(self, hex: Hex, stack: Iterable[str]) -> float:
        cover = self._cover[self._outlook.state.board.index[hex]]
        strength = sum(self._mights[id].defense for id in stack)
        return cover * max(strength, self._outlook.step_strength / 4)

    def _reply(
        self, stacks: Mapping[Hex, Sequence[str]], stood: HexSet, owned: Mapping[Hex, float]
    ) -> float:
        """What the enemy gains by walking into empty objectives, and by its best attacks."""
        ranges = [(raider, raider.range(stood)) for raider in self._raiders]
        entered = 0
        able: dict[Hex, list[Raider]] = {}
        for raider, (enter, strike) in ranges:
            entered |= enter.mask
            for hex in strike & stood:
                able.setdefault(hex, []).append(raider)
        loss = _WALK_IN * sum(prize for hex, prize in owned.items() if entered & self._bit[hex])
        reached = HexSet(self._grid, entered)
        loss += _OPEN_HEX * len(reached)
        threats = []
        for hex, raiders in able.items():
            posts = sum(near in reached for near in self._grid.neighbours(hex))
            defense = self._defense(hex, stacks[hex])
            prize = _BEATEN + _TAKEN * owned.get(hex, 0)
            if posts >= 5:
                prize += _TRAPPED * sum(self.units[id].steps for id in stacks[hex]) / 2
            most = min(posts * self._fullest, sum(raider.attack for raider in raiders))
            threats.append((_expected(most / defense, prize), most, defense, prize, raiders))
        unspent = dict(self._outlook.raiders)
        for first, most, defense, prize, raiders in sorted(threats, key=lambda t: -t[0]):
            if first <= 0:
                break
            free = sum(unspent[raider.hex] for raider in raiders)
            used = min(most, free, _AMPLE_ODDS * defense)
            gain = max(_expected(min(most, free) / defense, prize), 0)
            loss += gain + _SECOND_CHOICE * (first - gain)
            if gain:
                for raider in raiders:
                    unspent[raider.hex] *= 1 - used / free
        return loss


def _expected(ratio: float, prize: float) -> float:
    chance = success(ratio)
    return chance * prize - (1 - chance) * _REPULSED
