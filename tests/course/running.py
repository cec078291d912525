"""The course's notebooks, each run once in this process, so that tests can reach their widgets and variables."""

import ast
from contextlib import chdir, contextmanager
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

import nbformat
import pandas as pd
import pytest

from kit.resources import NOTEBOOKS

PATHS = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("*.ipynb"))}
LEFT_OUT = [] if find_spec("stanza") else ["07"]


class Run(NamedTuple):
    names: dict
    """The notebook's variables, after its last cell."""
    values: dict
    """What each code cell showed, by its source."""

    def only(self, kind):
        """The one thing of this type that the notebook shows."""
        (value,) = [value for value in self.values.values() if isinstance(value, kind)]
        return value


@cache
def cells(number):
    return nbformat.read(PATHS[number], as_version=4).cells


@contextmanager
def beside_the_notebooks():
    """Where they find their sample. The display option that they set is put back afterwards."""
    with chdir(NOTEBOOKS), pd.option_context("display.max_colwidth", pd.get_option("display.max_colwidth")):
        yield


def execute(source, names):
    """Run a cell, and return the value of its last line if that is an expression."""
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None
    with beside_the_notebooks():
        exec(compile(tree, "<cell>", "exec"), names)
        return last and eval(compile(ast.Expression(last), "<cell>", "eval"), names)


@cache
def ran(number):
    if number in LEFT_OUT:
        pytest.skip("this notebook needs the extra 'stanza'")
    names = {}
    return Run(names, {cell.source: execute(cell.source, names) for cell in cells(number) if cell.cell_type == "code"})
