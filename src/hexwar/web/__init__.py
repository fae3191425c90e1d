"""The board in a browser, which `hexwar serve` opens. It needs the `web` extra."""

__all__: list[str] = []
