"""Cards, leaders, offensives, untried units, secrets and victory (R5 to R8, R18 to R21)."""
