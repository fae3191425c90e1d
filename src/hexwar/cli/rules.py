"""`hexwar rules`."""

from attrs import asdict

from hexwar.cli.arguments import AsJson, GameName, Options, PackFolder, load_game
from hexwar.cli.output import counted, say, say_json, say_table

_STATUSES = ("enforced", "descriptive", "open")


def rules(
    name: GameName, pack: PackFolder = None, options: Options = None, as_json: AsJson = False
) -> None:
    """List a game's rules, and which of them play enforces."""
    game = load_game(name, pack, options)
    ledger = game.ledger
    counts = {status: sum(entry.status == status for entry in ledger) for status in _STATUSES}
    if as_json:
        say_json({"game": game.name, "counts": counts, "rules": list(map(asdict, ledger))})
        return
    say_table(("rule", "status", "title"), ((e.rule, e.status, e.title) for e in ledger))
    tally = ", ".join(f"{number} {status}" for status, number in counts.items())
    say(f"{game.title} has {counted(len(ledger), 'rule')}: {tally}.")
