"""Command (6.0), and the activation of formations (3.6, 3.7, 7.0)."""
