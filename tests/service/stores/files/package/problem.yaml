name: Sums
