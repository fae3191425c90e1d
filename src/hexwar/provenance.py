"""Where a figure comes from."""

from collections.abc import Iterable
from enum import StrEnum

__all__ = ["Provenance"]


class Provenance(StrEnum):
    """Where a figure comes from: the published game, the user, or a reconstruction.

    Attributes:
        PRINTED: It is in the published game.
        USER: It is from the user's own pack.
        RECONSTRUCTED: No source gave it, so hexwar uses a stand-in.
    """

    PRINTED = "printed"
    USER = "user"
    RECONSTRUCTED = "reconstructed"

    @classmethod
    def weakest(cls, sources: Iterable["Provenance"]) -> "Provenance":
        """Return the least certain of some sources, for an answer that rests on them all.

        `RECONSTRUCTED` is weaker than `USER`, which is weaker than `PRINTED`.
        """
        return max(sources, key=list(cls).index, default=cls.PRINTED)
