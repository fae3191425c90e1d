"""Boards and states as pictures: SVG, and PNG with the `png` extra."""

from hexwar.render.frame import RenderError
from hexwar.render.page import svg
from hexwar.render.raster import png

__all__ = ["RenderError", "png", "svg"]
