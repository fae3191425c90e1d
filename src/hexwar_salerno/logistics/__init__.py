"""Supply (16.0), replacements (20.0), reinforcements (21.0) and the weather (22.0)."""
