"""The base game of the series."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from hexwar.engine import CheckStacks, Game, Phase, PhaseKind, Result
from hexwar.pieces import Unit
from hexwar.procedures import SelectMover, player_turns
from hexwar.rules import RuleList
from hexwar.series.declared.declaration import DeclareAttacks, ResolveAttacks
from hexwar.series.declared.reaction import OfferEvasion
from hexwar.series.declared.state import S, SeriesUnit


class DeclaredGame(Game[S]):
    """A game of two sides in which attacks are declared, the enemy reacts, and combat follows.

    Its `state_type` extends `SeriesState`. Unless it has a `sequence` of its own, each side in turn
    plays `moving`, `declaring`, the enemy's `evading` and `resolving`. After the scenario's last
    turn, the higher score wins.
    """

    unit_type: ClassVar[type[Unit]] = SeriesUnit

    moving: ClassVar[SelectMover[Any]] = SelectMover()
    declaring: ClassVar[DeclareAttacks[Any]]
    evading: ClassVar[Callable[[str], OfferEvasion[Any]] | None] = None
    """The class of the defender's step, if the game has one."""
    resolving: ClassVar[ResolveAttacks[Any]]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if hasattr(cls, "sides") and not hasattr(cls, "sequence"):
            first, second = cls.sides
            phases = (*player_turns(first, second, *_OPERATIONS), _VICTORY)
            cls.sequence = RuleList(*phases, kind="phase")

    def glossary(self) -> Mapping[str, Mapping[str, str]]:
        fates = {"R": "retreats", "E": "is eliminated"}
        for count, steps in enumerate(("a step", "two steps", "three steps", "four steps"), 1):
            fates |= {f"{count}": f"loses {steps}", f"{count}R": f"loses {steps} and retreats"}
        results = {"NE": "no effect", "E": "the attacker is eliminated"} | {
            f"{side[0].upper()}{code}": f"the {side} {fate}"
            for side in ("attacker", "defender")
            for code, fate in fates.items()
        }
        markers = {"strongpoint": "it helps the defenders", "attack": "an attack is declared here"}
        return {"map": markers, "results": results}


def _move(state: S) -> S:
    return state.push(state.game.moving, CheckStacks(state.game.moving.rule))


def _declare(state: S) -> S:
    return state.push(state.game.declaring)


def _react(state: S) -> S:
    evading = state.game.evading
    return state.push(evading(state.side)) if evading and state.attacks else state


def _fight(state: S) -> S:
    resolving: ResolveAttacks[S] = state.game.resolving
    return resolving.if_needed(state)


def _end_turn(state: S) -> S:
    if state.turn < state.rules.last_turn:
        return state
    first, second = state.game.sides
    lead = state.score().get(first, 0) - state.score().get(second, 0)
    return state.finish("", Result(first if lead > 0 else second) if lead else Result(None, "draw"))


_OPERATIONS: tuple[Phase[Any], ...] = (
    Phase("movement", "", _move, checks_stacking=True, kind=PhaseKind.MOVEMENT),
    Phase("declaration", "", _declare, kind=PhaseKind.DECLARATION),
    Phase("reaction", "", _react, kind=PhaseKind.REACTION),
    Phase("combat", "", _fight, kind=PhaseKind.COMBAT),
)
_VICTORY: Phase[Any] = Phase("victory", "", _end_turn, kind=PhaseKind.VICTORY)
