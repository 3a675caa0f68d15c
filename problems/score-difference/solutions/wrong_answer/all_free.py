# Treats every piece as free, so the players just take 16, 15, 14 and so on.
import sys

pieces = sorted(map(int, sys.stdin.read().split()), reverse=True)
print(sum(pieces[0::2]) - sum(pieces[1::2]))
