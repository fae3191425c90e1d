"""The state that a question is about, from a position file or a record."""

from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import Options, PackFolder, chosen_options, shared_arguments
from hexwar.cli.basis import Basis
from hexwar.cli.output import say_json
from hexwar.engine import BeginPhase, Game, Match, Position, Record, State, games, load
from hexwar.engine.knowledge import as_whole, guessed, known_states
from hexwar.errors import UsageError
from hexwar.packs import cells
from hexwar.packs.pack import GAME

Source = Annotated[Path, typer.Argument(metavar="FILE", help="A position (.toml) or a record.")]
Turn = Annotated[
    int | None, typer.Option(metavar="N", help="Go back to this turn of a record; else its end.")
]
PhaseName = Annotated[
    str | None,
    typer.Option("--phase", metavar="NAME", help="Ask as this phase begins, or last began."),
]


def situation(
    file: Source,
    *,
    turn: Turn = None,
    phase: PhaseName = None,
    pack: PackFolder = None,
    options: Options = None,
) -> State[Any, Any]:
    """Return the state in a position file or a record. A position's phase has not yet begun."""
    if not is_position(file):
        if pack or options:
            raise UsageError("a record carries its own pack and options")
        return _state_in_record(Record.open(file), turn, phase)
    if turn is not None:
        raise UsageError("--turn needs a record")
    position, game = open_position(file, pack, options)
    return _unsettled(evolve(position, phase=_phase(game, phase)) if phase else position, game)


question = shared_arguments("state", situation)
"""Gives a command its `state` from a file, with `--turn`, `--phase`, `--pack` and `--option`."""


def open_position(
    file: Path, pack: Path | None, options: list[str] | None
) -> tuple[Position, Game[Any]]:
    """Return a file's position, with the command line's options added, and its game."""
    position = Position.open(file)
    if not position.game:
        raise UsageError(f'{file} names no game: give it a line such as game = "NAME"')
    game = load(_game_of(position, file), pack)
    return _with_options(position, game, options), game


def _game_of(position: Position, file: Path) -> str | Path:
    """Return the game that a position names: an installed one, or a folder beside or above it."""
    folders = (file.parent / position.game, *file.absolute().parents)
    near = (folder for folder in folders if (folder / GAME).is_file())
    return position.game if position.game in games() else next(near, position.game)


def is_file(source: str) -> bool:
    """Return whether an argument names a position or a record, and not a game."""
    path = Path(source)
    return source not in games() and not path.is_dir() and (path.is_file() or bool(path.suffix))


def is_position(file: str | Path) -> bool:
    """Return whether a file's name is a position's, and not a record's."""
    return Path(file).suffix.casefold() == ".toml"


def position_state(
    position: Position, game: Game[Any], options: list[str] | None
) -> State[Any, Any]:
    """Return a position's state as its file gives it, with the options of the command line."""
    return _unsettled(_with_options(position, game, options), game)


def _with_options(position: Position, game: Game[Any], options: list[str] | None) -> Position:
    return evolve(position, options=position.options | chosen_options(game, options))


def _phase(game: Game[Any], name: str) -> str:
    return cells.one_of("phase", game.sequence.names, name.replace("_", " "))


def _unsettled(position: Position, game: Game[Any]) -> State[Any, Any]:
    state: State[Any, Any] = position.unsettled(game)
    return state


def _state_in_record(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    whole = as_whole(record)
    if whole is None:
        return _state_in_seat_record(record, turn, phase)
    record = whole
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

    for start, moments in match._stretches():
        state = start.settled(note)
        for moment in moments:
            state = state.apply(moment.action, until=note)
    if not found:
        when = "" if turn is None else f" of turn {turn}"
        raise UsageError(f"the record does not reach the {wanted.name} phase{when}")
    return found[-1]


def _state_in_seat_record(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    """Return a state from a seat's record, with a guess at what is secret."""
    assert record.seat
    states = list(known_states(record if phase or turn is None else record.from_turn(turn)))
    if phase is not None:
        wanted = _phase(states[0].game, phase)
        runs = groupby(states, lambda state: (state.turn, state.phase))
        states = [next(run) for (n, name), run in runs if name == wanted and turn in (None, n)]
        if not states:
            raise UsageError(f"{record.seat} saw no decision in that {wanted} phase")
    return guessed(states[-1], record.seat)


def answer_in_json(state: State[Any, Any], **answer: object) -> None:
    """Print an answer, with what it is about and what it rests on."""
    about = {"game": state.game.name, "turn": state.turn, "phase": state.phase}
    say_json(about | answer | Basis(state).plain())
