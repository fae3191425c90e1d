"""The counters, places, charts and the state's fields (2, 3.3 to 3.6). It imports no rule."""
