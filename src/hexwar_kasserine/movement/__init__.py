"""Control and zones (3.1, 3.2), movement (7, 8, 9.3), interdicted roads, and Rommel's escape."""
