"""Reading and writing a user's records and positions."""

import os
from os import PathLike
from pathlib import Path

from hexwar.errors import HexwarError
from hexwar.packs.text import decode


def read_text(path: str | PathLike[str], error: type[HexwarError]) -> str:
    """A file's text, or `error` with the cause."""
    try:
        return decode(Path(path).read_bytes())
    except OSError as cause:
        raise error(f"cannot read {path}: {cause.strerror}") from None


def write_atomically(path: Path, text: str, error: type[HexwarError]) -> None:
    """Replace a file in one step, so that a failed write leaves the old one whole."""
    draft = path.parent / f".{path.name}.{os.getpid()}.tmp"
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            try:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as cause:
        raise error(f"cannot write {path}: {cause.strerror}") from None
