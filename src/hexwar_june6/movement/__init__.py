"""Terrain and moves (8.0), zones of control (11.0), engineers (20.0), and control of places."""
