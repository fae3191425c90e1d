"""Where the enemy can hit a side in its next turn."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from random import Random

from attrs import field, frozen

from hexwar.analysis.assignment import Assignment, best_assignment
from hexwar.analysis.combat_walk import between_combats
from hexwar.analysis.distribution import Distribution
from hexwar.analysis.fights import (
    Fight,
    odds_of,
    rehearse,
    strongest_first,
    strongest_group,
)
from hexwar.analysis.lines import Line
from hexwar.analysis.measures import AnyState, steps_lost
from hexwar.analysis.questions import possible_attackers
from hexwar.analysis.ranking import strength
from hexwar.combat import Odds
from hexwar.engine import Action, PhaseKind, State, View
from hexwar.engine.sequence import kind_of
from hexwar.engine.verbs import ATTACK, MOVE, SELECT
from hexwar.errors import IllegalAction, WrongType
from hexwar.values import FrozenMap

_PLACINGS_TRIED = 64
_FIGHTING_PHASES = (PhaseKind.COMBAT, PhaseKind.DECLARATION)
_NO_MOVE = "until then, both sides decline whatever they may"
_NO_REACTION = "the defender does not react, gives no support, and gives way when told to"


@frozen(kw_only=True)
class Threat:
    """The strongest attack that was found against one hex.

    Attributes:
        hex: The hex that is in danger.
        moves: Where each enemy unit moves first, by id.
        attackers: The ids of the attacking units.
        support: The units or markers that support the attack.
        odds: The attack's odds, or None if the hex is empty and a unit simply walks in.
        chance: The chance of losing the hex.
        losses: Each number of steps that the defender may lose, with its chance.
        script: The actions that lead from the given state to the first roll of the combat.
        assumes: Sentences that say what was taken for granted, such as the weather.
    """

    hex: str
    moves: Mapping[str, str]
    attackers: tuple[str, ...]
    support: tuple[str, ...] = ()
    odds: Odds | None = None
    chance: Fraction
    losses: Distribution[int] = field(hash=False)
    script: tuple[Action, ...] = field(repr=False)
    assumes: tuple[str, ...]


def threats(state: AnyState | View, side: str) -> dict[str, Threat]:
    """Find where the enemy can hit a side in its next turn.

    Args:
        state: A state, or a seat's view, whose secrets are then guessed.
        side: The side that is in danger.

    Returns:
        The strongest attack on each of its stacks and objectives, by hex, the worst first. Each
        is found alone, so two may count on the same units.

    Raises:
        UnknownName: The game has no such side.

    Examples:
        >>> import hexwar
        >>> units = {"US-143": "2911", "GE-I64": "3111"}
        >>> state = hexwar.load("salerno").position(turn=3, phase="german movement", units=units)
        >>> hexwar.analysis.threats(state, "allied")["2911"].attackers
        ('GE-I64',)
    """
    if not isinstance(state, State | View):
        raise WrongType(f"expected a state or a view, not {state!r}")
    state = state.sample(Random(0)) if isinstance(state, View) else state
    side = state.game.checked_side(side)
    found: dict[str, Threat] = {}
    for opening in _openings(Line(state.settled().replace(trail=None)), side):
        for threat in _EnemyTurn(opening, side).threats():
            rival = found.get(threat.hex, threat)
            found[threat.hex] = max(rival, threat, key=_strength)
    worst_first = sorted(found.values(), key=lambda t: (-t.chance, -t.losses.mean(), t.hex))
    return {threat.hex: threat for threat in worst_first}


def _strength(threat: Threat) -> tuple[object, ...]:
    return strength(threat.odds) if threat.odds else ()


def _openings(start: Line, side: str) -> Iterator[Line]:
    """Yield the line to the enemy's next movement phase, or else to each of its activations."""
    sequence = start.state.game.sequence
    by_turns = any(kind_of(phase) is PhaseKind.MOVEMENT for phase in sequence)
    horizon = (start.state.turn + 1, sequence.index(start.state.phase))
    seen: set[tuple[str | None, frozenset[Action]]] = set()
    for line in start.idling():
        state = line.state
        now = (state.turn, sequence.index(state.phase))
        if now > horizon:
            return
        if state.side in ("", side) or state.chances() or not between_combats(state):
            continue
        movers = frozenset(action for action in state.actions() if action.verb == SELECT)
        if by_turns and state.phase_kind is not PhaseKind.MOVEMENT:
            continue
        if (by_turns or movers) and not any(
            player == state.player and movers <= earlier for player, earlier in seen
        ):
            seen.add((state.player, movers))
            horizon = now if by_turns else horizon
            yield line


class _EnemyTurn:
    """What the enemy can do from one moment at which it may move."""

    def __init__(self, opening: Line, side: str) -> None:
        self._opening, self._side = opening, side
        self._state = state = opening.state
        self._reach = {
            action.target: _destinations(_selected(opening, action.target))
            for action in state.actions()
            if action.verb == SELECT
        }
        self._by_turns = any(kind_of(phase) in _FIGHTING_PHASES for phase in state.game.sequence)
        idle = [unit.id for unit in state.units.on_map(state.side)] if self._by_turns else []
        self._enemies = strongest_first(state, dict.fromkeys([*self._reach, *idle]))

    def threats(self) -> Iterator[Threat]:
        """Yield a threat to each stack that can be attacked, and each objective left open."""
        state, side = self._state, self._side
        held = state.game.advice.held(state, side)
        empty = [hex for hex in state.objectives(side) if not state.units.at(hex)]
        yield from filter(None, map(self._attack, state.occupied(side)))
        yield from filter(None, (self._walk_in(h) for h in empty if held is None or h in held))

    def _walk_in(self, hex: str) -> Threat | None:
        for id in self._enemies:
            if hex in self._reach.get(id, ()) and (line := _moved(self._opening, id, hex)):
                return Threat(
                    hex=hex,
                    moves=FrozenMap({id: hex}),
                    attackers=(id,),
                    chance=Fraction(1),
                    losses=Distribution([(0, 1)]),
                    script=line.script,
                    assumes=(_NO_MOVE, *line.assumes),
                )
        return None

    def _attack(self, hex: str) -> Threat | None:
        placing = self._best_placing(hex)
        if not placing:
            return None
        line, moves = self._make_moves(placing)
        ready = line.until(lambda state: self._may_attack(state, hex), self._is_over)
        if not ready or not (fight := _strongest_fight(ready.state, hex, placing)):
            return None
        ends, side = fight.played.ends(), self._side
        return Threat(
            hex=hex,
            moves=FrozenMap(moves),
            attackers=fight.attackers,
            support=fight.played.support,
            odds=fight.odds,
            chance=ends.chance(lambda end: hex not in end.occupied(side)),
            losses=ends.of(steps_lost(ready.state, side)),
            script=ready.script + fight.played.script,
            assumes=(_NO_MOVE, *ready.assumes, _NO_REACTION),
        )

    def _best_placing(self, hex: str) -> Assignment:
        """Return where each attacker should stand to get the best odds on a hex."""
        state, beside = self._state, self._state.board.grid.neighbours(hex)
        options = {}
        for id in self._enemies:
            home, reach = state.unit(id).place, self._reach.get(id, ())
            places = [place for place in beside if place == home or place in reach]
            if places:
                options[id] = sorted(places, key=lambda place: place != home)

        def worth(placing: Assignment) -> object:
            moves = {id: to for id, to in placing.items() if to != state.unit(id).place}
            placed = state
            for id, to in moves.items():
                placed = placed.put(to, id)
            if any(placed.no_room(to, placed.unit(id)) for id, to in moves.items()):
                return None
            odds = odds_of(placed, hex, list(placing))
            return odds and (*strength(odds), -len(placing), -len(moves))

        return best_assignment(options, worth, _PLACINGS_TRIED)

    def _make_moves(self, placing: Assignment) -> tuple[Line, Assignment]:
        """Make the moves. One that is refused is tried again, once the others have made room."""
        line, moves = self._opening, {}
        for id, to in [*placing.items()] * 2:
            if line.state.unit(id).place != to and (moved := _moved(line, id, to)):
                line, moves[id] = moved, to
        return line, moves

    def _may_attack(self, state: AnyState, hex: str) -> bool:
        overrun = self._by_turns and state.phase_kind is PhaseKind.MOVEMENT
        return state.side == self._state.side and not overrun and ATTACK(hex) in state.actions()

    def _is_over(self, state: AnyState) -> bool:
        return (state.side, state.turn) != (self._state.side, self._state.turn)


def _strongest_fight(state: AnyState, hex: str, placing: Assignment) -> Fight | None:
    """Return the attack of the units that moved up, with any others that make it stronger."""
    able = strongest_first(state, possible_attackers(state, hex))
    group = strongest_group(state, hex, able, placing)
    while group:
        if fight := rehearse(state, hex, group) or rehearse(state, hex, group, ()):
            return fight
        group.pop()
    return None


def _selected(line: Line, id: str) -> Line:
    """Return the line after selecting a unit. If that needs a roll, the roll succeeds."""
    line = line.play(SELECT(id))
    rolled = (line.play(roll) for roll, _ in line.state.chances())
    return next(filter(_destinations, rolled), line)


def _destinations(line: Line) -> frozenset[str]:
    return frozenset(action.target for action in line.state.actions() if action.verb == MOVE)


def _moved(line: Line, id: str, to: str) -> Line | None:
    """Return the line after a unit's whole move; None if play refuses it, or it stops short."""
    with suppress(IllegalAction):
        line = _selected(line, id).play(MOVE(to))
        done = line.until(between_combats, lambda _: False) or line
        if done.state.unit(id).place == to:
            return done
    return None
