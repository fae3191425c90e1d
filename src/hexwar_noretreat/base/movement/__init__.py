"""Terrain, zones of control, control of places, and moving (R2.11, R13, R16)."""
