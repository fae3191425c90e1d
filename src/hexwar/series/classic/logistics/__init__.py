"""Weather, supply, replacements, and the units that come onto the map."""
