"""`hexwar luck`."""

from attrs import asdict

from hexwar import analysis
from hexwar.analysis.luck import Losses
from hexwar.cli.arguments import AsJson, RecordFile
from hexwar.cli.basis import Basis
from hexwar.cli.output import counted, say, say_json, say_table
from hexwar.engine import Record


def luck(file: RecordFile, as_json: AsJson = False) -> None:
    """Compare each side's losses in combat with the losses that the odds gave on average."""
    record = Record.open(file)
    found = analysis.luck(record)
    totals, fights = found.losses, found.fights
    basis = Basis(record.positions[-1].unsettled(record.load_game()))
    exact = all(fight.exact for fight in fights)
    if as_json:
        each = [asdict(fight, recurse=False) | {"losses": _plain(fight.losses)} for fight in fights]
        answer = {"game": record.game, "losses": _plain(totals), "exact": exact, "fights": each}
        say_json(answer | {"left_out": found.left_out} | basis.plain())
        return
    say(f"Steps lost in {counted(len(fights), 'combat')}:")
    rows = (
        (side, f"{float(lost.expected):.2f}", str(lost.actual), f"{float(lost.spared):+.2f}")
        for side, lost in totals.items()
    )
    say_table(("side", "expected", "actual", "spared"), rows)
    say("" if exact else "Some combats were too large to enumerate, and were sampled.")
    if found.left_out:
        say(f"Left out: {counted(found.left_out, 'action')} that today's rules do not replay.")
    say(basis.note)


def _plain(losses: dict[str, Losses]) -> dict[str, object]:
    return {
        side: {"expected": str(lost.expected), "actual": lost.actual, "spared": str(lost.spared)}
        for side, lost in losses.items()
    }
