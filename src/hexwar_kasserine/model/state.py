"""The state's fields: the markers on the map and the tracks."""

from typing import Annotated, Any, Self

from attrs import field, frozen

from hexwar.packs.declared import HexName, Named, SideName, UnitName
from hexwar.series.declared import DeclaredAttack, SeriesState
from hexwar.values import FrozenMap, Value
from hexwar_kasserine.model.charts import Weather
from hexwar_kasserine.model.components import Components
from hexwar_kasserine.model.groups import EntryOption
from hexwar_kasserine.model.scenario import KasserineScenario
from hexwar_kasserine.model.units import KasserineUnit


@frozen(slots=False)
class Combat(Value):
    """An attack, and what has been decided for it so far.

    `relieved` units have emergency supply, from the headquarters in `depots`. Of the aircraft
    `sent`, those in `air` have arrived. `guns` are the artillery of both sides whose markers lie on
    the defending hexes. Anti-tank fire leaves the `spared` armor alone. The defender's guns in
    `holding` do not fire. Once the die is rolled, `fired` names the guns that did.
    """

    attack: DeclaredAttack = field(default=DeclaredAttack(()))
    relieved: tuple[str, ...] = ()
    sent: tuple[str, ...] = ()
    air: tuple[str, ...] = ()
    gambits: tuple[str, ...] = ()
    guns: tuple[str, ...] = ()
    spared: tuple[str, ...] = ()
    holding: tuple[str, ...] = ()
    depots: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()


@frozen(slots=False, kw_only=True, repr=False)
class KasserineFields(SeriesState[Components[Any], KasserineUnit, KasserineScenario]):
    """The game's markers. `KasserineState` adds the public questions.

    `fire` gives the hex of each gun's face-down marker, and `works` the builder of each unfinished
    strongpoint. `control` names the holder of victory places and supply sources that have changed
    hands. `area` and `depots` are a small scenario's bounds and its further supply sources.
    The `pledged` units are in attacks that only emergency supply allowed them to declare.
    `new_zone` is what roused reserves have added to the enemy's zones in this movement phase.

    `plan` is the Axis' secret victory plan until it is `plan_read`, and `entry_option` its choice
    of entry. `lost_sources` are supply sources that the enemy has taken, `rommel_turns` the turns
    in which Rommel gave his bonus, and `combat` the one being fought. `setting_up` holds during the
    free set-up, and `south_closed` while the southern area may not be entered.
    """

    setting_up: bool = False
    area: Annotated[str, Named("area")] = ""
    depots: FrozenMap[HexName, SideName] = FrozenMap()
    entry_option: EntryOption = ""
    south_closed: bool = False
    weather: Weather = Weather.DRY
    """This turn's weather: dry, cloudy or rain."""
    has_rained: bool = False
    """Whether it has rained in this game, which changes how Tigers move."""
    control: FrozenMap[HexName, SideName] = FrozenMap()
    lost_sources: frozenset[HexName] = frozenset()
    new_zone: frozenset[str] = frozenset()
    works: FrozenMap[HexName, UnitName] = FrozenMap()
    fire: FrozenMap[UnitName, HexName] = FrozenMap()
    combat: Combat = field(default=Combat())
    pledged: tuple[str, ...] = ()
    rommel_turns: tuple[int, ...] = ()
    plan: str = ""
    plan_read: bool = False

    @property
    def raining(self) -> bool:
        """Whether this is a turn of rain."""
        return self.weather is Weather.RAIN

    def is_commando(self, unit: KasserineUnit) -> bool:
        """Whether a unit is von Koenen's, under his optional rule (16.4)."""
        return unit.counter.trait == "commando" and bool(self.options["commando"])

    def amend(self, **changes: Any) -> Self:
        """Change the record of the combat in hand."""
        return self.replace(combat=self.combat.replace(**changes))

    def lift_fire(self, gun: str) -> Self:
        """Take up a gun's marker, if it lies on the map."""
        return self.replace(fire=self.fire.without(gun)) if gun in self.fire else self

    def stop_work(self, builder: KasserineUnit | str) -> Self:
        """Remove the unfinished strongpoint that a unit is building, if any (14.4.2)."""
        id = builder if isinstance(builder, str) else builder.id
        for hex, worker in self.works.items():
            if worker == id:
                state = self.replace(works=self.works.without(hex))
                return state.log("14.4.2", f"the unfinished strongpoint in {hex} is removed")
        return self
