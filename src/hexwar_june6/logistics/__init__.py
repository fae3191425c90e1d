"""Weather (4.0), supply (5.0), reinforcements (10.0), recovery (21.0) and isolation (22.0)."""
