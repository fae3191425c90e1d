"""A state in each of the environments' render modes."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexwar.engine import State
from hexwar.errors import MissingExtra
from hexwar.render import png, svg
from hexwar.rl.actions import area_of

RENDER_MODES = ["svg", "ansi", "human", "rgb_array"]


def picture(state: State[Any, Any], mode: str) -> str | NDArray[np.uint8] | None:
    """Return SVG, plain text or pixels. In the `human` mode, print the text."""
    if mode == "svg":
        return svg(state)
    if mode == "rgb_array":
        return _pixels(state)
    stacks = (f"{unit.place} {unit.id} ({unit.side})" for unit in state.units.on_map())
    lines = [repr(state), *sorted(stacks), *map(str, state.events)]
    # A pack's names may hold a terminal's control codes.
    text = "\n".join("".join(filter(str.isprintable, line)) for line in lines)
    if mode == "ansi":
        return text
    print(text)
    return None


def _pixels(state: State[Any, Any]) -> NDArray[np.uint8]:
    try:
        from PIL import Image
    except ImportError:
        raise MissingExtra("rgb_array needs the `rl` extra: pip install pillow") from None
    drawing = png(state, area=area_of(state), margins=False, scale=0.5)
    return np.asarray(Image.open(io.BytesIO(drawing)).convert("RGB"))
