"""Activating a formation, and the chit pool (3.6, 7.0)."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import chain

from attrs import evolve, frozen

from hexwar.engine import Chance, Decision, Offer, Role, Verb, verbs
from hexwar.pieces import ids
from hexwar.procedures import Then
from hexwar.rules import Refusal
from hexwar.values import FrozenMap
from hexwar_june6.activation.command import commands, headquarters, members, near
from hexwar_june6.activation.operations import operate
from hexwar_june6.combat.bombardment import Aim, can_bombard, fire_refusal
from hexwar_june6.combat.support import OFFENSIVE_RANGE, reload
from hexwar_june6.logistics.reinforcements import is_due
from hexwar_june6.logistics.release import Hesitation, hesitates, needs_release, release_rolls
from hexwar_june6.model.formations import FREE_OPERATIONS, Type
from hexwar_june6.model.markers import Activation
from hexwar_june6.model.places import ENTRY_BOXES
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import GERMAN, June6Unit
from hexwar_june6.special.invasion import flies_in, gliders
from hexwar_june6.special.scenarios import dormant
from hexwar_june6.special.setup import reinforce_cherbourg

ACTIVATE = Verb("activate", "word")
"""Let this formation act next."""

_MOST_ACTIVATIONS = 3


def present(state: June6Fields, unit: June6Unit) -> bool:
    """Whether a unit is on the map, or at its edge with its turn come."""
    waiting = unit.box in ENTRY_BOXES and is_due(state, unit)
    return bool(unit.hex or waiting) and not dormant(state, unit)


def _formations(state: June6Fields, marker: str) -> tuple[str, ...]:
    """The formations in play that a marker activates."""
    return tuple(
        formation
        for formation, units in commands(state, state.game.marker_sides[marker]).items()
        if state.game.formations[formation].marker == marker
        if any(present(state, unit) for unit in units)
    )


def _trace_line(state: June6Fields, formation: str) -> June6Fields:
    """5.33: a headquarters that has no line as its marker is played gets no activation."""
    hq = headquarters(state, formation)
    if hq is None or hq.re or hq.arrived or state.in_supply(hq):
        return state
    return state.update(hq, re=True).log("5.33", f"{hq.id} has no line of communication")


def _out_of_activations(state: June6Fields, formation: str) -> bool:
    return state.activations.get(formation, 0) >= _MOST_ACTIVATIONS


def activate(state: June6Fields, formation: str, efficient: bool, drawn: bool) -> June6Fields:
    """A formation's turn has come. First come any rolls for its release, and its gliders."""
    state = state.replace(side=state.game.formations[formation].side)
    if efficient and _out_of_activations(state, formation):
        return state.log("4.23", f"{formation} has been activated three times")
    if efficient and hesitates(state, formation):
        return state.push(Hesitation(formation, Then(activate, formation, efficient, drawn)))
    landings = gliders(state, formation) if drawn else []
    rolls = release_rolls(state, formation, efficient)
    return state.push(*rolls, *landings, Then(_assemble, formation, efficient, drawn))


def _assemble(state: June6Fields, formation: str, efficient: bool, drawn: bool) -> June6Fields:
    """Find the units that take part in an activation, and begin it."""
    traced = drawn or state.offensive[:1] == (formation,)
    if efficient and not traced:
        state = _trace_line(state, formation)
    units = [
        unit
        for unit in members(state, formation)
        if present(state, unit) and not (needs_release(state, unit) or flies_in(state, unit))
        if (_efficient(state, unit) if efficient else not unit.activated)
    ]
    if not units:
        return state
    if efficient:
        count = state.activations.get(formation, 0) + 1
        state = state.replace(activations=state.activations.set(formation, count))
    level = "maximum" if efficient else "reduced"
    state = state.log("7.3" if efficient else "7.4", f"{formation} acts at {level} efficiency")
    activation = Activation(formation=formation, efficient=efficient, drawn=drawn, units=ids(units))
    return operate(state, units[0].side, activation)


def _efficient(state: June6Fields, unit: June6Unit) -> bool:
    """3.63, 7.25, 7.55: whether a unit acts when its formation does at maximum efficiency."""
    if unit.re or unit.isolated or unit.scattered:
        return False
    if state.offensive:
        corps = headquarters(state, state.offensive[0])
        if not (corps and near(state, corps, unit, OFFENSIVE_RANGE)):
            return False
    hq = headquarters(state, unit.command)
    return bool(unit.box or unit.arrived or (hq and not (hq.re or hq.isolated)))


@frozen
class Queue(Decision[June6Fields]):
    """A side activates some formations one at a time, tier by tier, in the order that it likes."""

    rule = "7.26"
    prompt = "choose the formation that acts next"
    role = Role.OTHER

    side: str
    tiers: tuple[tuple[str, ...], ...]
    efficient: bool = True
    drawn: bool = False

    def begin(self, state: June6Fields) -> June6Fields:
        """Push this step, unless it has nobody to activate."""
        tiers = tuple(filter(None, self.tiers))
        return state.push(evolve(self, tiers=tiers)) if tiers else state

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        yield ACTIVATE.among(state, self.tiers[0], self._activate)

    def _activate(self, state: June6Fields, formation: str) -> June6Fields:
        rest = tuple(other for other in self.tiers[0] if other != formation)
        state = evolve(self, tiers=(rest, *self.tiers[1:])).begin(state)
        return activate(state, formation, self.efficient, self.drawn)


def _in_the_cup(state: June6Fields) -> list[str]:
    return sorted(chain(state.pool, *state.bought.values()))


def _without(markers: tuple[str, ...], marker: str) -> tuple[str, ...]:
    place = markers.index(marker)
    return markers[:place] + markers[place + 1 :]


def _play(state: June6Fields, marker: str) -> June6Fields:
    side = state.game.marker_sides[marker]
    if marker in state.pool:
        state = state.replace(pool=_without(state.pool, marker))
    else:
        state = state.replace(bought=state.bought.set(side, _without(state.bought[side], marker)))
    state = state.replace(lead="").log("7.24", f"the marker is {marker}", reveals=True)
    state = state.push(Then(_next_marker))
    if marker == FREE_OPERATIONS[side]:
        return state.push(FreeOperation(side))
    formations = _formations(state, marker)
    for formation in formations:
        if not _out_of_activations(state, formation):
            state = _trace_line(state, formation)
    return Queue(side, (formations,), drawn=True).begin(state)


def _next_marker(state: June6Fields) -> June6Fields:
    """Between two activations. In a storm, the German may first play a marker that he holds."""
    if state.held_operations:
        return state.replace(side="").push(FreeOperation(GERMAN, held=True))
    return _draw(state)


def _draw(state: June6Fields) -> June6Fields:
    state = state.replace(side="")
    return state.push(DrawMarker()) if _in_the_cup(state) else state


@frozen
class DrawMarker(Chance[June6Fields]):
    """A marker is drawn from the pool."""

    rule = "7.24"
    prompt = "draw an activation marker"

    def outcomes(self, state: June6Fields) -> Mapping[str, Fraction]:
        return self.evenly(_in_the_cup(state))

    def resolve(self, state: June6Fields, outcome: str) -> June6Fields:
        return _play(state, outcome)


@frozen
class FreeOperation(Decision[June6Fields]):
    """A free operations marker, drawn or `held`, activates any one headquarters."""

    rule = "7.12"
    prompt = "activate a formation with free operations, or pass"
    role = Role.OTHER
    labels = FrozenMap({"pass": "Activate no formation"})

    side: str
    held: bool = False

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        led = [
            formation
            for formation, units in commands(state, self.side).items()
            if any(unit.is_hq and present(state, unit) for unit in units)
        ]
        yield ACTIVATE.among(state, led, self._activate, unless=self._refusal)
        yield verbs.PASS.alone(_draw if self.held else None)

    def _refusal(self, state: June6Fields, formation: str) -> Refusal | None:
        marked = any(u.is_hq and (u.re or u.isolated) for u in members(state, formation))
        if marked or not state.game.formations[formation].marker:
            return Refusal(self.rule, f"{formation} is isolated or at reduced efficiency")
        if _out_of_activations(state, formation):
            return Refusal("7.24", f"{formation} has been activated three times")
        return None

    def _activate(self, state: June6Fields, formation: str) -> June6Fields:
        if self.held:
            state = state.replace(held_operations=state.held_operations - 1)
            state = state.push(Then(_next_marker))
        return activate(state, formation, efficient=True, drawn=False)


@frozen
class Initiative(Decision[June6Fields]):
    """The side with the initiative plays one of its markers first."""

    rule = "3.61"
    prompt = "choose the first activation marker"
    role = Role.OTHER
    labels = FrozenMap({"choose": "Play the marker of {} first", "pass": "Draw from the cup"})

    def player(self, state: June6Fields) -> str:
        return state.initiative

    def offers(self, state: June6Fields) -> Iterable[Offer]:
        side, sides = state.initiative, state.game.marker_sides
        own = [m for m in _in_the_cup(state) if sides[m] == side and m != FREE_OPERATIONS[side]]
        yield verbs.CHOOSE.among(state, dict.fromkeys(own), _play)
        if not own:
            yield verbs.PASS.alone(_draw)


def _end_offensive(state: June6Fields) -> June6Fields:
    """The corps activation is over."""
    return reload(state.replace(offensive=())).push(Then(_next_marker))


def _begin_offensive(state: June6Fields) -> June6Fields:
    """7.56: any free barrage; the infantry divisions; the armored ones; the corps' own units."""
    corps, *divisions = state.offensive
    formations, hq = state.game.formations, headquarters(state, corps)
    state = state.replace(side=formations[corps].side).push(Then(_end_offensive))
    if hq is None or not state.in_supply(hq):
        state = state.log("5.33", f"{corps} has no line of communication")
        return state.update(hq, re=True) if hq else state
    arms = (Type.INFANTRY, Type.ARMORED)
    tiers = [tuple(name for name in divisions if formations[name].type is arm) for arm in arms]
    state = Queue(hq.side, (*tiers, (corps,))).begin(state)
    barrage = can_bombard(state, hq) and not fire_refusal(state, hq)
    return state.push(Aim(hq.id, free=True)) if barrage else state


def begin_maximum_efficiency(state: June6Fields) -> June6Fields:
    """The phase of the activation markers. Those of formations that are not in play stay out."""
    free = FREE_OPERATIONS.values()
    pool = tuple(m for m in state.pool if m in free or m == state.lead or _formations(state, m))
    state = state.replace(pool=pool, activation=Activation())
    if state.offensive:
        state = _begin_offensive(state)
    elif state.lead in pool:
        state = _play(state, state.lead)
    else:
        state = state.push(Initiative())
    return reinforce_cherbourg(state)
