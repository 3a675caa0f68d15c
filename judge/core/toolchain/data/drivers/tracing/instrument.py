"""Rewrites solution.py as out/solution.py, which reports to judge_trace.py what it does: how often each block
runs, the two sides of each comparison, and the keys of its dicts and sets."""

import ast

COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
METHODS_WITH_A_KEY = ("add", "get", "setdefault")
TABLES = ("set", "frozenset", "Counter")


def call(function: str, *arguments: "ast.expr | int") -> ast.expr:
    nodes = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
    return ast.Call(ast.Attribute(ast.Name("judge_trace", ast.Load()), function, ast.Load()), nodes, [])


def traced_key(table: ast.expr, key: ast.expr) -> ast.expr:
    """Only a table with a plain name can be evaluated twice without side effects."""
    is_key = isinstance(table, ast.Name) and not isinstance(key, (ast.Slice, ast.Tuple, ast.Starred, ast.Constant))
    return call("key_in", table, key) if is_key else key


class Instrumenter(ast.NodeTransformer):
    def __init__(self, has_tables: bool) -> None:
        self.has_tables = has_tables
        self.sites = 0

    def new_site(self) -> int:
        self.sites += 1
        return self.sites - 1

    def count(self, block: "list[ast.stmt]") -> None:
        block[:0] = ast.parse(f"judge_trace.counts[{self.new_site()}] += 1").body

    def visit_block(self, node: "ast.FunctionDef | ast.For | ast.While | ast.If | ast.ExceptHandler") -> ast.AST:
        self.generic_visit(node)
        self.count(node.body)
        if isinstance(node, ast.If):
            self.count(node.orelse)
        return node

    visit_FunctionDef = visit_For = visit_While = visit_If = visit_ExceptHandler = visit_block

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs.insert(0, call("step", self.new_site()))
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        kind, right = type(node.ops[0]), node.comparators[0]
        if len(node.ops) == 1 and kind in COMPARISONS:
            return call("compare", self.new_site(), COMPARISONS.index(kind), node.left, right)
        if self.has_tables and kind in (ast.In, ast.NotIn):
            node.left = traced_key(right, node.left)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if self.has_tables:
            node.slice = traced_key(node.value, node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not node.args or isinstance(node.args[0], ast.Starred):
            return node
        if isinstance(node.func, ast.Attribute) and node.func.attr in METHODS_WITH_A_KEY:
            node.args[0] = traced_key(node.func.value, node.args[0])
        elif getattr(node.func, "id", getattr(node.func, "attr", "")) in TABLES:
            node.args[0] = call("all_keys", node.args[0])
        return node


def has_tables(tree: ast.AST) -> bool:
    """Watching every subscript is slow, so it is done only in a program that has a dict or a set."""
    return any(
        isinstance(node, (ast.Dict, ast.Set, ast.DictComp, ast.SetComp))
        or getattr(node, "id", getattr(node, "attr", "")) in (*TABLES, "dict", "defaultdict")
        for node in ast.walk(tree)
    )


def main() -> None:
    with open("solution.py", "rb") as source:
        tree = ast.parse(source.read())
    instrumenter = Instrumenter(has_tables(tree))
    instrumenter.visit(tree)
    # An import from __future__ has to stay first.
    futures = [place for place, each in enumerate(tree.body, 1) if getattr(each, "module", "") == "__future__"]
    first = max(futures, default=0)
    tree.body[first:first] = ast.parse(f"import judge_trace; judge_trace.start({instrumenter.sites})").body
    with open("out/solution.py", "w", encoding="utf-8") as traced:
        traced.write(ast.unparse(ast.fix_missing_locations(tree)))


main()
