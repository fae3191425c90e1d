"""The endless hex plane, in axial coordinates."""

from typing import NamedTuple

# Each direction is a sixth of a turn from the one before it, so `d + 3` is opposite to `d`.
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


class Axial(NamedTuple):
    """A hex's axial coordinates: `q` is its column (or row), and `r` its place along that."""

    q: int
    r: int

    def neighbour(self, direction: int, distance: int = 1) -> "Axial":
        """Return the hex that is `distance` hexes away in a direction from 0 to 5."""
        dq, dr = DIRECTIONS[direction % 6]
        return Axial(self.q + dq * distance, self.r + dr * distance)

    def neighbours(self) -> tuple["Axial", ...]:
        """Return the six adjacent hexes, in order around this one."""
        return tuple(self.neighbour(direction) for direction in range(6))

    def distance(self, other: "Axial") -> int:
        """Return the distance to `other`, in hexes."""
        dq, dr = self.q - other.q, self.r - other.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def ring(self, radius: int) -> tuple["Axial", ...]:
        """Return the hexes exactly `radius` away, in order around this one."""
        if radius == 0:
            return (self,)
        return tuple(
            self.neighbour(corner, radius).neighbour(corner + 2, along)
            for corner in range(6)
            for along in range(radius)
        )

    def line(self, other: "Axial", *, other_side: bool = False) -> tuple["Axial", ...]:
        """Return the hexes on the straight line to `other`, both ends included.

        A line that runs along a hexside takes the same hex whichever end it is drawn from;
        `other_side` takes the hex across that hexside.
        """
        steps = self.distance(other)
        if steps == 0:
            return (self,)
        # In hundredths of a step, and nudged off the hexsides.
        scale, nudge = 100 * steps, -1 if other_side else 1
        return tuple(
            _nearest(
                self.q * scale + (other.q - self.q) * along + nudge,
                self.r * scale + (other.r - self.r) * along + 2 * nudge,
                scale,
            )
            for along in range(0, scale + 1, 100)
        )


def _nearest(q: int, r: int, scale: int) -> Axial:
    """Return the hex that holds the point `(q / scale, r / scale)`."""
    exact = (q, r, -q - r)
    whole = [(coordinate + scale // 2) // scale for coordinate in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] * scale - exact[axis]))
    whole[worst] -= sum(whole)
    return Axial(whole[0], whole[1])
