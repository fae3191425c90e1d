"""Terrain and moves (5.0), zones and bonds (6.0, 7.0), control, and naval transport (18.0)."""
