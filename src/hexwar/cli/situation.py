"""The state that a question is about, from a position file or a record."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import Options, PackFolder, chosen_options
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
    """The state in a file. Nothing in it has moved on: a position is about to begin its phase."""
    if not is_position(file):
        if pack or options:
            raise UsageError("a record carries its own pack and options")
        return _recorded(Record.open(file), turn, phase)
    if turn is not None:
        raise UsageError("--turn needs a record")
    position = Position.open(file)
    if not position.game:
        raise UsageError(f'{file} names no game: give it a line such as game = "NAME"')
    game = load(_game_of(position, file), pack)
    return position_state(
        evolve(position, phase=_phase(game, phase)) if phase else position, game, options
    )


def _game_of(position: Position, file: Path) -> str | Path:
    """The game that a position names: one that is installed, or a folder beside or around it."""
    folders = (file.parent / position.game, *file.absolute().parents)
    near = (folder for folder in folders if (folder / GAME).is_file())
    return position.game if position.game in games() else next(near, position.game)


def question(ask: Callable[..., None]) -> Callable[..., None]:
    """Make a command of a function of a state: it takes a `situation`'s arguments in its place."""
    shared = signature(situation).parameters

    @wraps(ask)
    def command(**given: Any) -> None:
        state = situation(**{name: given.pop(name) for name in shared})
        ask(state, **given)

    file, *options = shared.values()
    _, *own = signature(ask).parameters.values()
    command.__signature__ = Signature([file, *own, *options])  # type: ignore[attr-defined]
    return command


def is_position(file: str | Path) -> bool:
    """Whether a file's name is a position's, and not a record's."""
    return Path(file).suffix.casefold() == ".toml"


def position_state(
    position: Position, game: Game[Any], options: list[str] | None
) -> State[Any, Any]:
    """A position's state as its file gives it, with the options of the command line."""
    chosen = position.options | chosen_options(game, options)
    return _unsettled(evolve(position, options=chosen), game)


def _phase(game: Game[Any], name: str) -> str:
    return cells.one_of("phase", game.sequence.names, name.replace("_", " "))


def _unsettled(position: Position, game: Game[Any]) -> State[Any, Any]:
    state: State[Any, Any] = position.unsettled(game)
    return state


def _recorded(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    whole = as_whole(record)
    if whole is None:
        return _remembered(record, turn, phase)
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


def _remembered(record: Record, turn: int | None, phase: str | None) -> State[Any, Any]:
    """A state in a seat's record, about to begin its phase, with a guess at what is secret."""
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
