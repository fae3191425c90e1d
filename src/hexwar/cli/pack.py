"""`hexwar pack export` and `hexwar pack check`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from attrs import evolve

from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, load_game
from hexwar.cli.output import counted, say, say_json
from hexwar.engine import Game
from hexwar.engine.audit import audit
from hexwar.engine.files import write_atomically
from hexwar.engine.registry import source
from hexwar.errors import UsageError
from hexwar.packs.export import exported
from hexwar.packs.findings import Findings
from hexwar.packs.folder import SCENARIOS, WORKBOOK
from hexwar.provenance import Provenance

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Type in your own charts, map and counters."
)

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="Your pack: a folder, or FILE.xlsx.")]
OwnFolder = Annotated[
    Path | None,
    typer.Argument(metavar="[DIR]", help="Your pack; without it, the game's own files."),
]


@app.command()
def export(
    name: GameName,
    folder: Folder,
    force: Annotated[bool, typer.Option("--force", help="Overwrite files that exist.")] = False,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Write a game's charts, counters, map and scenarios as files to edit."""
    game = load_game(name, pack, options)
    texts: Mapping[str, str | bytes]
    if folder.suffix.casefold() == WORKBOOK:
        texts = _as_a_workbook(game, folder.name)
        _write(texts, folder.parent, force)
    else:
        _write(texts := exported(game.pack), folder, force)
    guessed = [f for f in game.provenance if Provenance.RECONSTRUCTED in game.pack.sources(f)]
    if as_json:
        answer = {"game": game.name, "folder": str(folder), "files": list(texts)}
        say_json(answer | {"reconstructed": guessed})
        return
    say(
        f"Wrote {counted(len(texts), 'file')} to {folder}.",
        f"These hold reconstructed figures: {', '.join(guessed)}." if guessed else "",
        f"Edit some, delete those that you do not need, and run: hexwar pack check {name} {folder}",
    )


def _as_a_workbook(game: Game[Any], name: str) -> dict[str, str | bytes]:
    """Return the workbook, and beside it any scenario that is the user's."""
    from hexwar.packs.workbook import workbook_bytes

    # Only a thorough reading notes the provenance of each cell.
    read = type(game)(evolve(game.pack, findings=Findings(thorough=True)))
    own = {file: text for file, text in game.pack.overrides.items() if file.startswith(SCENARIOS)}
    return {name: workbook_bytes(read.pack), **own}


def _write(texts: Mapping[str, str | bytes], folder: Path, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"cannot write to {folder}: it is not a folder")
    there = {
        path.relative_to(folder).as_posix().casefold(): path
        for path in (*folder.glob("*"), *folder.glob("*/*"))
    }
    if not force and (taken := [file for file in texts if file.casefold() in there]):
        raise UsageError(
            f"{folder} already holds {', '.join(taken)}; nothing was written. "
            "Choose another name, or overwrite them with --force"
        )
    for file, text in texts.items():
        path = there.get(file.casefold(), folder / file)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text, UsageError)


@app.command()
def check(
    name: GameName, folder: OwnFolder = None, options: Options = None, as_json: AsJson = False
) -> None:
    """List a pack's faults, try each scenario, and say what is reconstructed. A fault exits 2."""
    game_type, own = source(name)
    if options:
        load_game(name, None, options)
    faults, warnings, sources = audit(game_type, folder, own, trials=True)
    guessed = [file for file, tally in sources.items() if tally[Provenance.RECONSTRUCTED]]
    if as_json:
        answer = {
            "game": name,
            "faults": [fault._asdict() for fault in faults],
            "warnings": [warning._asdict() for warning in warnings],
            "reconstructed": guessed,
            "provenance": sources,
        }
        say_json(answer)
    else:
        say(*map(str, faults), *(f"Warning: {warning}" for warning in warnings))
        for heading, origin in _SUMMARIES:
            shares = [_share(file, t, origin) for file, t in sources.items() if t[origin]]
            say(f"{heading}: {', '.join(shares)}." if shares else "")
    if faults:
        raise UsageError(f"{folder or name} has {counted(len(faults), 'fault')}")
    if not as_json:
        say(f"No faults. Play it with --pack {folder}" if folder else "No faults.")


_SUMMARIES = (("Yours", Provenance.USER), ("Still reconstructed", Provenance.RECONSTRUCTED))


def _share(file: str, tally: Counter[Provenance], source: Provenance) -> str:
    whole = tally[source] == tally.total()
    return file if whole else f"{file} ({tally[source]:,} of {tally.total():,})"
