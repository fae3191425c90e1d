"""Declaring an attack, its odds and result, retreat and advance (R14, R15)."""
