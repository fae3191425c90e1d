"""Weather, supply, ports, transport, replacements, engineering (3.7, 5, 6, 11, 12, 15, 16)."""
