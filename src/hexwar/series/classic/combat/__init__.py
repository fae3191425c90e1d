"""Who may attack, the odds, and what follows the roll."""
