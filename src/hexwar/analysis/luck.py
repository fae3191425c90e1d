"""Luck: what each side lost in combat, against what the odds gave on average."""

from collections.abc import Iterator
from fractions import Fraction
from os import PathLike
from typing import Any, NamedTuple

from attrs import frozen

from hexwar.analysis.combat_walk import (
    FIGHTING,
    between_combats,
    end_of_phase,
    halted,
    next_halt,
    shows_odds,
)
from hexwar.analysis.exact import outcomes
from hexwar.analysis.measures import AnyState, steps_lost
from hexwar.engine import Action, Game, Match, Record
from hexwar.engine.knowledge import as_whole
from hexwar.errors import RecordError

_LIMIT = 2_000
_SAMPLES = 100


class Losses(NamedTuple):
    """The steps that a side could expect to lose, and those that it did."""

    expected: Fraction
    actual: int

    @property
    def spared(self) -> Fraction:
        """How many steps the dice spared the side; negative if it was unlucky."""
        return self.expected - self.actual


@frozen
class Fight:
    """One combat of a game, with any breakthrough that followed it. See `Luck.fights`."""

    turn: int
    phase: str
    hex: str
    rolls: tuple[str, ...]
    losses: dict[str, Losses]
    exact: bool


@frozen
class Luck:
    """How many steps each side lost in a game's combats, and how many it could expect to lose.

    Attributes:
        losses: For each side, the steps `expected`, the `actual`, and the difference, `spared`.
        fights: Each combat, with its `turn`, `phase`, `hex`, `rolls` and `losses`. It is `exact`
            unless it was so large that it had to be sampled.
        left_out: How many plays of an older record today's rules cannot replay. Their combats are
            not counted.
    """

    losses: dict[str, Losses]
    fights: tuple[Fight, ...]
    left_out: int = 0


def luck(
    record: Record | Match[Any] | str | PathLike[str], *, game: Game[Any] | None = None
) -> Luck:
    """Compare each side's losses in a game with the losses that the odds gave on average.

    A roll's luck is how far it changed the losses to be expected by the end of its combat. Fair
    dice therefore average no luck, whatever the players choose.

    Args:
        record: A record, its file, or a match.
        game: The game, which is needed only for a record that was played under house rules.

    Raises:
        RecordError: The record is one seat's, and lacks secrets that the odds depend on.
    """
    if isinstance(record, Match):
        game = record.state.game
        record = record.record()
    record = record if isinstance(record, Record) else Record.open(record)
    whole = as_whole(record, game)
    if whole is None:
        raise RecordError(f"luck is weighed with secrets that {record.seat}'s record lacks")
    match = Match.open(whole, game, auto_roll=False)
    fights: list[Fight] = []
    replayed = 0
    for start, moments in match._stretches():
        actions = list(start.settled().forced)
        for moment in moments:
            actions += [moment.action, *moment.state.forced]
        fights += (_fight_with_luck(*combat) for combat in _combats(start, actions))
        replayed += len(moments)
    totals = {
        side: Losses(
            sum((fight.losses[side].expected for fight in fights), Fraction(0)),
            sum(fight.losses[side].actual for fight in fights),
        )
        for side in match.state.game.sides
    }
    return Luck(totals, tuple(fights), len(record.plays) - replayed)


def _combats(
    state: AnyState, actions: list[Action]
) -> Iterator[tuple[list[AnyState], list[Action]]]:
    """Yield each finished combat's states, and the actions between them."""
    states: list[AnyState] = []
    played: list[Action] = []
    for action in actions:
        while end_of_phase(state):
            state = next_halt(state)
        states.append(state)
        played.append(action)
        state = state.apply(action, until=halted)
        if between_combats(state):
            rolled = played[0].verb in FIGHTING and any(each.chances() for each in states)
            if rolled or any(map(shows_odds, [*states[1:], state])):
                yield [*states, state], played
            states, played = [], []


def _target(actions: list[Action]) -> str:
    """Return the attacked hex or, if the defender provoked the combat, the first one named."""
    named = [action for action in actions if getattr(action.verb, "takes", "") == "place"]
    return next((a.target for a in sorted(named, key=lambda a: a.verb not in FIGHTING)), "")


def _fight_with_luck(states: list[AnyState], actions: list[Action]) -> Fight:
    first, last = states[0], states[-1]
    measures = {side: steps_lost(first, side) for side in first.game.sides}
    rolls = [n for n, state in enumerate(states[:-1]) if state.chances()]
    prospects = {
        n: outcomes(states[n], until=between_combats, limit=_LIMIT, samples=_SAMPLES)
        for n in {*rolls, *(n + 1 for n in rolls)}
    }
    losses = {}
    for side, lost in measures.items():
        swing = sum(prospects[n + 1].mean(lost) - prospects[n].mean(lost) for n in rolls)
        losses[side] = Losses(Fraction(lost(last) - swing), lost(last))
    return Fight(
        turn=first.turn,
        phase=first.phase,
        hex=_target(actions),
        rolls=tuple(actions[n].target for n in rolls),
        losses=losses,
        exact=not any(prospect.samples for prospect in prospects.values()),
    )
