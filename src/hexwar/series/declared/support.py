"""Artillery, air and naval support."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from attrs import evolve, field, frozen

from hexwar.combat import Term
from hexwar.engine import Action, Decision, Offer, Role
from hexwar.engine.verbs import DONE, SUPPORT
from hexwar.rules import Refusal
from hexwar.series.declared.state import S
from hexwar.values import FrozenMap


@frozen
class CommitSupport(Decision[S]):
    """The decision in which a `side` adds artillery, air or naval support to a combat.

    It plays `support WORD` for each source of support, and then `done`. `committed` holds the
    sources chosen so far.
    """

    prompt: ClassVar[str] = "commit support, or be done"
    role = Role.COMBAT
    labels = FrozenMap({"done": "Commit no more support"})

    side: str
    committed: tuple[str, ...] = field(default=(), kw_only=True)

    @abstractmethod
    def sources(self, state: S) -> Iterable[str]:
        """Return the ids or words of the possible sources. It may include committed ones."""

    @abstractmethod
    def proceed(self, state: S) -> S:
        """Go on with the combat, using the `committed` sources."""

    def cannot_commit(self, state: S, source: str) -> Refusal | None:
        """Return why a source may not be committed, or None if it may."""
        return None

    def offers(self, state: S) -> Iterable[Offer]:
        sources = [source for source in self.sources(state) if source not in self.committed]
        yield SUPPORT.among(state, sources, self._commit, unless=self.cannot_commit)
        yield DONE.alone(self.proceed)

    def committing(self, action: Action) -> tuple[str, ...]:
        """Return the `committed` sources, and also the one that an action names."""
        return (*self.committed, action.target) if action.target else self.committed

    def _commit(self, state: S, source: str) -> S:
        return state.push(evolve(self, committed=(*self.committed, source)))


def capped_support(support: Sequence[Term], most: int, rule: str) -> list[Term]:
    """Return one side's support terms, with one more that cuts their total to `most` if needed."""
    excess = sum(term.value for term in support) - most
    if not support or excess <= 0:
        return list(support)
    text = f"support counts for no more than the {most} that it supports"
    return [*support, Term(support[0].stage, rule, text, -excess)]
