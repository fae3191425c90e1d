"""Combat and its results (12.0 to 15.0), with artillery, aircraft and ships (16.0 to 18.0)."""
