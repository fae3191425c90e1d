"""Where the rivers can be crossed, as bridges are blown and built (8.43, 20.4, 20.5)."""

from hexwar.values import map_cache
from hexwar_june6.model.places import June6Board


class Rivers:
    """The steps that some blown bridges and some pontoon bridges leave on a map."""

    def __init__(self, board: June6Board, blown: frozenset[str], pontoons: frozenset[str]) -> None:
        self.board, wrecks = board, board.spans(blown)
        self.bridges = (board.bridges - wrecks) | board.spans(pontoons)
        """Over the bridges that stand."""
        self.unbridged = board.major_rivers - self.bridges
        """Over a major river where no bridge stands."""
        self.gaps = board.rivers - self.bridges
        """Wherever a bridge could be built."""
        self.minor_pontoons = bool(board.spans(pontoons) - board.major_rivers)
        """Whether a minor river has a pontoon bridge, so that the map cannot give its cost."""
        self.fords = (self.gaps if self.minor_pontoons else wrecks) - board.major_rivers
        """Over a minor river without a bridge, where the map's own cost leaves the river out."""
        self.passable = board.open_steps - self.unbridged
        """Every step that neither water nor a cliff forbids."""


rivers = map_cache(64)(Rivers)
