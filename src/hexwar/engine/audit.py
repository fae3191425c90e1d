"""Finding everything that is wrong with a user's pack, in one go."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from typing import Any, NamedTuple

from attrs import evolve

from hexwar.engine.game import Game
from hexwar.engine.position import examined
from hexwar.engine.scenario import scenario_file
from hexwar.errors import Fault, HexwarError, PackError, UnknownName
from hexwar.packs import Pack
from hexwar.packs.findings import Findings
from hexwar.provenance import Provenance


class Audit(NamedTuple):
    """A pack's faults, its warnings, and how many cells or rows of each file have each source."""

    faults: list[Fault]
    warnings: list[Fault]
    sources: dict[str, Counter[Provenance]]


def audit(game_type: type[Game[Any]], folder: str | PathLike[str]) -> Audit:
    """Read a folder as a game's pack and set up every scenario, going on past each fault."""
    findings = Findings(thorough=True)
    bundled = game_type.bundled_pack()
    sources = {}
    try:
        pack = evolve(bundled, findings=findings).overridden_by(folder)
        game = _built(game_type, pack)
    except PackError as error:
        findings.refuse(*error.faults)
    else:
        for name in game.scenarios:
            findings.refuse(*_set_up_faults(game, name))
        findings.warn(*_changes_to_printed_tables(game.pack, bundled))
        findings.warn(*(Fault(name, _STALE) for name in pack.stale))
        sources = {name: _tally(game.pack, name) for name in game.provenance}
    findings.warn(*(column for unread in findings.unread.values() for column in unread))
    return Audit(_in_order(findings.faults), _in_order(findings.warnings), sources)


_STALE = (
    "the game's own file has been corrected since this was exported, and the old figures count "
    "as yours: compare it with a fresh export"
)


def _built(game_type: type[Game[Any]], pack: Pack) -> Game[Any]:
    """The game, without those of the user's files that stop it from being built at all."""
    while True:
        pack.findings.sources.clear()
        try:
            game = game_type(pack)
            game.build_board(game.layout)
            return game
        except PackError as error:
            pack.findings.refuse(*error.faults)
            blamed = [fault.file for fault in error.faults if fault.file in pack.overrides]
            if not blamed:
                raise
            pack = evolve(pack, overrides=pack.overrides.without(*blamed))
        except (LookupError, ValueError, ArithmeticError) as error:
            # A plugin has tripped over figures that none of its checks foresaw.
            cause = str(error) if isinstance(error, HexwarError) else repr(error)
            files = ", ".join(pack.overrides) or "the pack"
            raise PackError(Fault(files, f"the game cannot be built: {cause}")) from error


def _set_up_faults(game: Game[Any], name: str) -> Iterator[Fault]:
    try:
        _, mistakes = examined(game.scenario(name).position, game)
        if not mistakes:
            game.start(name)
    except HexwarError as error:
        mistakes = [error]
    except (LookupError, ValueError, ArithmeticError) as error:
        mistakes = [HexwarError(f"the scenario cannot begin: {error!r}")]
    file = scenario_file(name)
    for mistake in mistakes:
        subject = mistake.name if isinstance(mistake, UnknownName) else str(mistake).split()[0]
        yield Fault(file, str(mistake), _line_with(game.pack.text(file), subject))


def _line_with(text: str, word: str) -> int | None:
    """The first line of a TOML file that has a word as a key or as a value."""
    word = re.escape(word.removesuffix(":").removesuffix("'s"))
    found = re.search(rf"""(?<![\w-]){word}["']? *=|= *["']?{word}["']? *(?:[,}}#\n]|$)""", text)
    return found and text.count("\n", 0, found.start()) + 1


def _changes_to_printed_tables(pack: Pack, bundled: Pack) -> Iterator[Fault]:
    for name in pack.overrides:
        if name.endswith(".toml") and bundled.provenance(name) is Provenance.PRINTED:
            with suppress(PackError):
                theirs = dict(_leaves(pack.toml(name)))
                for path, printed in _leaves(bundled.toml(name)):
                    if theirs.get(path) != printed:
                        problem = f"{'.'.join(path)} contradicts the printed {printed}"
                        yield Fault(name, problem, _line_with(pack.text(name), path[-1]))


def _leaves(table: Mapping[str, Any], *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        yield from (
            _leaves(value, *path, key) if isinstance(value, dict) else [((*path, key), value)]
        )


def _tally(pack: Pack, name: str) -> Counter[Provenance]:
    parts = pack.findings.sources.get(name, {}).values()
    return Counter(parts or [Provenance.weakest(pack.sources(name))])


def _in_order(faults: list[Fault]) -> list[Fault]:
    """Each once, file by file and row by row; what is about a whole file comes last."""
    return sorted(
        set(faults), key=lambda f: (f.file, f.row is None, f.row, f.column or "", f.problem)
    )
