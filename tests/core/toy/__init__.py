"""A game of a few hexes that uses each part of the engine once."""

from tests.core.toy.game import Toy

__all__ = ["Toy"]
