"""What one seat may know of a state."""

from random import Random
from typing import TYPE_CHECKING, Any

from hexwar.engine.actions import Action
from hexwar.engine.events import Event, Result
from hexwar.engine.menu import menu_of
from hexwar.pieces import Unit, Units

if TYPE_CHECKING:
    from hexwar.engine.state import State


HIDDEN = "?"
"""The text that replaces a secret, in a seat's view and in its record."""


class View:
    """What one seat may know of a state. It holds no secret of another seat, and no seed.

    Attributes:
        seat: Whose view it is.
        player: The seat that acts next, `CHANCE`, or None once the game is over.
        known: The state with the secrets blanked out. Ask it about reach, supply and the like, but
            play on from a `sample`.
    """

    __slots__ = ("_actions", "known", "player", "seat")

    def __init__(self, state: "State[Any, Any]", seat: str) -> None:
        menu = None if state.result else menu_of(state)
        self.seat, self.player = seat, menu.player if menu else None
        self._actions = menu.actions if menu and menu.player == seat else ()
        events = state.events
        for event in events:
            if event.seen_by is not None:
                events = tuple([event for event in events if event.known_to(seat)])
                break
        self.known: State = state.redacted(seat).replace(events=events, forced=(), trail=None)

    @property
    def turn(self) -> int:
        """The game turn."""
        return self.known.turn

    @property
    def phase(self) -> str:
        """The phase's name."""
        return self.known.phase

    @property
    def units(self) -> Units[Unit]:
        """The units, as far as this seat knows them."""
        return self.known.units

    @property
    def events(self) -> tuple[Event, ...]:
        """What this seat saw of the last action's effects."""
        return self.known.events

    @property
    def result(self) -> Result | None:
        """How the game ended, or None until it is over."""
        return self.known.result

    def actions(self) -> tuple[Action, ...]:
        """Return this seat's legal actions; none while another is to act."""
        return self._actions

    def sample(self, rng: Random | None = None) -> "State":
        """Return a state that can be played on, with random guesses for the secrets."""
        return self.known.resampled(self.seat, rng or Random())

    def to_plain(self) -> dict[str, Any]:
        """Give all that a front end needs, and no secret.

        Returns:
            Data for `json.dumps`, which `hexwar.json_schema("view")` describes.

        Examples:
            >>> import hexwar
            >>> plain = hexwar.load("salerno").start("tournament").view("german").to_plain()
            >>> [action["action"] for action in plain["actions"]]
            ['place N1', 'place N2']
        """
        from hexwar.engine.front_end.view import plain_view  # It imports this module.

        return plain_view(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (self.seat, self.known) == (other.seat, other.known)

    def __hash__(self) -> int:
        return hash((self.seat, self.known))

    def __repr__(self) -> str:
        return f"<{self.seat}'s view of {self.known!r}>"
