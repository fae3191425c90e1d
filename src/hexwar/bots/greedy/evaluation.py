"""A position as one side sizes it up. Every value in this package is counted in steps."""

from collections.abc import Container, Iterable
from statistics import fmean

from hexwar.analysis.measures import AnyState
from hexwar.bots.greedy.probes import changed_units
from hexwar.combat import Odds
from hexwar.engine import Action, Might
from hexwar.errors import HexwarError, MissingRules
from hexwar.grid import Hex, HexSet
from hexwar.mechanics import Supply
from hexwar.pieces import Unit
from hexwar.values import cached_property

_OBJECTIVE = 3.0
_BASE, _FEW_SOURCES = 2.0, 16
_OCCUPIED = 0.5  # The share of an objective that standing in it is worth, beside any score.
_GROUND = 0.3
_COUNTER = 0.3  # A reduced unit still holds a hex.
_CONDITION = 0.6
_OFF_THE_MAP = 0.6
_LEAST_PACE = 5.0
_VICTORY = 100.0


class Evaluation:
    """A sampled `state`, and the `side` for which a seat plays in it."""

    def __init__(self, state: AnyState, seat: str, side: str) -> None:
        self.state, self.seat, self.side = state, seat, side
        self.grid = state.board.grid
        self._mights: dict[str, tuple[Unit, Might]] = {}
        self._ranges: dict[Hex, dict[Hex, int]] = {}

    def might(self, unit: Unit) -> Might:
        """A unit's strengths."""
        known = self._mights.get(unit.id)
        if not known or known[0] is not unit:
            known = self._mights[unit.id] = unit, self.state.game.advice.might(self.state, unit)
        return known[1]

    def merit(self, action: Action, state: AnyState | None = None) -> float | None:
        """What the game says that an action gains, now or in a later `state`, if it says."""
        merit: float | None = self.state.game.advice.merit(state or self.state, action)
        return merit

    @cached_property
    def merits(self) -> dict[Action, float | None]:
        """The `merit` of each legal action."""
        return {action: self.merit(action) for action in self.state.actions()}

    @cached_property
    def attacking(self) -> bool:
        """Whether this side must take ground to win."""
        game = self.state.game
        return bool(self.side == (game.scenario(self.state.scenario).attacker or game.sides[0]))

    @cached_property
    def enemies(self) -> dict[Hex, Might]:
        """Each enemy stack's strengths."""
        stacks: dict[Hex, list[Might]] = {}
        for unit in self.state.units.on_map():
            if unit.side != self.side:
                stacks.setdefault(unit.place, []).append(self.might(unit))
        return {hex: together(mights) for hex, mights in stacks.items()}

    def ranges(self, hex: Hex) -> dict[Hex, int]:
        """How far each enemy stack is from a hex."""
        if hex not in self._ranges:
            self._ranges[hex] = {enemy: self.grid.distance(hex, enemy) for enemy in self.enemies}
        return self._ranges[hex]

    @cached_property
    def raiders(self) -> dict[Hex, float]:
        """The attack strength of each enemy stack that has any."""
        return {hex: might.attack for hex, might in self.enemies.items() if might.attack}

    @cached_property
    def enemy_hexes(self) -> HexSet:
        """Where the enemy stands."""
        return self.grid.set(self.enemies)

    @cached_property
    def enemy_pace(self) -> float:
        """About how many hexes the enemy's fastest troops go in a turn."""
        enemies = (self.state.units.at(hex)[0] for hex in self.enemies)
        try:
            return max([_LEAST_PACE, *(float(self.state.allowance(unit)) for unit in enemies)])
        except MissingRules:
            return _LEAST_PACE

    @cached_property
    def step_strength(self) -> float:
        """The strength of an average step."""
        units = self.state.units.on_map() or list(self.state.units)
        strength = sum(sum(self.might(unit)) for unit in units) / 2
        return max(strength, 1) / max(sum(unit.steps for unit in units), 1)

    @cached_property
    def _objectives(self) -> dict[Hex, int]:
        named = self.state.objectives(self.side).items()
        return {hex: worth for hex, worth in named if worth > 0 and hex in self.grid}

    @cached_property
    def _point(self) -> float:
        return _OBJECTIVE / fmean(self._objectives.values() or [1])

    @cached_property
    def prizes(self) -> dict[Hex, float]:
        """What each objective is worth, and each supply source that the side depends on."""
        named = {hex: worth * self._point for hex, worth in self._objectives.items()}
        return dict.fromkeys(self._bases, _BASE) | named

    @cached_property
    def _supply(self) -> Supply | None:
        try:
            return self.state.supply(self.side)
        except MissingRules:
            return None

    @cached_property
    def _bases(self) -> HexSet:
        sources = self._supply.policy.sources if self._supply else self.grid.nowhere
        return sources - self.enemy_hexes if len(sources) <= _FEW_SOURCES else self.grid.nowhere

    def stake(self, hex: Hex) -> float:
        """How much a hex matters: 1, and more on an objective or near one."""
        near = (prize / (1 + self.grid.distance(hex, goal)) for goal, prize in self.prizes.items())
        return 1 + max(near, default=0)

    @cached_property
    def held(self) -> set[Hex]:
        """The prizes that this side need only keep."""
        held: Container[Hex] | None = self.state.game.advice.held(self.state, self.side)
        if held is None:
            held = self.grid.nowhere if self.attacking else ~self.enemy_hexes
        return {hex for hex in self.prizes if hex in held or hex not in self._objectives}

    @cached_property
    def supplied(self) -> HexSet:
        """Where this side's units would be in supply."""
        return self._supply.hexes if self._supply else self.grid.hexes

    def gain(self, later: AnyState) -> float:
        """How much better a later state is for this side."""
        if later.result and later.result.winner:
            return _VICTORY if later.result.winner == self.seat else -_VICTORY
        now, gain = self.state, self._point * (self._lead(later) - self._lead_now)
        places: dict[str, None] = {}
        for old, new in changed_units(now, later):
            gain += self._worth(later, new) - self._worth(now, old)
            if old.place != new.place:
                places[old.place] = places[new.place] = None
        for place in places:
            if place in self.grid:
                stake = _OCCUPIED * self.prizes.get(place, 0)
                before, after = self._holder(now, place), self._holder(later, place)
                gain += stake * (after - before) - _GROUND * before * (after != before)
        return gain

    def _holder(self, state: AnyState, hex: Hex) -> int:
        stack = state.units.at(hex)
        return self._sign(stack[0].side) if stack else 0

    def _sign(self, side: str) -> int:
        return 1 if side == self.side else -1

    def _worth(self, state: AnyState, unit: Unit) -> float:
        if unit.steps <= 0:
            return 0
        condition = sum(state.game.advice.might(state, unit)) / 2 / self.step_strength
        worth: float = _COUNTER + unit.steps + _CONDITION * condition
        return self._sign(unit.side) * worth * (1 if unit.hex else _OFF_THE_MAP)

    def _lead(self, state: AnyState) -> int:
        score = state.score()
        if sides := [side for side in state.game.sides if side in score]:
            return sum(self._sign(side) * score[side] for side in sides)
        return sum(points if seat == self.seat else -points for seat, points in score.items())

    @cached_property
    def _lead_now(self) -> int:
        return self._lead(self.state)


def together(mights: list[Might]) -> Might:
    """The strengths of a stack, from those of its units."""
    return mights[0] if len(mights) == 1 else Might(*map(sum, zip(*mights, strict=True)))


def odds_of(state: AnyState, hex: Hex, attackers: Iterable[str]) -> Odds | None:
    """The odds of an attack, or None if the game refuses it or does not say."""
    try:
        return state.odds(hex, attackers)
    except HexwarError:
        return None
