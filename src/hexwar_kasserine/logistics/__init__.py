"""Weather and reinforcements (5), supply (6), and the return of lost headquarters (15.3)."""
