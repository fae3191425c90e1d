"""Reading and writing a user's records and positions."""

import os
import secrets
import shutil
from contextlib import suppress
from os import PathLike
from pathlib import Path

from hexwar.errors import HexwarError
from hexwar.packs import limits
from hexwar.packs.characters import decode


def read_bytes(path: str | PathLike[str], limit: int, error: type[HexwarError]) -> bytes:
    """A file's contents, or `error` with the cause."""
    try:
        if Path(path).stat().st_size <= limit:
            with Path(path).open("rb") as file:
                if len(data := file.read(limit + 1)) <= limit:  # A pipe tells no size.
                    return data
    except OSError as cause:
        raise error(f"cannot read {path}: {cause.strerror}") from None
    raise error(f"{path} {limits.too_large(limit)}")


def read_text(
    path: str | PathLike[str], error: type[HexwarError], limit: int = limits.RECORD_BYTES
) -> str:
    """A file's text, in whichever encoding it was saved."""
    return decode(read_bytes(path, limit, error))


def write_atomically(path: Path, text: str | bytes, error: type[HexwarError]) -> None:
    """Replace a file in one step, so that a failed write leaves the old one whole."""
    draft = path.parent / f".hexwar-{secrets.token_hex(8)}.tmp"
    try:
        data = text.encode() if isinstance(text, str) else text
        with draft.open("xb") as file:
            try:
                with suppress(OSError):
                    shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as cause:
        raise error(f"cannot write {path}: {cause.strerror}") from None
    except UnicodeEncodeError as cause:
        raise error(
            f"cannot write {path}: {cause.object[cause.start]!r} is not a character"
        ) from None
