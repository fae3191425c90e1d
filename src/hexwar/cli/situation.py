"""The state that a question is about, from a position file or a record."""

from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import Mistake, chosen_options
from hexwar.cli.outcome import _sources
from hexwar.cli.output import say, say_json
from hexwar.engine import BeginPhase, Match, Position, Record, State, load
from hexwar.provenance import Provenance

Source = Annotated[Path, typer.Argument(metavar="FILE", help="A position (.toml) or a record.")]
Turn = Annotated[
    int | None, typer.Option(metavar="N", help="Go back to this turn of a record; else its end.")
]
PhaseName = Annotated[
    str | None, typer.Option("--phase", metavar="NAME", help="Ask as this phase begins.")
]


def situation(
    file: Path, turn: int | None, phase: str | None, pack: Path | None, options: list[str] | None
) -> State[Any, Any]:
    """The state in a file. Nothing in it has moved on: a position is about to begin its phase."""
    if file.suffix.casefold() != ".toml":
        if pack or options:
            raise Mistake("a record carries its own pack and options")
        return _recorded(Record.open(file), turn, phase)
    if turn is not None:
        raise Mistake("--turn needs a record")
    position = Position.open(file)
    if not position.game:
        raise Mistake(f'{file} names no game: give it a line such as game = "NAME"')
    game = load(position.game, pack)
    chosen = position.options | chosen_options(game, options)
    state: State[Any, Any] = evolve(
        position, options=chosen, phase=phase or position.phase
    ).unsettled(game)
    return state


def _recorded(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    state: State[Any, Any]
    if turn is not None and phase is None:
        state = record.from_turn(turn).positions[0].unsettled(record.load_game())
        return state
    match = Match.open(record, auto_roll=False)
    if phase is None:
        state = match.state
        return state
    game = match.state.game
    wanted = (match.state.turn if turn is None else turn, game.sequence[phase].name)

    def begins(state: State[Any, Any]) -> bool:
        return state.turn == wanted[0] and state.stack[:1] == (BeginPhase(wanted[1]),)

    state = record.positions[0].unsettled(game).settled(begins)
    for moment in match.history:
        if not begins(state):
            state = state.apply(moment.action, until=begins)
    if not begins(state):
        raise Mistake(f"the record does not reach the {wanted[1]} phase of turn {wanted[0]}")
    return state.replace(phase=wanted[1], side=game.sequence[phase].side)


def answer_in_json(state: State[Any, Any], **answer: object) -> None:
    """Print an answer, with what it is about and what it rests on."""
    about = {"game": state.game.name, "turn": state.turn, "phase": state.phase}
    provenance = Provenance.weakest(source for _, source in _sources(state))
    say_json({**about, **answer, "provenance": provenance, "caveat": state.game.caveat})


def say_sources(state: State[Any, Any]) -> None:
    """Say so if an answer rests on reconstructed figures."""
    guessed = any(source is Provenance.RECONSTRUCTED for _, source in _sources(state))
    say("This rests on reconstructed figures." if guessed else "", state.game.caveat)
