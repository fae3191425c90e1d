"""Attacks (8.0 to 10.0), defense, retreat and recovery (11.0 to 13.0), advances and support."""
