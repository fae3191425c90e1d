"""One written order, read into the actions that carry it out."""

from collections.abc import Iterable, Iterator
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any

from hexwar.engine import verbs
from hexwar.engine.actions import Action, Verb
from hexwar.engine.orders.words import JOINERS, Words, by_words, words_of
from hexwar.engine.scripts import move_script
from hexwar.engine.state import State
from hexwar.errors import UnknownName, UsageError

if TYPE_CHECKING:
    from hexwar.engine.match import Match

_SHARED: list[Verb] = [getattr(verbs, name) for name in verbs.__all__]


def actions_of(order: str, match: "Match[Any]", seat: str) -> Iterable[Action]:
    """Return an order's actions. Each must be played before the next is asked for.

    Raises `UnknownName` or `UsageError` if the order cannot be read, and `IllegalAction` for an
    attack that the rules forbid.
    """
    state = match.state
    for action in state.actions():
        if words_of(str(action)) == words_of(order):
            return [action]
    try:
        return _Parser(order, match, seat).actions()
    except (UnknownName, UsageError):
        offered = state.view(seat).to_plain()["actions"] if seat in state.seats else []
        labelled = [each for each in offered if words_of(each["label"]) == words_of(order)]
        if len(labelled) != 1:
            raise
        return [Action.parse(labelled[0]["action"])]


def parts_of(order: str, state: State[Any, Any]) -> list[str]:
    """Return the orders in a text such as `place N1, place S2`, or else the text as one."""
    parts, known = [part.strip() for part in order.split(",")], _verbs(state)
    separate = all(Action.parse(part).verb in known for part in parts)
    return parts if separate and " with " not in order.casefold() else [order]


def ends_phase(order: str, phase: str) -> bool | None:
    """Return whether an order such as `end movement` names a phase; None if it names none."""
    words = words_of(order)
    named = _phase_named(words[1:]) if words[:1] == (verbs.END,) else set()
    return named <= set(words_of(phase)) if named - {"turn"} else None


def _phase_named(words: Iterable[str]) -> set[str]:
    return set(words) - {"the", "of", "my", "phase"}


def _verbs(state: State[Any, Any]) -> dict[str, Verb]:
    offered = [action.verb for action in state.actions() if isinstance(action.verb, Verb)]
    return {str(verb): verb for verb in (*_SHARED, *state.game.verbs, *offered)}


class _Parser:
    def __init__(self, order: str, match: "Match[Any]", seat: str) -> None:
        self._match = match
        self._state: State[Any, Any] = match.state
        self._words = Words(order, self._state, seat)

    def actions(self) -> Iterable[Action]:
        words, known = self._words, _verbs(self._state)
        if verb := words.take(*known):
            actions = self._after_verb(known[verb])
        elif words.at_unit():
            actions = self._after_units(words.units())
        else:
            first = words.rest[0][:60] if words.rest else ""
            raise UnknownName("order or unit", first, [*known, *self._state.units.ids])
        words.finish()
        return actions

    def _after_verb(self, verb: Verb) -> Iterable[Action]:
        words = self._words
        if verb in (verbs.MOVE, verbs.ADVANCE) and len(words.rest) > 1 and words.at_unit():
            units = words.units()
            return self._move(units) if verb == verbs.MOVE else self._advance(units)
        if verb == verbs.ATTACK and "with" in words.rest:
            hex = words.place()
            if not words.take("with"):
                words.finish()
            return self._attack(hex, words.units())
        if verb == verbs.END:
            return self._end()
        if verb.takes == "nothing":
            return [verb()]
        if verb.takes == "place":
            words.take("to", "in", "at")
            return [verb(words.place())]
        offered = [action.target for action in self._state.actions() if action.verb == verb]
        return [verb(words.unit(offered) if verb.takes == "unit" else self._word(offered))]

    def _end(self) -> Iterable[Action]:
        named, self._words.rest = _phase_named(self._words.rest), ()
        if named == {"turn"}:
            return self._end_turn()
        if not named <= set(words_of(self._state.phase)):
            raise UsageError(f"this is the {self._state.phase} phase")
        return [verbs.END()]

    def _end_turn(self) -> Iterator[Action]:
        def whose(state: State[Any, Any]) -> object:
            return state.turn, state.player, state.side

        yield verbs.END()
        while whose(now := self._match.state) == whose(self._state):
            if verbs.END() not in now.actions():
                return
            yield verbs.END()

    def _after_units(self, units: list[str]) -> Iterable[Action]:
        words = self._words
        if words.take("attack", "attacks"):
            return self._attack(words.place(), units)
        if words.take("advance", "advances"):
            return self._advance(units)
        words.take("move", "moves")
        return self._move(units)

    def _move(self, ids: list[str]) -> Iterable[Action]:
        words, units = self._words, self._state.party(ids)
        if words.rest and words.rest[0] in JOINERS:
            words.finish()
        if words.take("from") and (origin := words.place()) != units[0].place:
            raise UsageError(f"{units[0].id} is in {units[0].place}, not in {origin}")
        via = words.places(until=["to"]) if words.take("via") else []
        words.take("to")
        path = words.places(until=["via"])
        path = [*via, *(words.places() if words.take("via") else []), *path]
        return move_script(self._match, units, path if len(path) > 1 else path[0])

    def _advance(self, ids: list[str]) -> Iterator[Action]:
        self._words.take("to", "into")
        place, match = self._words.place(), self._match

        def advance() -> Iterator[Action]:
            for id in ids:
                yield verbs.SELECT(id)
                if match.state.unit(id).place != place:  # With one way open, selecting is enough.
                    yield verbs.ADVANCE(place)

        return advance()

    def _attack(self, hex: str, units: list[str]) -> list[Action]:
        """Read the game's own choices, which are the keywords of its `attack_script`."""
        words, game = self._words, self._state.game
        parameters = signature(self._state.attack_script).parameters.values()
        defaults = {p.name: p.default for p in parameters if p.kind is Parameter.KEYWORD_ONLY}
        choices: dict[str, Any] = {}
        while words.rest:
            before = words.rest
            words.take(*JOINERS)
            if not (key := words.take(*defaults)):
                if not choices or not isinstance(choices[last := list(choices)[-1]], list):
                    words.rest = before
                    words.finish()
                key = last
            value = self._word([*game.words(), *game.tables.names])
            several = isinstance(defaults[key], tuple)
            choices[key] = [*choices.pop(key, []), value] if several else value
        return self._state.attack_script(hex, units, **choices)

    def _word(self, known: list[str]) -> str:
        """Read one of the `known` words, or a unit, or else any word for the rules to judge."""
        words = self._words
        if found := words.named(by_words((word, word) for word in known)):
            return found[0]
        if words.at_unit():
            return words.unit(known)
        if not words.rest:
            raise UsageError("the order ends where a choice should follow")
        return words.take(words.rest[0])
