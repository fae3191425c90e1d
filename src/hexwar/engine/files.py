"""Reading and writing a user's records and positions."""

import os
import secrets
import shutil
import stat
from contextlib import suppress
from os import PathLike
from pathlib import Path

from hexwar.errors import HexwarError
from hexwar.packs import limits
from hexwar.packs.characters import decode


def read_bytes(path: str | PathLike[str], limit: int, error: type[HexwarError]) -> bytes:
    """Return a file's contents, or raise `error` with the cause."""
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
    """Return a file's text, in whichever encoding it was saved."""
    return decode(read_bytes(path, limit, error))


def write_atomically(path: Path, text: str | bytes, error: type[HexwarError]) -> None:
    """Replace a file in one step, so that a failed write leaves the old one whole.

    A link stays a link, and the file that it leads to is replaced. A pipe is written to.
    """
    try:
        data = text.encode() if isinstance(text, str) else text
        if _is_device(path):
            path.write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.parent / f".hexwar-{secrets.token_hex(8)}.tmp"
        with draft.open("xb") as file:
            try:
                with suppress(OSError):
                    shutil.copymode(path, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as cause:
        raise error(f"cannot write {path}: {cause.strerror}") from None
    except UnicodeEncodeError as cause:
        raise error(
            f"cannot write {path}: {cause.object[cause.start]!r} is not a character"
        ) from None


def _is_device(path: Path) -> bool:
    """Return whether a path leads to something that must not be replaced, such as a pipe."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False
