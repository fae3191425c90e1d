"""Victory points, and the end of the game."""

from collections.abc import Iterator

from hexwar.engine import Result, facts
from hexwar.grid import Hex
from hexwar.pieces import DUE
from hexwar.series.classic import control
from hexwar.series.classic.model.fields import Fields
from hexwar.series.classic.model.scenario import Win
from hexwar.series.classic.model.units import EXITED, UNPLACED, ClassicUnit

_WORTH_OF_A_WIN = 5


def score(state: Fields) -> dict[str, int]:
    """Return each side's victory points, as they would count if the game ended now."""
    return {side: _points(state, side) for side in state.game.sides}


def _points(state: Fields, side: str) -> int:
    victory = state.rules.victory
    points = victory.start.get(side, 0) + state.points.get(side, 0) + state.game.bonus.get(side, 0)
    points += _for_places(state, side, every_turn=False)
    if rate := victory.losses.get(side):
        points += rate * lost(state, state.enemy(side))
    return points


def _for_places(state: Fields, side: str, *, every_turn: bool) -> int:
    return sum(
        place.points
        for place in state.rules.victory.places
        if place.every_turn == every_turn and place.side in (None, side)
        for hex in state.area(place.hexes)
        if control.holder(state, hex) == side
    )


def size(state: Fields, unit: ClassicUnit) -> int:
    """Return what a living unit counts for: 1, its steps, or the greater of its strengths."""
    count = state.rules.victory.count
    if count == "strength":
        return max(unit.attack, unit.defense)
    return unit.steps if count == "steps" else 1


def lost(state: Fields, side: str) -> int:
    """Return how much a side lacks of its full strength. A unit that will return is not lost."""
    total = 0
    for unit in state.units.of(side):
        alive = unit.hex or unit.returns or unit.box in (DUE, UNPLACED, EXITED)
        if unit.losses or not alive:
            total += size(state, unit.replace(losses=0, box=None))
            total -= size(state, unit) if alive else 0
    return total


def score_exit(state: control.F, unit: ClassicUnit, hex: Hex) -> control.F:
    """Give a side its points for a unit that has left the map from a hex."""
    victory = state.rules.victory
    ways = [way for way in victory.exits if way.side == unit.side and hex in state.area(way.hexes)]
    points = max(way.points for way in ways) * size(state, unit)
    return _scored(state, unit.side, points, victory.cite("exits"), f"the exit of {unit.id}")


def _scored(state: control.F, side: str, points: int, rule: str, cause: str) -> control.F:
    if not points:
        return state
    state = state.replace(points=state.points.set(side, state.points.get(side, 0) + points))
    return state.log(rule, f"{side} scores {points} for {cause}", facts.score(side, points))


def end_turn(state: Fields) -> Fields:
    """Score the places that count every turn, and end the game if it is won or its time is up."""
    victory = state.rules.victory
    for side in state.game.sides:
        points = _for_places(state, side, every_turn=True)
        state = _scored(state, side, points, victory.cite("places"), "the places that it holds")
    last = state.turn >= state.rules.last_turn
    for win in victory.wins:
        if (win.sudden or last) and all(_conditions(state, win)):
            return state.finish(victory.cite("wins"), Result(win.side, win.level))
    return state.finish(victory.cite("levels"), _on_points(state)) if last else state


def _conditions(state: Fields, win: Win) -> Iterator[bool]:
    held = [control.holder(state, hex) == win.side for hex in state.area(win.holds)]
    yield sum(held) >= (win.at_least or max(len(held), bool(win.holds)))
    yield lost(state, state.enemy(win.side)) >= win.enemy_losses
    gone = [unit for unit in state.units.at(EXITED) if unit.side == win.side]
    yield sum(size(state, unit) for unit in gone) >= win.exited
    yield not win.points or state.score()[win.side] >= win.points


def _on_points(state: Fields) -> Result:
    victory, points = state.rules.victory, state.score()
    leader = max(points, key=points.__getitem__)
    lead = points[leader] - points[state.enemy(leader)]
    if reached := [(least, level) for level, least in victory.levels.items() if lead >= least]:
        return Result(leader, max(reached)[1])
    return Result(victory.otherwise) if victory.otherwise else Result(None, "draw")


def objectives(state: Fields) -> dict[Hex, int]:
    """Return the places that either side scores for, and the exits, with their worth."""
    victory, worth = state.rules.victory, dict[Hex, int]()
    prizes = [
        *((place.hexes, place.points) for place in victory.places),
        *((win.holds, _WORTH_OF_A_WIN) for win in victory.wins),
        *((way.hexes, max(way.points, 1)) for way in victory.exits),
    ]
    for words, points in prizes:
        for hex in state.area(words):
            worth[hex] = worth.get(hex, 0) + points
    return worth
