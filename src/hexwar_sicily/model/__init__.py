"""The components and the state's fields. Nothing here imports a rule."""
