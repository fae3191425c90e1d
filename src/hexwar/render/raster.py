"""From SVG to PNG."""

from collections.abc import Iterable

from hexwar.errors import MissingExtra, UsageError
from hexwar.grid import Hex
from hexwar.render.markup import Block, document, text
from hexwar.render.page import Subject, svg
from hexwar.render.shading import Overlay

_SCALES = (0.1, 8)


def png(
    subject: Subject,
    *,
    area: str | Iterable[Hex] | None = None,
    title: str | None = None,
    margins: bool = True,
    overlays: Overlay | Iterable[Overlay] = (),
    scale: float = 1.5,
) -> bytes:
    """Draw a map as `svg` does, and return the bytes of a PNG file.

    `scale` enlarges the picture, and may be from 0.1 to 8. The other arguments are those of `svg`.

    Raises:
        MissingExtra: The `png` extra is not installed.
        UsageError: The scale is out of range, or no font is installed.
    """
    least, most = _SCALES
    if not least <= scale <= most:
        raise UsageError(f"the scale must be from {least} to {most}, not {scale:g}")
    drawing = svg(subject, area=area, title=title, margins=margins, overlays=overlays)
    # With no font to use, resvg leaves out all text and says nothing.
    lettered, blank = (document(Block(text(words, 9j, 9), 9, 9)) for words in ("H", ""))
    if _rasterised(lettered, 1) == _rasterised(blank, 1):
        raise UsageError("PNG needs a font: install DejaVu Sans or Liberation Sans, or use SVG")
    return _rasterised(drawing, scale)


def _rasterised(drawing: str, scale: float) -> bytes:
    try:
        import resvg_py
    except ImportError:
        raise MissingExtra("PNG needs the `png` extra: pip install resvg-py, or use SVG") from None
    return bytes(resvg_py.svg_to_bytes(svg_string=drawing, zoom=scale))
