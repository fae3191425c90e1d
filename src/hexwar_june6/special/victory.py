"""How each scenario is won (PB2.6, PB2.8, PB3.5, PB4.10, PB5.10, PB6.11)."""

from collections.abc import Callable, Mapping

from hexwar.engine import Result
from hexwar.grid import Hex, HexSet
from hexwar_june6.activation.command import members
from hexwar_june6.model.places import CAEN, CHERBOURG, ODON, ST_LO
from hexwar_june6.model.state import June6Fields
from hexwar_june6.model.units import ALLIED, GERMAN
from hexwar_june6.movement.control import objective_hexes
from hexwar_june6.movement.terrain import CHERBOURG_ABANDONED
from hexwar_june6.special.scenarios import in_play

_MAJOR, _MINOR = "major victory", "minor victory"
_DRAW = Result(None, "draw")
_LEVELS = (
    Result(ALLIED, _MAJOR),
    Result(ALLIED, _MINOR),
    Result(GERMAN, _MINOR),
    Result(GERMAN, _MAJOR),
)
_EPSOM_ENDS, _BRIDGEHEAD_HEXES, _SS_DIVISIONS_LEAVING = 13, 3, 2
_FRONTAGE, _FRONTAGE_RANGE = 5, 20


def _worth(state: June6Fields, name: str, turn: int) -> int:
    abandoned = name == CHERBOURG and state.has_shown(*CHERBOURG_ABANDONED)
    if abandoned and turn >= (state.game.charts.chits[CHERBOURG_ABANDONED].turn or 0):
        return 0
    return state.game.charts.points(name, turn) or 0


def victory_points(state: June6Fields) -> int:
    """The Allied points. A place that is overdue counts against them before it is taken."""
    points = state.victory_points + state.game.net_bonus(ALLIED)
    for name in objective_hexes(state.board, state.game.charts.victory):
        if name in state.captured:
            points += _worth(state, name, state.captured[name])
        else:
            points += min(0, _worth(state, name, state.turn))
    return points


def _over(state: June6Fields) -> bool:
    return state.turn >= state.rules.last_turn


def _campaign(state: June6Fields) -> Result | None:
    rules, points = state.rules, victory_points(state)
    points -= int(state.options["level-shift"])
    if state.options["storm-handicap"]:
        points += state.storms - 1
    if state.turn == rules.checkpoint and points < rules.checkpoint_points:
        return Result(GERMAN, _MAJOR)
    if not _over(state):
        return None
    if points < rules.points_to_win:
        return Result(GERMAN, _MINOR)
    return Result(ALLIED, _MAJOR if points >= rules.major_victory else "limited victory")


def _first_week(state: June6Fields) -> Result:
    return Result(ALLIED if victory_points(state) >= state.rules.points_to_win else GERMAN)


def _cherbourg(state: June6Fields) -> Result | None:
    if not state.occupied(GERMAN):
        level = max(0, 2 - (state.rules.last_turn - state.turn))
    elif _over(state):
        level = 3
    else:
        return None
    return _LEVELS[max(0, level - bool(state.options["reinforced-cherbourg"]))]


def _st_lo(state: June6Fields) -> Result:
    city, allies = state.board.named(ST_LO), state.occupied(ALLIED)
    return _LEVELS[next((n for n in range(3) if city.within(n + 1) & allies), 3)]


def _odon(state: June6Fields) -> HexSet:
    return state.board.hexes("south_of_odon")


def _north_caen(state: June6Fields) -> HexSet:
    return state.board.named(CAEN) - state.board.hexes("east_of_orne")


def _bridgehead(state: June6Fields) -> int:
    return len(_odon(state) & state.occupied(ALLIED))


def _epsom(state: June6Fields) -> Result:
    short = _BRIDGEHEAD_HEXES - _bridgehead(state)
    return Result(ALLIED) if short <= 0 else _DRAW if short == 1 else Result(GERMAN)


def _caen(state: June6Fields) -> Result:
    if not _north_caen(state) & state.occupied(GERMAN):
        return Result(ALLIED)
    return _DRAW if state.board.named(CAEN) & state.occupied(ALLIED) else Result(GERMAN)


def _epsom_and_caen(state: June6Fields) -> Result:
    """A side that alone fails to withdraw its units (PB6.103) loses the Epsom half."""
    rules = state.rules
    allies_left = not any(unit.id in rules.resting for unit in state.units.on_map(ALLIED))
    gone = sum(not any(unit.hex for unit in members(state, name)) for name in rules.must_attack)
    germans_left = gone >= _SS_DIVISIONS_LEAVING
    epsom = ODON in state.captured if allies_left == germans_left else allies_left
    return (Result(GERMAN), _DRAW, Result(ALLIED))[epsom + (_caen(state) == Result(ALLIED))]


_JUDGES: dict[str, tuple[str, Callable[[June6Fields], Result | None]]] = {
    "campaign": ("PB2.61", _campaign),
    "first-week": ("PB3.5", _first_week),
    "cherbourg": ("PB4.10.1", _cherbourg),
    "st-lo": ("PB5.101", _st_lo),
    "epsom": ("PB6.111", _epsom),
    "caen": ("PB6.112", _caen),
    "epsom-caen": ("PB6.113", _epsom_and_caen),
}
_MAY_END_EARLY = (_campaign, _cherbourg)


def check_victory(state: June6Fields) -> June6Fields:
    """End the game if its scenario says so."""
    halfway = state.rules.victory == "epsom-caen" and state.turn == _EPSOM_ENDS
    if halfway and _bridgehead(state) >= _BRIDGEHEAD_HEXES:
        state = state.replace(captured=state.captured.set(ODON, state.turn))
        state = state.log("PB6.111", "the Allies have their bridgehead over the Odon")
    rule, judge = _JUDGES[state.rules.victory]
    result = judge(state) if _over(state) or judge in _MAY_END_EARLY else None
    return state.finish(rule, result) if result else state


def _frontage(state: June6Fields, hexes: HexSet) -> dict[Hex, int]:
    """Where any few of many hexes would win, those nearest to the Allies are the ones at stake."""
    hexes, allies = hexes & in_play(state), state.occupied(ALLIED)
    for _ in range(_FRONTAGE_RANGE):
        if len(hexes & allies) >= _FRONTAGE:
            return dict.fromkeys(hexes & allies, 1)
        allies = allies.within(1)
    return dict.fromkeys(hexes, 1)


def objectives(state: June6Fields) -> Mapping[Hex, int]:
    """The hexes that both sides fight for, with their worth."""
    board = state.board
    match state.rules.victory:
        case "cherbourg":
            holding_out = state.occupied(GERMAN) if state.cherbourg_breached else ()
            return dict.fromkeys(board.named(CHERBOURG) | holding_out, 1)
        case "st-lo":
            return _frontage(state, board.named(ST_LO).within(2))
        case "epsom":
            return _frontage(state, _odon(state))
        case "caen":
            return dict.fromkeys(_north_caen(state), 1)
        case "epsom-caen":
            return _frontage(state, _odon(state)) | dict.fromkeys(_north_caen(state), 1)
    return {
        hex: max(1, _worth(state, name, state.captured.get(name, state.turn)))
        for name, hexes in objective_hexes(board, state.game.charts.victory).items()
        for hex in hexes
    }
