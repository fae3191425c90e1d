"""Every setting of `game.toml`, with its choices and its default. docs/classic.md explains them."""

from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from attrs import field, frozen

from hexwar.grid import Numbering
from hexwar.values import FrozenMap

FORMAT = 1

# A word in an annotation names the list to which a value must belong; a range gives its limits.
Side: TypeAlias = Annotated[str, "side"]
UnitClass: TypeAlias = Annotated[str, "unit class"]
WeatherName: TypeAlias = Annotated[str, "weather"]
Area: TypeAlias = tuple[Annotated[str, "area"], ...]
RuleNumber: TypeAlias = Annotated[str, "rule number"]
Count: TypeAlias = Annotated[int, range(1000)]
Positive: TypeAlias = Annotated[int, range(1, 1000)]
Signed: TypeAlias = Annotated[int, range(-999, 1000)]
Rounding: TypeAlias = Literal["up", "down"]
PhaseName: TypeAlias = Literal[
    "supply", "replacements", "reinforcements", "movement", "combat", "second movement"
]

ONE = Fraction(1)
BY_DIE = "roll"
"""In the weather of each turn, stands for a roll of the die."""


@frozen(kw_only=True)
class Section:
    """Some settings under one heading, with its `rule` number and the `rules` of single ones."""

    rule: RuleNumber = ""
    rules: FrozenMap[Annotated[str, "setting"], RuleNumber] = FrozenMap()

    def cite(self, setting: str = "") -> str:
        """Return a setting's rule number, or else the section's, or else the setting's name."""
        number = self.rules.get(setting) or self.rule
        return number or f"{type(self).__name__.lower()}.{setting}".rstrip(".")


@frozen(kw_only=True)
class Sequence(Section):
    """The phases that each side plays in its turn."""

    phases: tuple[PhaseName, ...] = ("reinforcements", "movement", "combat")
    phases_of: FrozenMap[Side, tuple[PhaseName, ...]] = FrozenMap()
    second_movers: tuple[UnitClass, ...] | None = None
    second_allowance: Fraction = ONE
    sets_up_first: Side | None = None


@frozen(kw_only=True)
class Conditions:
    """What one kind of weather does."""

    movement: Fraction = ONE
    roads: bool = True
    second_movement: bool = True
    shift: Signed = 0
    die: Signed = 0
    supply_length: Count | None = None


@frozen(kw_only=True)
class Weather(Section):
    """The kinds of weather, and which of them each turn has."""

    kinds: FrozenMap[str, Conditions] = FrozenMap()
    by_turn: tuple[Annotated[str, "weather or roll"], ...] = ()
    by_die: tuple[WeatherName, ...] = ()


@frozen(kw_only=True)
class Movement(Section):
    """How units move. The costs are in `terrain.csv`."""

    one_hex: bool = False
    through_friends: bool = True
    roads_bridge: bool = True
    fractions: Rounding = "up"


@frozen(kw_only=True)
class Stacking(Section):
    """How much may end a move, a retreat or an advance in one hex."""

    limit: Positive = 1
    count: Literal["units", "points"] = "units"


@frozen(kw_only=True)
class Zones(Section):
    """Zones of control."""

    kind: Literal["none", "stop", "lock", "cost"] = "stop"
    enter_cost: Count | None = None
    leave_cost: Count = 0
    zone_to_zone: bool = True
    zone_to_zone_cost: Count = 0
    none_for: tuple[UnitClass, ...] = ()
    friends_negate: tuple[Literal["movement", "retreat", "supply"], ...] = ()
    bonds: bool = False


@frozen(kw_only=True)
class Combat(Section):
    """Who attacks, and how the odds are worked out."""

    compulsory: bool = False
    several_hexes: bool = False
    table: Annotated[str, "file"] = "crt.csv"
    table_of: FrozenMap[Side, Annotated[str, "file"]] = FrozenMap()
    die: Literal["d6", "2d6", "d10", "d10 from 0"] = "d6"
    best_roll: Literal["high", "low"] = "high"
    rounding: Rounding = "down"
    fractions: Rounding = "up"
    terrain: Literal["cumulative", "best"] = "cumulative"
    below_table: Annotated[str, "result below the table"] = "first column"
    above_table: Annotated[str, "result above the table"] = "last column"


@frozen(kw_only=True)
class Artillery(Section):
    """Attacks from afar, by units that have a `range`."""

    alone: bool = True
    when_engaged: bool = False


@frozen(kw_only=True)
class Retreat(Section):
    """Retreats after combat."""

    zones: Literal["barred", "lose a step", "allowed"] = "barred"
    displace: bool = False
    chosen_by: Literal["owner", "enemy"] = "owner"
    trapped: Literal["eliminated", "lose a step"] = "eliminated"


@frozen(kw_only=True)
class Advance(Section):
    """The advance after combat."""

    units: Literal["all", "one", "none"] = "all"
    defenders: bool = False
    along_retreat: bool = False
    further: FrozenMap[UnitClass, Annotated[int, range(4)]] = FrozenMap()


@frozen(kw_only=True)
class Supply(Section):
    """Lines of supply, and what a unit suffers without one."""

    sources: FrozenMap[Side, Area] = FrozenMap()
    length: Count | None = None
    roads: tuple[Annotated[str, "road"], ...] = ()
    traced_as: UnitClass | None = None
    zones_block: bool = True
    attack: Fraction = Fraction(1, 2)
    defense: Fraction = ONE
    movement: Fraction = Fraction(1, 2)
    attrition: Literal["none", "at once", "second time"] = "none"


@frozen(kw_only=True)
class Replacements(Section):
    """The steps that each side regains."""

    steps: FrozenMap[Side, Count] = FrozenMap()
    saved: bool = False
    rebuild: bool = False
    need_supply: bool = True
    in_zones: bool = False


@frozen(kw_only=True)
class Reinforcements(Section):
    """How units come onto the map."""

    home: FrozenMap[Side, Area] = FrozenMap()
    return_after: FrozenMap[Annotated[str, "box"], Count] = FrozenMap()
    may_delay: bool = False
    into_zones: bool = True
    if_blocked: Literal["wait", "nearest"] = "wait"


@frozen(kw_only=True)
class Settings:
    """The whole of `game.toml`."""

    format: Positive = FORMAT
    name: Annotated[str, "name"] = "classic"
    title: str = ""
    sides: tuple[Annotated[str, "name"], ...] = ("blue", "red")
    colours: FrozenMap[Side, Annotated[str, "colour"]] = FrozenMap()
    classes: tuple[Annotated[str, "name"], ...] = ("infantry",)
    boxes: tuple[Annotated[str, "name"], ...] = ()
    numbering: Numbering = field(factory=Numbering)
    sequence: Sequence = Sequence()
    weather: Weather = Weather()
    movement: Movement = Movement()
    stacking: Stacking = Stacking()
    zones: Zones = Zones()
    combat: Combat = Combat()
    artillery: Artillery = Artillery()
    retreat: Retreat = Retreat()
    advance: Advance = Advance()
    supply: Supply = Supply()
    replacements: Replacements = Replacements()
    reinforcements: Reinforcements = Reinforcements()

    def phases(self, side: str) -> tuple[PhaseName, ...]:
        """Return the phases of one side's turn."""
        return self.sequence.phases_of.get(side, self.sequence.phases)


def scaled(figure: int, factor: Fraction, rounding: Rounding) -> int:
    """Return a strength or an allowance times a factor. Only a factor of 0 takes it below 1."""
    share, parts = factor.as_integer_ratio()
    product = figure * share
    return -(-product // parts) if rounding == "up" else max(product // parts, int(product > 0))
