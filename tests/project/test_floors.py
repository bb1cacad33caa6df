"""A floor imports only from itself and the floors below, and floor 1 no outside library."""

import ast
import sys
from importlib.util import resolve_name

import pytest

import rankmetrics_edu
from tools import ROOT

PACKAGE = ROOT / "rankmetrics_edu"
FLOORS = {
    1: [
        "markup",
        "registry",
        "saving",
        "spreadsheet",
        "explanation",
        "guards",
        "metrics",
        "mistakes",
        "notation",
        "passages",
        "ranking",
        "recipe",
        "sampling",
        "score_terms",
        "scoreboard",
        "ties",
    ],
    2: [
        "ap_conventions",
        "detection",
        "content",
        "course",
        "datasets",
        "diagnosis",
        "evaluation",
        "practice",
        "workspace",
    ],
    3: ["figures", "plots", "widgets"],
    4: ["__init__", "__main__", "classroom", "cli", "commands"],
}
FLOOR_OF = {part: floor for floor, parts in FLOORS.items() for part in parts}
MODULES = sorted(path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.py"))


def floor_of(name):
    """A public name, such as `Ranking`, stands on the floor of the module that defines it."""
    if name in rankmetrics_edu.__all__:
        name = getattr(rankmetrics_edu, name).__module__.split(".")[1]
    return FLOOR_OF[name or "__init__"]


def imports(module):
    """The dotted name of everything that a module imports, inside functions too."""
    package = ".".join([PACKAGE.name, *module.split("/")[:-1]])
    for node in ast.walk(ast.parse((PACKAGE / module).read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{source}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("module", MODULES)
def test_imports_go_down(module):
    part = module.split("/")[0].removesuffix(".py")
    assert part in FLOOR_OF, f"Give {part} a floor in FLOORS"
    floor = FLOOR_OF[part]
    for name in imports(module):
        top, _, rest = name.partition(".")
        if top == PACKAGE.name:
            assert floor_of(rest.split(".")[0]) <= floor, name
        elif floor == 1:
            assert top in sys.stdlib_module_names, name
