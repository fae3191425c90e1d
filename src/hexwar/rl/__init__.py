"""Games as environments for learning agents."""

from hexwar.rl.factory import env, solo_env

__all__ = ["env", "solo_env"]
