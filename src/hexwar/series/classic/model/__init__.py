"""What a game folder says, and the fields of a state. Nothing here imports a rule."""
