"""The retreats that a game's priorities leave for the owner to choose among."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from hexwar.mechanics.reach import Path


class RetreatPolicy(ABC):
    """A game's retreat rules for one group of units, which `retreat_paths` follows.

    Each `path` begins where the group stood.
    """

    @abstractmethod
    def onward(self, path: Path) -> Iterable[str]:
        """Return the places that the group could enter next and survive; none if it must stop."""

    @abstractmethod
    def may_end(self, path: Path) -> bool:
        """Return whether the retreat may end after this path."""

    def strays(self, path: Path) -> bool:
        """Return whether the last step breaks the first priority, such as to keep moving away."""
        return False

    def rank(self, path: Path) -> tuple[int, ...]:
        """Return a finished path's score on each lesser priority, in order. Lower is better."""
        return ()


def retreat_paths(origin: str, policy: RetreatPolicy) -> list[Path]:
    """Return the retreat paths that the owner may choose among.

    They break the policy's first priority as seldom as possible, and then have the best rank. No
    path enters a place twice.
    """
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
