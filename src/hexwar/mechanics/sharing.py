"""Sharing out sources that are too few for all who claim them."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

C = TypeVar("C", bound=Hashable)


def share_sources(
    claims: Mapping[C, Sequence[str]], capacities: Mapping[str, int]
) -> tuple[dict[str, list[C]], set[C]]:
    """Assign as many claimants as possible to sources of limited capacity, such as ports.

    `claims` lists the sources that each claimant can use. Earlier claimants, and their earlier
    sources, are favoured. It returns the claimants that each source serves, and the set of those
    that some equally good assignment would leave out.
    """
    served: dict[str, list[C]] = {source: [] for source in capacities}

    def serve(claimant: C, tried: set[str]) -> bool:
        """Find an augmenting path: a source with room, or one whose client can go elsewhere."""
        for source in claims[claimant]:
            if source in tried:
                continue
            tried.add(source)
            if len(served[source]) >= capacities[source]:
                displaced = next((other for other in served[source] if serve(other, tried)), None)
                if displaced is None:
                    continue
                served[source].remove(displaced)
            served[source].append(claimant)
            return True
        return False

    left_out: set[C] = set()
    full: set[str] = set()
    for claimant in claims:
        if not serve(claimant, tried := set(full)):
            left_out.add(claimant)
            full = tried
    return served, left_out.union(*(served[source] for source in full))
