"""Zones of control, where a unit can go, and the steps that take it there."""
