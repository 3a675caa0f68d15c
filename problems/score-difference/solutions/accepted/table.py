"""Dynamic programming over the set of pieces taken."""

MIDDLE = (5, 6, 9, 10)
OUTSIDE = 1 << 16


def ways_out(square: int) -> int:
    """The squares of which one must be empty. In a real game every empty square has a path to the outside."""
    if square not in MIDDLE:
        return OUTSIDE
    return sum(1 << (square + step) for step in (-4, -1, 1, 4))


class ScoreDifference:
    def maximize(self, board: tuple[str, ...]) -> int:
        pieces = [int(word) for row in board for word in row.split()]
        moves = [(1 << square, piece, ways_out(square)) for square, piece in enumerate(pieces)]
        lead = [0] * (1 << 16)
        for taken in range((1 << 16) - 2, -1, -1):
            ways = taken | OUTSIDE
            lead[taken] = max(
                [piece - lead[taken | bit] for bit, piece, way in moves if not taken & bit and ways & way]
            )
        return lead[0]
