"""Reading a game's components: CSV for grids of values, TOML for the rest."""

from hexwar.packs import cells, declared
from hexwar.packs.needs import Needs
from hexwar.packs.pack import Pack

__all__ = ["Needs", "Pack", "cells", "declared"]
