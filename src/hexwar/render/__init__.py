"""Boards and states as SVG, or as PNG with the `png` extra, and whole games as a web page."""

from hexwar.render import overlays, parts
from hexwar.render.page import svg
from hexwar.render.raster import png
from hexwar.render.replay import html

__all__ = ["html", "overlays", "parts", "png", "svg"]
