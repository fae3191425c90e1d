"""The retreats that a game's priorities leave for the owner to choose among."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from hexwar.mechanics.reach import Path


class RetreatPolicy(ABC):
    """A game's retreat rules for one group of units. Each `path` begins where the group stood."""

    @abstractmethod
    def onward(self, path: Path) -> Iterable[str]:
        """The places that the group could enter next and survive; none once it must end."""

    @abstractmethod
    def may_end(self, path: Path) -> bool:
        """Whether the retreat may end after this path."""

    def strays(self, path: Path) -> bool:
        """Whether the path's last step breaks the first priority, such as to keep going away."""
        return False

    def rank(self, path: Path) -> tuple[int, ...]:
        """The lesser priorities for a finished path, in order. The lowest rank is best."""
        return ()


def retreat_paths(origin: str, policy: RetreatPolicy) -> list[Path]:
    """The paths that stray least, and of those the best ranked. A retreat never doubles back."""
    starts: list[Path] = [(origin,)]
    finished: list[Path] = []
    while starts and not finished:
        open_paths, starts = starts, []
        for path in open_paths:
            if len(path) > 1 and policy.may_end(path):
                finished.append(path)
            for place in policy.onward(path):
                if place not in path:
                    longer = (*path, place)
                    (starts if policy.strays(longer) else open_paths).append(longer)
    ranks = [policy.rank(path) for path in finished]
    best = min(ranks, default=())
    return [path for path, rank in zip(finished, ranks, strict=True) if rank == best]
