"""The map key, counters, charts and the state's fields. Nothing here imports a chapter of rules."""
