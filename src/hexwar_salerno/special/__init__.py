"""Victory (23.0), the invasion (24.0) and the campaign's own rules (S2)."""
