"""Declaration and evasion (9), artillery (10), air power (11), combat and results (12, 13)."""
