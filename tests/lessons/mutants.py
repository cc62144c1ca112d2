"""Every way of making one small change to a function's source."""

import ast
from copy import deepcopy

_COMPARISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE]
_CONTAINERS = ["tuple", "set", "sorted"]
_CONFUSED = [
    _CONTAINERS,
    ["all", "any"],
    ["sum", "len"],
    ["combinations", "permutations"],
    ["a", "b"],
    ["joined", "previous"],
    ["itemset", "subset", "basket"],
    ["level", "candidates", "counts", "found"],
]


def mutants(source):
    tree = ast.parse(source)
    made = {}
    for at, node in enumerate(ast.walk(tree)):
        for replacement in _replacements(node):
            copy = deepcopy(tree)
            target = list(ast.walk(copy))[at]
            made[ast.unparse(_Replace(target, replacement).visit(copy))] = None
    return [each for each in made if each != ast.unparse(tree)]


class _Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def _called(name, node):
    return ast.Call(ast.Name(name), [node], [])


def _replacements(node):
    match node:
        case ast.Compare(left, [operator], rights):
            others = [ast.NotIn] if isinstance(operator, ast.In) else _COMPARISONS
            yield from (ast.Compare(left, [other()], rights) for other in others)
            yield from (ast.Constant(True), ast.UnaryOp(ast.Not(), node))
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BinOp(left, _, right):
            yield from (left, ast.BinOp(left, ast.Add(), right), ast.Constant(2))
        case ast.Name(name, ast.Load()):
            yield from (ast.Name(other) for names in _CONFUSED if name in names for other in names)
        case ast.Call(function, arguments):
            yield from arguments[:1]
            yield ast.Call(function, arguments[::-1], [])
            yield ast.UnaryOp(ast.Not(), node)
        case ast.Subscript(value, _, ast.Load()) | ast.Starred(value):
            yield value
        case ast.Slice(lower, upper):
            yield ast.Slice(upper, lower)
        case ast.Tuple(members, ast.Load()):
            yield from (ast.List(members), ast.Set(members), ast.Tuple(members[::-1]), members[-1])
            yield from (_called(name, node) for name in _CONTAINERS)
        case ast.ListComp(member, loops):
            yield from (ast.SetComp(member, loops), ast.GeneratorExp(member, loops))
            yield from (_called(name, node) for name in _CONTAINERS)
        case ast.While(test, body):
            yield from (ast.If(test, body, []), ast.While(ast.Constant(True), body, []))
        case ast.Assign() | ast.Expr():
            yield ast.Pass()
