"""A combat results table, with the game's rounding, caps and limits."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple, get_args

from attrs import evolve, field, frozen

from hexwar.combat.chart import Chart
from hexwar.combat.dice import D6, Die
from hexwar.combat.headings import Scale, read_ratio, read_span, read_spans, scale_of
from hexwar.combat.points import Differential, Percentage, PointLadder
from hexwar.combat.ratio import Ladder, Ratio, Rounding
from hexwar.combat.terms import Stage, Term
from hexwar.errors import IllegalAction, UnknownName, UsageError
from hexwar.provenance import Provenance
from hexwar.rules import Refusal
from hexwar.values import Value, cached_property, map_cache


class Cap(NamedTuple):
    """A `rule` that a total counts for at most `most`, above or below zero."""

    rule: str
    most: int


@frozen
class Limit:
    """A rule for attacks at very low or very high odds, after shifts.

    Attributes:
        rule: Its number in the rulebook.
        below: It applies to odds below this ratio.
        at_least: It applies to odds of this ratio or more.
        forbidden: Whether such an attack may not be made.
        result: The result that such an attack has with no roll, if any.
        drm: Otherwise, what is added to the roll in the table's end column.
    """

    rule: str
    below: Ratio | None = None
    at_least: Ratio | None = None
    forbidden: bool = False
    result: str | None = None
    drm: int = 0

    def covers(self, ratio: Ratio) -> bool:
        """Return whether the limit applies at these odds."""
        if self.below and ratio.attack * self.below.defense < self.below.attack * ratio.defense:
            return True
        floor = self.at_least
        return floor is not None and ratio.attack * floor.defense >= floor.attack * ratio.defense

    def __str__(self) -> str:
        return f"odds below {self.below}" if self.below else f"odds of {self.at_least} or more"


@frozen(slots=False, kw_only=True)
class Odds(Value):
    """The odds of one attack: everything but the roll.

    Attributes:
        table: The combat table.
        attack: The total attack strength.
        defense: The total defense strength.
        ratio: The odds after all shifts.
        column: The heading of the column that is read.
        drm: What is added to the roll.
        automatic: The result, if it needs no roll.
        refusal: Why the attack may not be made, or None.
        trace: Every strength, shift and modifier, each with its rule.
    """

    table: "CombatTable" = field(repr=False, eq=attrgetter("name"))
    attack: int
    defense: int
    ratio: Ratio
    column: str
    drm: int
    automatic: str | None
    refusal: Refusal | None
    trace: tuple[Term, ...]

    def cell(self, roll: int) -> str:
        """Return the table's whole cell for an unmodified roll."""
        return self.automatic or self.table.chart.rolled(roll + self.drm, self.column)

    def result(self, roll: int) -> str:
        """Return the result code for an unmodified roll."""
        return self.table.code(self.cell(roll))

    @property
    def outcomes(self) -> dict[str, Fraction]:
        """Each result code with its exact chance."""
        outcomes: dict[str, Fraction] = {}
        for roll, chance in self.table.die.chances().items():
            outcomes[self.result(roll)] = outcomes.get(self.result(roll), 0) + chance
        return outcomes

    @property
    def provenance(self) -> Provenance:
        """The weakest provenance of the cells that the roll could read."""
        chart = self.table.chart
        rows = () if self.automatic else (chart.row_for(f + self.drm) for f in self.table.die.faces)
        cells = [chart.sources[row, self.column] for row in rows]
        return Provenance.weakest([*cells, self.table.ratio_provenance])

    def __str__(self) -> str:
        drm = f", die {self.drm:+}" if self.drm else ""
        return f"{self.attack} against {self.defense} at {self.ratio}{drm}"


class Quote(NamedTuple):
    """The odds of two strength totals, from `CombatTable.quote`.

    Attributes:
        ratio: The odds as text. If a die must choose between two columns, it names both.
        outcomes: The chance of each result code.
        provenance: The weakest provenance of the cells that could be read.
        trace: The terms that explain the odds.
    """

    ratio: str
    outcomes: dict[str, Fraction]
    provenance: Provenance
    trace: tuple[Term, ...]


@frozen(eq=False, kw_only=True)
class CombatTable:
    """A combat results table, with its rules for rounding, shifts and limits.

    Attributes:
        name: What the game calls it.
        rule: Its number in the rulebook.
        chart: Its cells, with a row for each modified roll. The headings say whether the columns
            are ratios, differentials or percentages.
        die: The die that is rolled.
        rounding: How odds between two columns are rounded.
        shifts_first: Whether shifts count from a true ratio that is off the table. If not, and for
            differentials and percentages, they count from the end column, unless a limit covers the
            true odds.
        strength_cap: The most that a side's strength counts for.
        drm_cap: The most that the die modifiers count for.
        limits: What happens at very low or very high odds.
        ratio_modifiers: The die modifier for each ratio, in a game that uses the ratio in that way.
            Only the first column is then read.
        ratio_provenance: Where those modifiers come from.
        code: A function that picks the result code out of a cell that holds more.
    """

    name: str
    rule: str
    chart: Chart
    die: Die = D6
    rounding: Rounding = "down"
    shifts_first: bool = True
    strength_cap: Cap | None = None
    drm_cap: Cap | None = None
    limits: tuple[Limit, ...] = ()
    ratio_modifiers: Mapping[Ratio, int] | None = None
    ratio_provenance: Provenance = Provenance.PRINTED
    code: Callable[[str], str] = str

    def __attrs_post_init__(self) -> None:
        if self.rounding not in get_args(Rounding):
            raise UnknownName("rounding", self.rounding, get_args(Rounding))
        if not (isinstance(self.die, Die) and self.die.faces):
            raise UsageError(f"expected a die, such as D6 or Die.parse('2d6'), not {self.die!r}")

    @cached_property
    def scale(self) -> Scale:
        """What the columns measure: `ratio`, `differential` or `percentage`."""
        return scale_of(self.chart.columns) if self.ratio_modifiers is None else "ratio"

    @cached_property
    def shifts_off_the_table(self) -> bool:
        """Whether shifts count from odds that lie beyond an end column."""
        return self.shifts_first and self.scale == "ratio"

    def parse(self, text: str) -> Ratio:
        """Return the odds that a heading names, as a `Limit` takes them. Raises `UsageError`."""
        if self.scale == "ratio":
            return read_ratio(text)
        return _POINTS[self.scale].of(read_span(text).low)

    @cached_property
    def _columns(self) -> dict[Ratio, str]:
        if self.ratio_modifiers is not None:
            return dict.fromkeys(self.ratio_modifiers, self.chart.columns[0])
        columns: dict[Ratio, str] = {}
        for column in self.chart.columns:
            if (twin := columns.setdefault(self.parse(column), column)) != column:
                raise UsageError(f"the headings {twin!r} and {column!r} name the same odds")
        return columns

    @cached_property
    def ladder(self) -> Ladder | PointLadder:
        """The table's odds. Raises `UsageError` if a heading cannot be read."""
        if not self._columns:
            raise UsageError(f"{self.name} has no columns")
        if self.scale == "ratio":
            return Ladder(self._columns)
        return PointLadder(_POINTS[self.scale], (s for s, _ in read_spans(self.chart.columns)))

    def with_cell(self, roll: int, column: str, text: str) -> "CombatTable":
        """Return a copy with one cell changed, for a house rule."""
        return evolve(self, chart=self.chart.with_cell(roll, column, text))

    def odds(self, terms: Iterable[Term]) -> tuple[Odds, ...]:
        """Return the odds of some terms: one `Odds`, or two, lower first, if a die must choose."""
        given, totals = tuple(terms), dict.fromkeys(_STAGE_ORDER, 0)
        for stage, _, _, value in given:
            totals[stage] += value
        return tuple([_traced(odds, given) for odds in _bare_odds(self, *totals.values())])

    def quote(self, attack: int, defense: int, shift: int = 0, drm: int = 0) -> Quote:
        """Return the odds of two final totals. Raises `IllegalAction` for a forbidden attack."""
        if attack < 0 or defense < 0:
            raise IllegalAction(self.rule, "a strength cannot be less than nothing")
        given = {Stage.ATTACK: attack, Stage.DEFENSE: defense, Stage.SHIFT: shift, Stage.DRM: drm}
        each = self.odds(Term(stage, self.rule, "given", n) for stage, n in given.items() if n)
        outcomes: dict[str, Fraction] = {}
        for odds in each:
            if odds.refusal:
                raise odds.refusal.error()
            for code, chance in odds.outcomes.items():
                outcomes[code] = outcomes.get(code, 0) + chance / len(each)
        return Quote(
            " or ".join(dict.fromkeys(str(odds.ratio) for odds in each)),
            outcomes,
            Provenance.weakest(odds.provenance for odds in each),
            tuple(dict.fromkeys(term for odds in each for term in odds.trace)),
        )

    def _rungs(self, attack: int, defense: int) -> tuple[int, ...]:
        if attack <= 0 or (defense <= 0 and self.scale != "differential"):
            return (_OFF_THE_SCALE if attack > 0 else -_OFF_THE_SCALE,)
        return self.ladder.rungs(attack, defense, self.rounding)

    def _at(
        self, rung: int, attack: int, defense: int, shift: int, drm: int, cuts: list[Term]
    ) -> Odds:
        ladder = self.ladder
        measured = attack > 0 and (defense > 0 or self.scale == "differential")
        raw = ladder.ratio(rung) if measured else Ratio(int(attack > 0), int(defense > 0))
        trace = [*cuts, Term(Stage.RATIO, self.rule, f"{attack} against {defense} is {raw}")]
        if not self.shifts_off_the_table and not any(limit.covers(raw) for limit in self.limits):
            rung = min(max(rung, 0), ladder.top)
        rung += 0 if abs(rung) == _OFF_THE_SCALE else shift
        shifted, ratio = ladder.ratio(rung), ladder.ratio(min(max(rung, 0), ladder.top))
        column, automatic, refusal = self._columns[ratio], None, None
        if self.ratio_modifiers is not None:
            trace.append(
                Term(Stage.DRM, self.rule, f"odds of {ratio}", self.ratio_modifiers[ratio])
            )
        for limit in self.limits:
            if not limit.covers(shifted):
                continue
            if limit.forbidden:
                refusal = Refusal(limit.rule, f"no attack may be made at {limit}")
            elif limit.result:
                automatic, ratio = limit.result, limit.at_least or (shifted if attack else ratio)
                trace.append(Term(Stage.RATIO, limit.rule, f"{limit} give {automatic} outright"))
            else:
                trace.append(Term(Stage.DRM, limit.rule, str(limit), limit.drm))
        if attack <= 0 and not automatic:
            refusal = refusal or Refusal(self.rule, "an attack needs some strength")
        drm += sum([term.value for term in trace if term.stage is Stage.DRM])
        drm = _capped(drm, Stage.DRM, self.drm_cap, trace)
        return Odds(
            table=self,
            attack=attack,
            defense=defense,
            ratio=ratio,
            column=column,
            drm=drm,
            automatic=automatic,
            refusal=refusal,
            trace=tuple(trace),
        )


# The rung of an attack on no strength at all, which no shift brings back to the table.
_OFF_THE_SCALE = 10**6
_POINTS: dict[Scale, type[Differential | Percentage]] = {
    "differential": Differential,
    "percentage": Percentage,
}
_STAGE_ORDER = {stage: order for order, stage in enumerate(Stage)}


@map_cache(1024)
def _bare_odds(
    table: CombatTable, attack: int, defense: int, _: int, shift: int, drm: int
) -> tuple[Odds, ...]:
    """Return the odds of a total for each stage. Their traces hold only the table's own terms."""
    cuts: list[Term] = []
    attack = _capped(attack, Stage.ATTACK, table.strength_cap, cuts)
    defense = _capped(defense, Stage.DEFENSE, table.strength_cap, cuts)
    rungs = table._rungs(attack, defense)
    return tuple(table._at(rung, attack, defense, shift, drm, cuts) for rung in rungs)


def _traced(bare: Odds, terms: tuple[Term, ...]) -> Odds:
    trace = sorted(terms + bare.trace, key=lambda term: _STAGE_ORDER[term.stage])
    return bare.replace(trace=tuple(trace))


def _capped(total: int, stage: Stage, cap: Cap | None, trace: list[Term]) -> int:
    """Return what counts of a stage's total. If the cap cuts it, the cut joins the trace."""
    if cap is None or abs(total) <= cap.most:
        return total
    held = cap.most if total > 0 else -cap.most
    trace.append(Term(stage, cap.rule, f"no more than {cap.most} counts", held - total))
    return held
