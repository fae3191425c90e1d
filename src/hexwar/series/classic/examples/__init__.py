"""The games that `hexwar new` starts from. Each folder here is one."""

import re
from pathlib import Path

from hexwar.engine.files import write_atomically
from hexwar.errors import UsageError
from hexwar.packs import cells
from hexwar.packs.pack import GAME

_HERE = Path(__file__).parent
_LONGEST_NAME = 40


def examples() -> dict[str, Path]:
    """Return each example's folder, by its name."""
    return {file.parent.name: file.parent for file in sorted(_HERE.glob(f"*/{GAME}"))}


def write_example(name: str, folder: Path) -> list[str]:
    """Copy an example as a game that is named after its folder, and return the files' names.

    Raises `UnknownName` for a name that no example has, and `UsageError` if the folder is in use.
    """
    source = examples()[cells.one_of("example", examples(), name)]
    if folder.exists() and not (folder.is_dir() and not any(folder.glob("[!.]*"))):
        raise UsageError(f"{folder} exists and is no empty folder; nothing was written")
    own = "-".join(re.findall(r"[^\W_]+", folder.resolve().name.lower()[:_LONGEST_NAME]))
    files = [path.relative_to(source).as_posix() for path in sorted(source.rglob("*.*"))]
    for file in files:
        text = (source / file).read_text(encoding="utf-8")
        if file == GAME and own:
            text = re.sub(r'(?m)^name = ".*"', f'name = "{own}"', text, count=1)
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / file, text, UsageError)
    return files
