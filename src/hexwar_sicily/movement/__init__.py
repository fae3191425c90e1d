"""Control, zones of control, terrain, moving and reacting (3.2, 3.4, 7.0, 8.3)."""
