"""Reading a game's components: CSV for grids of values, TOML for the rest."""

from hexwar.packs import cells
from hexwar.packs.pack import Pack

__all__ = ["Pack", "cells"]
