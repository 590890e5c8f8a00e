"""Runs a tutorial's cells without a kernel."""

import ast

from tests.support.servers import ROOT

TUTORIALS = sorted((ROOT / "tutorials").glob("*.ipynb"))


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", ())


def run_cell(source, names):
    """Returns the value of its last line, as a notebook shows it."""
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, "<cell>", "exec"), names)
    return eval(ast.unparse(last), names)
