"""Looking up what the rules and the files refer to, and finding the file to blame for a miss."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple, TypeVar

from hexwar.errors import Fault, UnknownName
from hexwar.packs.declared import Between, Named, walker
from hexwar.packs.findings import Findings
from hexwar.packs.text import keyword, row_with

T = TypeVar("T")

BECAUSE = ", which "
"""In a fault's message, this separates what a file lacks from what needs it."""


class Miss(NamedTuple):
    """A figure that is out of its range, or a name that is unknown, and the field that has it."""

    field: str
    value: Any
    error: ValueError
    optional: bool = False


class _Names:
    def __init__(
        self, known: Iterable[Any], files: tuple[str, ...], find: Callable[[str], str] | None
    ) -> None:
        self.known, self.files, self._find = dict.fromkeys(filter(None, known)), files, find

    @cached_property
    def _by_keyword(self) -> dict[str, Any]:
        return {keyword(str(name)): name for name in reversed(self.known)}

    def meant(self, name: Any) -> Any:
        """Return the known name that another spells, or None."""
        if name in self.known:
            return name
        with suppress(UnknownName):
            if self._find:
                return self._find(name)
        return self._by_keyword.get(keyword(str(name)))


@cache
def _fixed(names: tuple[Any, ...]) -> _Names:
    return _Names(names, (), None)


class Needs:
    """The names that a pack defines, by kind, for checking every reference to them.

    A game gets it as `Pack.needs`. The core defines the kinds `hex`, `area`, `side`, `town` and
    `unit`. Letter case and accents never matter.
    """

    def __init__(
        self, overrides: Mapping[str, str], originals: Mapping[str, str], findings: Findings
    ) -> None:
        self._overrides, self._originals, self._findings = overrides, originals, findings
        self._kinds: dict[str, _Names] = {}

    def define(
        self,
        kind: str,
        names: Iterable[Any],
        *files: str,
        find: Callable[[str], str] | None = None,
    ) -> None:
        """List the names of one kind. Call this before reading any file that refers to them.

        Args:
            kind: What they are names of, such as `"formation"`.
            names: The names.
            *files: The files that define them, which an error blames for a missing one.
            find: A function that knows more spellings, and raises `UnknownName` for the rest.
        """
        self._kinds[kind] = _Names(names, files, find)

    def known(self, kind: str) -> Collection[Any]:
        """Return the names of a kind; none if it has not been defined."""
        return self._kinds[kind].known if kind in self._kinds else ()

    def require(self, kind: str, *names: T) -> dict[T, T]:
        """Check that the pack defines some names that the rules' code uses.

        Returns:
            A mapping from the pack's spelling of each name to the code's.

        Raises:
            PackError: The pack lacks one of them.
        """
        known = self._kinds[kind]
        lacking = (UnknownName(kind, n, map(str, known.known)) for n in names if not known.meant(n))
        self._findings.object(
            *(self._lack(self._defining_file(e) or known.files[0], e) for e in lacking)
        )
        return {known.meant(name): name for name in names if known.meant(name)}

    def find(self, kind: str, names: Iterable[str], file: str) -> tuple[str, ...]:
        """Look up names that a file refers to, and return them as they were defined.

        Use this where a field's kind varies, so that `Named` cannot declare it.

        Raises:
            PackError: A name is unknown.
        """
        annotation: Any = tuple[Annotated[str, Named(kind)], ...]
        found, misses = self.resolved(tuple(names), annotation)
        self.report(file, ((self._row(file, miss.value), miss) for miss in misses))
        return found

    def refuse(self, file: str, problem: str, name: object = "") -> None:
        """Raise `PackError` for a problem in a file, at the row that holds `name`.

        Nothing is raised for a record's pack, since its game has been played already.
        """
        self._findings.object(Fault(file, problem, self._row(file, str(name))))

    def meant(self, mark: Named, name: Any) -> Any:
        """Return a name as it was defined, or raise `UnknownName`."""
        names = _fixed(mark.among) if mark.among else self._kinds[mark.kind]
        if meant := names.meant(name):
            return meant
        raise UnknownName(mark.kind, name, map(str, names.known))

    def resolved(self, value: T, annotation: Any, **more: Collection[str]) -> tuple[T, list[Miss]]:
        """Return a value with each name spelt as it was defined, and all that is amiss in it.

        Keywords give more names of a kind, which count for this value alone.
        """
        misses: list[Miss] = []

        def visit(mark: Between | Named, part: Any, field: str) -> Any:
            try:
                if isinstance(mark, Between):
                    mark.check(part)
                elif (part or not mark.blank) and part not in more.get(mark.kind, ()):
                    return self.meant(mark, part)
            except ValueError as error:
                misses.append(Miss(field, part, error, isinstance(mark, Named) and mark.optional))
            return part

        walk = walker(annotation)
        return walk(value, visit, "") if walk else value, misses

    def report(self, file: str, misses: Iterable[tuple[int | None, Miss]]) -> None:
        """Raise `PackError` for the misses in some rows of a CSV file."""
        faults = []
        for row, miss in misses:
            fault = self.cause(miss.error, Fault(file, str(miss.error), row, miss.field or None))
            if miss.optional and file not in self._overrides:
                self._findings.warn(fault)
            else:
                faults.append(fault)
        self._findings.object(*faults)

    def cause(self, error: Exception, fault: Fault) -> Fault:
        """Return the fault to report: this one, or that of a user's file that lost the name."""
        if not isinstance(error, UnknownName) or not (defining := self._defining_file(error)):
            return fault
        if defining == fault.file or not self._own_row(defining, error.name):
            return fault
        return self._lack(defining, error, f"{fault.file} needs")

    def _defining_file(self, error: UnknownName) -> str | None:
        files = self._kinds[error.kind].files if error.kind in self._kinds else ()
        edited = [file for file in files if file in self._overrides]
        had = (file for file in edited if self._own_row(file, error.name))
        return next(had, edited[0]) if edited else None

    def _lack(self, file: str, error: UnknownName, why: str = "the rules need") -> Fault:
        """Return the fault for a missing name. Only a name that the user added is suggested."""
        numbered = any(isinstance(name, int) for name in self.known(error.kind))
        what = f"{error.kind} {error.name}" if numbered else f"the {error.kind} {error.name!r}"
        problem = f"lacks {what}{BECAUSE}{why}"
        new = (name for name in error.known if not (numbered or self._own_row(file, name)))
        if nearest := UnknownName(error.kind, error.name, new).nearest:
            return Fault(file, f"{problem}; is {nearest!r} meant?", self._row(file, nearest))
        return Fault(file, problem, self._own_row(file, error.name))

    def _own_row(self, file: str, name: str) -> int | None:
        return row_with(file, self._originals.get(file, ""), name)

    def _row(self, file: str, name: str) -> int | None:
        return row_with(file, self._overrides.get(file) or self._originals.get(file, ""), name)
