import sys

if sys.argv[-1] == "0":
    print("a" * min(int(input()) + 1, 30))
else:
    print(len(input()) - 1)
