"""Games as environments for learning agents."""

from hexwar.rl.factory import env

__all__ = ["env"]
