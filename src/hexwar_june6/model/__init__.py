"""The counters, the map, the charts and the state's fields. Nothing here imports a rule."""
