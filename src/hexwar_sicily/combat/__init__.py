"""Declaring, refusing and fighting attacks, and what follows the roll (8.1, 8.2, 9.0, 10.0)."""
