# Gives each number, from the largest down, to the lighter part.
input()
numbers = [int(word) for word in input().split()]
parts = [""] * len(numbers)
lead = 0
for index in sorted(range(len(numbers)), key=lambda i: -numbers[i]):
    parts[index] = "R" if lead > 0 else "L"
    lead += -numbers[index] if lead > 0 else numbers[index]
print("".join(parts))
