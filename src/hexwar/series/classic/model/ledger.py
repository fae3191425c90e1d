"""The rules ledger of a game that has only its settings."""

from collections.abc import Iterable, Iterator

from attrs import asdict

from hexwar.engine import LedgerEntry
from hexwar.series.classic.model.settings import Section, Settings
from hexwar.series.classic.model.terrain import Terrain


def cited_rules(settings: Settings, terrain: Iterable[Terrain]) -> list[LedgerEntry]:
    """Return each rule number that is cited, with the settings and the terrain that cite it."""
    titles: dict[str, list[str]] = {}
    for rule, title in (*_citations(settings), *((row.rule, row.name) for row in terrain)):
        titles.setdefault(rule, []).append(title)
    in_order = sorted(filter(None, titles), key=lambda rule: [p.zfill(9) for p in rule.split(".")])
    return [LedgerEntry(rule, ", ".join(titles[rule]), "enforced") for rule in in_order]


def _citations(settings: Settings) -> Iterator[tuple[str, str]]:
    for heading, section in asdict(settings, recurse=False).items():
        if isinstance(section, Section):
            yield section.rule, heading
            yield from ((rule, f"{heading}.{key}") for key, rule in section.rules.items())
