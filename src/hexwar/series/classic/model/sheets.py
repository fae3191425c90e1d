"""What a check of a game's folder needs from a CSV file, beyond its sound rows."""

from collections.abc import Collection, Iterator

from hexwar.packs import Pack
from hexwar.packs.source import Sheet


def faulty_rows(
    pack: Pack, file: str, key: str, sound: Collection[str]
) -> Iterator[dict[str, str]]:
    """Yield the cells of each row that a check has passed over.

    Something must stand in for them, or every file that names one would be blamed too.
    """
    if any(fault.file == file for fault in pack.findings.faults):
        rows = Sheet.parse(file, pack.text(file), [key]).rows.values()
        yield from (row for row in rows if row.get(key) and row[key] not in sound)


def warn_of_unread_columns(pack: Pack, file: str, key: str, read: Collection[str]) -> None:
    """Note each column that holds something and is not read."""
    if pack.findings.thorough:
        pack.findings.warn(*Sheet.parse(file, pack.text(file), [key]).unread(read))
