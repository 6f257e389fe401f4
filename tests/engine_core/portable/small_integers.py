"""Plays with every sum in the engine checked against the integers that a Pico keeps off the heap.

CPython only. Prints how many results it checked.
"""

import ast
import builtins
import contextlib
import io
from importlib.machinery import SourceFileLoader

checked = 0


def small(value):
    global checked
    checked += 1
    assert type(value) is not int or -(2**30) <= value < 2**30, value
    return value


def guarded(node):
    return ast.Call(ast.Name("_small", ast.Load()), [node], [])


class Guard(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return guarded(self.generic_visit(node))

    visit_UnaryOp = visit_BinOp  # noqa: N815

    def visit_AugAssign(self, node):
        result = ast.parse(ast.unparse(node.target), mode="eval").body
        return [self.generic_visit(node), ast.Expr(guarded(result))]


def get_code(loader, name, unguarded=SourceFileLoader.get_code):
    if not name.startswith("engine_core"):
        return unguarded(loader, name)
    tree = Guard().visit(ast.parse(loader.get_source(name)))
    return compile(ast.unparse(ast.fix_missing_locations(tree)), loader.path, "exec")


if __name__ == "__main__":
    builtins._small = small
    SourceFileLoader.get_code = get_code
    import transcript

    with contextlib.redirect_stdout(io.StringIO()):
        transcript.main((2**30 - 1,))
    print(checked)
