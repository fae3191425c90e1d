"""Where a figure comes from."""

from collections.abc import Iterable
from enum import StrEnum

__all__ = ["Provenance"]


class Provenance(StrEnum):
    """A published figure, our stand-in where no source gives one, or the user's own."""

    PRINTED = "printed"
    USER = "user"
    RECONSTRUCTED = "reconstructed"

    @classmethod
    def weakest(cls, sources: Iterable["Provenance"]) -> "Provenance":
        """The provenance of an answer that rests on all of these."""
        return max(sources, key=list(cls).index, default=cls.PRINTED)
