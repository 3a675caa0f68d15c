# Always takes the largest free piece, whatever that uncovers.
class ScoreDifference:
    def maximize(self, board):
        left = dict(enumerate(int(word) for row in board for word in row.split()))
        lead, sign = 0, 1
        while left:
            free = [s for s in left if s not in (5, 6, 9, 10) or any(s + d not in left for d in (-4, -1, 1, 4))]
            lead += sign * left.pop(max(free, key=left.get))
            sign = -sign
        return lead
