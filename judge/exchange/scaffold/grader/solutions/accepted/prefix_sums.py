def best_run(a: "list[int]") -> int:
    best, total, lowest = a[0], 0, 0
    for value in a:
        total += value
        best, lowest = max(best, total - lowest), min(lowest, total)
    return best
