"""Efficiency, steps, invasions, special units and events, victory (3.6, 3.8, 13, 14, 17, PB)."""
