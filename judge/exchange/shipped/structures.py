"""Conditions on a whole graph, grid or layout. The exporter joins this file to validate.py."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

Figure = Any  # a tuple of numbers


def depths_from(start: int, successors: "dict[int, list[int]]") -> "dict[int, int]":
    depths, queue = {start: 0}, [start]
    for vertex in queue:
        for other in successors.get(vertex, ()):
            if other not in depths:
                depths[other] = depths[vertex] + 1
                queue.append(other)
    return depths


def successors_in(edges: "list[Figure]") -> "dict[int, list[int]]":
    successors = defaultdict(list)
    for a, b in edges:
        successors[a].append(b)
    return successors


def has_directed_cycle(edges: "list[Figure]") -> bool:
    successors, waiting = successors_in(edges), Counter(b for _, b in edges)
    free = [vertex for vertex in successors if vertex not in waiting]
    while free:
        for vertex in successors.pop(free.pop(), []):
            waiting[vertex] -= 1
            free += [vertex] if waiting[vertex] == 0 else []
    return bool(successors)


def graph_flaw(graph: Any, vertices: int, edges: "list[Figure]", start: Any, goal: Any) -> str:
    """Empty if there is none. `start` and `goal` are the values of from= and to=, or None."""
    directed, is_tree, first = graph["directed"], graph["edges"] is None, graph["base"]
    if (graph["simple"] or graph["no_loops"]) and any(a == b for a, b in edges):
        return "has a loop"
    if graph["ordered"] and any(a > b for a, b in edges):
        return "has an edge with its higher end first"
    if graph["simple"] and len({edge if directed else (min(edge), max(edge)) for edge in edges}) < len(edges):
        return "has a repeated edge"
    turned = [(b, a) for a, b in edges]
    neighbours = successors_in(edges + turned)
    depths: dict[int, int] = {}
    pieces = vertices - len(neighbours)
    for vertex in neighbours:
        if vertex not in depths:
            depths.update(depths_from(vertex, neighbours))
            pieces += 1
    if graph["connected"] and pieces > 1:
        return "is not connected"
    if graph["acyclic"] and (has_directed_cycle(edges) if directed else len(edges) > vertices - pieces):
        return "has a cycle"
    if graph["bipartite"] and any(depths[a] == depths[b] for a, b in edges):
        return "is not bipartite"
    paths = [(start, goal)] if (start, goal) != (None, None) else []
    paths += [(first, None)] if graph["strong"] or (directed and is_tree) else []
    paths += [(None, first)] if graph["strong"] else []
    for a, b in paths:
        successors = successors_in(turned if a is None else edges) if directed else neighbours
        reached = depths_from(b if a is None else a, successors)
        if len(reached) < vertices if None in (a, b) else b not in reached:
            return f"lacks a path to {b}" if a is None else f"lacks a path from {a}"
    return ""


def has_way(grid: Any, rows: "list[Any]") -> bool:
    # A wall after each row, and a row of them after the last, also close the left and the top.
    wall, width = grid["wall"], len(rows[0]) + 1 if rows else 1
    cells = [cell for row in rows for cell in (*row, wall)]
    if grid["connected"] or width == 1:
        goals = [place for place, cell in enumerate(cells) if cell != wall]
    else:
        ends = ((grid["from"], 0), (grid["to"], len(cells) - 2))
        if any(end is not None and end not in cells for end, _ in ends):
            return False
        goals = [corner if end is None else cells.index(end) for end, corner in ends]
    unseen = [cell != wall for cell in cells] + [False] * width
    if not all(unseen[goal] for goal in goals):
        return False
    stack = goals[:1]
    while stack:
        place = stack.pop()
        if unseen[place]:
            unseen[place] = False
            stack += (place - 1, place + 1, place - width, place + width)
    return not any(unseen[goal] for goal in goals)


def is_alike(source: "list[Any]", copy: "list[Any]", changes: int, shuffled: bool) -> bool:
    """A change replaces an item, or is one of the extra items of the longer list."""
    shorter, longer = sorted((source, copy), key=len)
    replacements = changes - (len(longer) - len(shorter))
    if replacements < 0 or replacements >= len(shorter):
        return replacements >= 0
    if shuffled:
        return sum((Counter(shorter) - Counter(longer)).values()) <= replacements
    if len(shorter) == len(longer):
        return sum(int(a != b) for a, b in zip(shorter, longer)) <= replacements
    tried = 0  # Most copies need far fewer replacements than are allowed.
    while not is_nearly_subsequence(shorter, longer, tried):
        if tried == replacements:
            return False
        tried = min(2 * tried + 1, replacements)
    return True


def is_nearly_subsequence(shorter: "list[Any]", longer: "list[Any]", replacements: int) -> bool:
    matched = [0] * (replacements + 1)  # for each number of replacements, the longest prefix so far
    for item in longer:
        replaced = [0] + [length + 1 for length in matched]
        matched = [max(done + (shorter[done] == item), other) for done, other in zip(matched, replaced)]
        if len(shorter) in matched:
            return True
    return False


def is_balanced(text: str, brackets: "list[str]") -> bool:
    closing, owed = dict(zip(brackets[::2], brackets[1::2])), []
    for letter in text:
        if letter in closing:
            owed.append(closing[letter])
        elif not owed or owed.pop() != letter:
            return False
    return not owed


def turn(a: Figure, b: Figure, c: Figure) -> int:
    return int((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))


def height(point: Figure, side: Figure) -> int:
    return turn(side[0], side[1], point)


def cross(a: Figure, b: Figure) -> bool:
    return height(a[0], b) * height(a[1], b) < 0 and height(b[0], a) * height(b[1], a) < 0


def is_simple(corners: "list[Figure]") -> bool:
    """A line sweeps over the vertices, each with its neighbours. `sides` are those it meets, from below."""
    sides: list[Figure] = []
    for point, *neighbours in sorted(corners):
        low, high = 0, len(sides)
        while low < high:
            middle = (low + high) // 2
            low, high = (middle + 1, high) if height(point, sides[middle]) > 0 else (low, middle)
        while high < len(sides) and height(point, sides[high]) == 0:
            high += 1
        if any(end != point for _, end in sides[low:high]):
            return False
        ends = [end for end in neighbours if end > point]
        if len(ends) == 2 and turn(point, ends[0], ends[1]) < 0:
            ends.reverse()
        sides[low:high] = [(point, end) for end in ends]
        if any(0 < at < len(sides) and cross(sides[at - 1], sides[at]) for at in (low, low + len(ends))):
            return False
    return True


def is_polygon(layout: Any, points: "list[Figure]") -> bool:
    corners = list(zip(points, points[1:] + points[:1], points[-1:] + points[:-1]))
    area = sum(turn((0, 0), point, after) for point, after, _ in corners)
    if len(set(points)) < len(points) or area == 0 or area * layout["turning"] < 0:
        return False
    least = 0 if layout["touching"] else 1
    if layout["kind"] == "convex_polygon" and any(turn(*corner) * area < least for corner in corners):
        return False
    return is_simple(corners)


def has_no_three_on_a_line(points: "list[Figure]") -> bool:
    # Slopes with this many binary places differ if the fractions do.
    places = 2 * max((abs(x) for x, _ in points), default=0).bit_length() + 2
    for done, (a, b) in enumerate(points):
        if len({((y - b) << places) // (x - a) if x != a else None for x, y in points[:done]}) < done:
            return False
    return len(set(points)) == len(points)


def are_apart(kind: str, touching: bool, shapes: "Sequence[Figure]") -> bool:
    """Of the shapes that a sweeping line meets, two that clash are neighbours at some time."""
    discs, gap = kind == "disjoint_circles", 0 if touching else 1
    boxes = [(a, 0, b, 1) for a, b in shapes] if kind == "disjoint_intervals" else shapes
    boxes = [(x - r, y - r, x + r, y + r) for x, y, r in shapes] if discs else boxes
    if any(min(right - left, top - bottom) + gap <= 0 for left, bottom, right, top in boxes):
        return False

    def clash(a: int, b: int) -> bool:
        if not discs:
            return bool(max(boxes[a][1], boxes[b][1]) < min(boxes[a][3], boxes[b][3]) + gap)
        (x, y, r), (u, v, s) = shapes[a], shapes[b]
        return bool((x - u) ** 2 + (y - v) ** 2 < (r + s) ** 2 + gap)

    events = [(box[0], True, i) for i, box in enumerate(boxes)]
    events += [(box[2] + gap, False, i) for i, box in enumerate(boxes)]
    met: list[Figure] = []
    for _, enters, shape in sorted(events):
        entry = (boxes[shape][1] + boxes[shape][3], shape)
        at = bisect_left(met, entry)
        met[at : at + (not enters)] = [entry] * enters
        if any(0 < i < len(met) and clash(met[i - 1][1], met[i][1]) for i in range(at, at + 1 + enters)):
            return False
    return True


def meets_layout(layout: Any, figures: "list[Figure]") -> bool:
    if any(abs(number) > 10**18 for figure in figures for number in figure):
        return False
    if layout["kind"] == "no_three_collinear":
        return has_no_three_on_a_line(figures)
    if layout["kind"].endswith("polygon"):
        return is_polygon(layout, figures)
    return are_apart(layout["kind"], layout["touching"], figures)
