"""Tools for testing a game's rules."""

from hexwar.testing.examples import assert_refused, play

__all__ = ["assert_refused", "play"]
