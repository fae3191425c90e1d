"""A player's written orders: their `words`, the `parser` of one, and their `execution`."""
