from hexwar.grid import Grid, Numbering
from hexwar.mechanics import RetreatPolicy, retreat_paths

GRID = Grid.rectangle(Numbering(), "0101", "0505")


class TwoHexes(RetreatPolicy):
    """Two steps through open hexes: each further away if it can be, and to a haven if it can."""

    def __init__(self, open_hexes, havens=""):
        self.open_hexes, self.havens = open_hexes.split(), havens.split()

    def onward(self, path):
        return [h for h in GRID.neighbours(path[-1]) if h in self.open_hexes and len(path) < 3]

    def may_end(self, path):
        return len(path) == 3

    def strays(self, path):
        return GRID.distance(path[0], path[-1]) <= GRID.distance(path[0], path[-2])

    def rank(self, path):
        return (path[-1] not in self.havens,)


def retreats(*policy):
    return {" ".join(path[1:]) for path in retreat_paths("0303", TwoHexes(*policy))}


def test_every_equally_good_path_is_left_to_choose():
    assert retreats("0304 0204 0205 0305") == {"0304 0205", "0304 0305", "0204 0205"}


def test_the_best_rank_wins():
    assert retreats("0304 0204 0205 0305", "0305") == {"0304 0305"}


def test_a_path_strays_only_if_all_do_whatever_its_rank():
    assert retreats("0304 0204 0305", "0204") == {"0304 0305"}
    assert retreats("0304 0204") == {"0304 0204", "0204 0304"}


def test_a_retreat_never_doubles_back():
    assert retreats("0303 0304") == set()
