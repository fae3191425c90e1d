"""The state that a question is about, from a position file or a record."""

from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import Mistake, chosen_options
from hexwar.cli.outcome import sources_of
from hexwar.cli.output import say, say_json
from hexwar.engine import BeginPhase, Game, Match, Position, Record, State, load
from hexwar.packs import cells
from hexwar.provenance import Provenance

Source = Annotated[Path, typer.Argument(metavar="FILE", help="A position (.toml) or a record.")]
Turn = Annotated[
    int | None, typer.Option(metavar="N", help="Go back to this turn of a record; else its end.")
]
PhaseName = Annotated[
    str | None,
    typer.Option("--phase", metavar="NAME", help="Ask as this phase begins, or last began."),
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
    phase = _phase(game, phase) if phase else position.phase
    return _unsettled(evolve(position, options=chosen, phase=phase), game)


def _phase(game: Game[Any], name: str) -> str:
    return cells.one_of("phase", game.sequence.names, name.replace("_", " "))


def _unsettled(position: Position, game: Game[Any]) -> State[Any, Any]:
    state: State[Any, Any] = position.unsettled(game)
    return state


def _recorded(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    if turn is not None and phase is None:
        return _unsettled(record.from_turn(turn).positions[0], record.load_game())
    match: Match[State[Any, Any]] = Match.open(record, auto_roll=False)
    if phase is None:
        return match.state
    game = match.state.game
    wanted, found = game.sequence[_phase(game, phase)], []

    def note(state: State[Any, Any]) -> bool:
        if state.stack[:1] == (BeginPhase(wanted.name),) and turn in (None, state.turn):
            found.append(state.replace(phase=wanted.name, side=wanted.side))
        return False

    state = _unsettled(record.positions[0], game).settled(note)
    for moment in match.history:
        state = state.apply(moment.action, until=note)
    if not found:
        when = "" if turn is None else f" of turn {turn}"
        raise Mistake(f"the record does not reach the {wanted.name} phase{when}")
    return found[-1]


def answer_in_json(state: State[Any, Any], **answer: object) -> None:
    """Print an answer, with what it is about and what it rests on."""
    say_json({"turn": state.turn, "phase": state.phase, **answer, **basis(state)})


def basis(state: State[Any, Any]) -> dict[str, object]:
    """The game that an answer is about, and what it rests on."""
    provenance = Provenance.weakest(source for _, source in sources_of(state))
    return {"game": state.game.name, "provenance": provenance, "caveat": state.game.caveat}


def say_sources(state: State[Any, Any]) -> None:
    """Say so if an answer rests on reconstructed figures."""
    guessed = any(source is Provenance.RECONSTRUCTED for _, source in sources_of(state))
    say("This rests on reconstructed figures." if guessed else "", state.game.caveat)
