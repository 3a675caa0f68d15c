# Right, but searches the row for each label.
input()
labels = input().split()
print(sum(position - labels.index(label) for position, label in enumerate(labels)))
