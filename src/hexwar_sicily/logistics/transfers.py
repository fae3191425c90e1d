"""Sending one unit somewhere other than by moving: `VERB UNIT`, and then `place PLACE`."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import ClassVar

from attrs import frozen

from hexwar.engine import Decision, Offer, Role, Step, Verb
from hexwar.engine.verbs import DONE
from hexwar.procedures import PlaceUnit
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_sicily.model.markers import Mission, Voyage
from hexwar_sicily.model.state import SicilyFields
from hexwar_sicily.model.units import SicilyUnit


@frozen
class Transfer(PlaceUnit[SicilyFields]):
    """One unit has been picked with `verb`, and its owner says where it goes."""

    verb: ClassVar[Verb]
    prompt: ClassVar[str] = "choose where the unit goes"
    labels = FrozenMap({"place": "Send {units} to {}"})

    @classmethod
    @abstractmethod
    def candidates(cls, state: SicilyFields) -> Iterable[SicilyUnit]:
        """The units that might go."""

    def barred(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        """Why a candidate may not go at all."""
        return None

    @classmethod
    def offer(cls, state: SicilyFields, *then: Step[SicilyFields]) -> Offer:
        """Offer the transfer to each unit that has somewhere to go, and come back to a step."""
        return cls.verb.units(
            state,
            cls.candidates(state),
            lambda state, unit: state.push(cls(unit.id), *then),
            unless=lambda state, unit: cls(unit.id).objection(state, unit),
            why_not=lambda _, unit: Refusal(cls.rule, f"{unit.id} is not eligible to {cls.verb}"),
        )

    def objection(self, state: SicilyFields, unit: SicilyUnit) -> Refusal | None:
        """Why the transfer cannot be completed."""
        if refusal := self.barred(state, unit):
            return refusal
        for place in self.places(state, unit):
            if (objection := self.closed(state, unit, place)) is None:
                return None
            refusal = refusal or objection
        return refusal or Refusal(self.rule, f"{unit.id} has nowhere to {self.verb}")


@frozen
class Transfers(Decision[SicilyFields]):
    """A side makes any number of transfers of one `kind`, and is then `done`."""

    kind: ClassVar[type[Transfer]]
    role = Role.OTHER

    def offers(self, state: SicilyFields) -> Iterable[Offer]:
        yield self.kind.offer(state, self)
        yield DONE.alone()


def book(state: SicilyFields, mission: Mission, unit: SicilyUnit, place: str) -> SicilyFields:
    """Count a mission against this phase's capacities."""
    return state.replace(voyages=(*state.voyages, Voyage(mission, unit.id, unit.place, place)))


def booked(state: SicilyFields, *missions: Mission) -> list[Voyage]:
    """This phase's missions of some kinds."""
    return [voyage for voyage in state.voyages if voyage.mission in missions]
