"""Finding everything that is wrong with a user's pack, in one go."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from os import PathLike
from typing import Any, NamedTuple

from attrs import evolve

from hexwar.engine.game import Game, instance
from hexwar.engine.scenario import scenario_file
from hexwar.engine.soundness import late_turns, scenario_faults
from hexwar.engine.trial import trial
from hexwar.errors import Fault, HexwarError, PackError, PluginError
from hexwar.packs import Pack
from hexwar.packs.findings import Findings
from hexwar.packs.needs import BECAUSE
from hexwar.packs.pack import MANIFEST
from hexwar.packs.text import row_with
from hexwar.pieces import DUE
from hexwar.provenance import Provenance


class Audit(NamedTuple):
    """A pack's faults, its warnings, and how many cells or rows of each file have each source."""

    faults: list[Fault]
    warnings: list[Fault]
    sources: dict[str, Counter[Provenance]]


def audit(
    game_type: type[Game[Any]],
    folder: str | PathLike[str] | None,
    own: Pack | None = None,
    *,
    trials: bool = False,
) -> Audit:
    """Read a folder over a game's `own` pack and set up every scenario, going on past each fault.

    With `trials`, a quick game of each follows. With no folder, the own files are checked.
    """
    findings = Findings(thorough=True)
    own = own or game_type.bundled_pack()
    pack, sources = evolve(own, findings=findings), {}
    try:
        pack = pack if folder is None else pack.overridden_by(folder)
    except PackError as error:
        return Audit(_in_order([*findings.faults, *error.faults]), _in_order(findings.warnings), {})
    if game := _checked_game(game_type, pack, trials):
        findings.warn(*_changes_to_printed_tables(game.pack, own))
        findings.warn(*(Fault(name, _STALE) for name in pack.stale))
        if pack.overrides and not findings.faults:
            findings.warn(*_removals(game, own), *_late_turns(game))
        sources = {name: _tally(game.pack, name) for name in game.provenance}
    findings.warn(*(column for unread in findings.unread.values() for column in unread))
    return Audit(_causes_first(game_type, pack, trials), _in_order(findings.warnings), sources)


def _checked_game(game_type: type[Game[Any]], pack: Pack, trials: bool) -> Game[Any] | None:
    """Build the game and set up its scenarios. Whatever is wrong goes to the pack's findings."""
    findings = pack.findings
    try:
        game = _built(game_type, pack)
    except PackError as error:
        findings.refuse(*error.faults)
        return None
    for name in game.scenarios:
        try:
            findings.refuse(*scenario_faults(game, game.scenario(name)))
        except (LookupError, ValueError, ArithmeticError) as error:
            if not findings.faults:
                findings.refuse(Fault(scenario_file(name), f"cannot be set up: {error!r}"))
    for name in game.scenarios if trials and not findings.faults else ():
        try:
            trial(game, name)
        except PluginError as error:
            findings.refuse(Fault(scenario_file(name), str(error)))
    return game


def _without(pack: Pack, file: str) -> Pack:
    return evolve(pack, overrides=pack.overrides.without(file), findings=Findings(thorough=True))


def _causes_first(game_type: type[Game[Any]], pack: Pack, trials: bool) -> list[Fault]:
    """Return the faults, causes first. One in a bundled file is blamed on the user's file."""

    @cache
    def faults_without(file: str) -> list[Fault]:
        if len(pack.overrides) > 1:
            _checked_game(game_type, rest := _without(pack, file), trials)
            return rest.findings.faults
        return []

    faults = _in_order(pack.findings.faults)
    firsts = {(f.file, f.problem.partition(BECAUSE)[0]): f for f in reversed(faults)}.values()
    faults = [fault for fault in faults if BECAUSE not in fault.problem or fault in firsts]
    untouched = pack.files.without(MANIFEST, *pack.overrides)
    causes = [fault for fault in faults if fault.file not in untouched]
    effects, struck = [], {fault.file: fault.file for fault in causes}
    read = list(dict.fromkeys(fault.file for fault in pack.findings.faults))
    for fault in sorted(
        (f for f in faults if f.file in untouched), key=lambda f: read.index(f.file)
    ):
        file = next((name for name in pack.overrides if fault not in faults_without(name)), None)
        # Faults beyond the first file that a cause strikes are likely to follow from those there.
        if not file or struck.setdefault(file, fault.file) == fault.file:
            effects.append(fault)
        if file and not pack.numbering and all(cause.file != file for cause in causes):
            causes.append(Fault(file, f"does not fit {fault}"))
    return _in_order(causes) + effects


def _removals(game: Game[Any], own: Pack) -> Iterator[Fault]:
    """Warnings of what the game's own files give and the user's do not, which may be a slip."""
    ours = _contents(instance(type(game), own))
    if not (lost := [thing for thing in ours if thing not in _contents(game)]):
        return
    for file in game.pack.overrides:
        back = ours
        if len(game.pack.overrides) > 1:
            other = _checked_game(type(game), rest := _without(game.pack, file), trials=False)
            back = _contents(other) if other and not rest.findings.faults else {}
        if told := [thing for thing in lost if thing in back]:
            more = f" and {len(told) - _MOST_TOLD} more" if len(told) > _MOST_TOLD else ""
            yield Fault(file, f"takes away {', '.join(told[:_MOST_TOLD])}{more}")


@lru_cache(maxsize=8)
def _contents(game: Game[Any]) -> dict[str, None]:
    """Return the words for each tag in use, and for each scenario's objectives and units.

    A unit that would arrive after a scenario's last turn is none of its units.
    """
    found = [f"every hex with the tag {tag}" for tag in game.key.tags if game.board.hexes(tag)]
    for name in game.scenarios:
        state = game.scenario(name).position.unsettled(game)
        goals = (hex for side in game.sides for hex in state.objectives(side))
        found += [f"the objective {hex} from {name}" for hex in goals]
        waiting = state.units.at(DUE) if DUE in state.board.boxes else ()
        late = {u.id for u in waiting if game.arrival_turn(state, u) > state.rules.last_turn}
        found += [f"the unit {id} from {name}" for id in state.units.ids if id not in late]
    return dict.fromkeys(found)


def _late_turns(game: Game[Any]) -> Iterator[Fault]:
    """Warnings of what a user's scenario puts off until the game is over."""
    for scenario in map(game.scenario, game.scenarios):
        if text := game.pack.overrides.get(file := scenario_file(scenario.name)):
            for key, turn in late_turns(scenario).items():
                problem = f"{key}: turn {turn} comes after the last turn, {scenario.last_turn}"
                if row := row_with(file, text, key):  # Not a key that it only inherits.
                    yield Fault(file, problem, row)


_MOST_TOLD = 5
_STALE = (
    "the game's own file has been corrected since this was exported, and the old figures count "
    "as yours: compare it with a fresh export"
)


def _built(game_type: type[Game[Any]], pack: Pack) -> Game[Any]:
    """Return the game, without those of the user's files that stop it from being built at all."""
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
            if pack.findings.faults:
                raise PackError from error
            # A plugin has tripped over figures that none of its checks foresaw.
            cause = str(error) if isinstance(error, HexwarError) else repr(error)
            files = ", ".join(pack.overrides) or "the pack"
            raise PackError(Fault(files, f"the game cannot be built: {cause}")) from error


def _changes_to_printed_tables(pack: Pack, bundled: Pack) -> Iterator[Fault]:
    for name in pack.overrides:
        if name.endswith(".toml") and bundled.provenance(name) is Provenance.PRINTED:
            with suppress(PackError):
                theirs = dict(_leaves(pack.toml(name)))
                for path, printed in _leaves(bundled.toml(name)):
                    if theirs.get(path) != printed:
                        problem = f"{'.'.join(path)} contradicts the printed {printed}"
                        yield Fault(name, problem, row_with(name, pack.text(name), path[-1]))


def _leaves(table: Mapping[str, Any], *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in table.items():
        yield from (
            _leaves(value, *path, key) if isinstance(value, dict) else [((*path, key), value)]
        )


def _tally(pack: Pack, name: str) -> Counter[Provenance]:
    parts = pack.findings.sources.get(name, {}).values()
    return Counter(parts or [Provenance.weakest(pack.sources(name))])


def _in_order(faults: list[Fault]) -> list[Fault]:
    """Sort faults by file and row, without repeats. Those about a whole file come last."""
    return sorted(
        set(faults), key=lambda f: (f.file, f.row is None, f.row, f.column or "", f.problem)
    )
