"""`hexwar odds`."""

from typing import Annotated

import typer

from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, load_game
from hexwar.cli.output import say, say_json, say_table
from hexwar.errors import UsageError
from hexwar.packs import cells
from hexwar.provenance import Provenance

_NOTES = {
    Provenance.RECONSTRUCTED: "This rests on reconstructed figures, not the printed table.",
    Provenance.USER: "This rests on figures from your pack.",
}


def odds(
    name: GameName,
    attack: Annotated[int, typer.Argument(metavar="ATTACK", help="The final attack strength.")],
    defense: Annotated[int, typer.Argument(metavar="DEFENSE", help="The final defense strength.")],
    shift: Annotated[
        int, typer.Option(metavar="N", help="Columns toward the attacker; negative for away.")
    ] = 0,
    drm: Annotated[int, typer.Option(metavar="N", help="What is added to the roll.")] = 0,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="A combat table; by default the first.")
    ] = None,
    pack: PackFolder = None,
    options: Options = None,
    as_json: AsJson = False,
) -> None:
    """Give the exact chance of each result of an attack."""
    game = load_game(name, pack, options)
    if not game.tables:
        raise UsageError(f"{game.name} has no combat table")
    used = game.tables[0 if table is None else cells.one_of("table", game.tables.names, table)]
    quote = used.quote(attack, defense, shift, drm)
    if as_json:
        answer = {
            "game": game.name,
            "table": used.name,
            "ratio": quote.ratio,
            "outcomes": {code: str(chance) for code, chance in quote.outcomes.items()},
            "provenance": quote.provenance,
            "trace": [term._asdict() for term in quote.trace],
            "caveat": game.caveat,
        }
        say_json(answer)
        return
    say(f"{game.title}, {used.name}: {quote.ratio}", *(f"  {term}" for term in quote.trace))
    rows = [(code, str(p), f"{float(p):6.1%}") for code, p in quote.outcomes.items()]
    say_table(("result", "chance", ""), rows)
    note = _NOTES.get(quote.provenance, "")
    say(note if quote.provenance is Provenance.USER else game.caveat or note)
