"""Write exercises/ from solutions/: python -m tools.exercises [solutions/NAME.ipynb ...]

docs/contributing.md describes the cell tags that steer it.
"""

import ast
import re
import sys
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from rankmetrics_edu.content import folder_name
from rankmetrics_edu.diagnosis.own_work import fingerprint
from tools import ROOT

CONTENT = ROOT / "rankmetrics_edu" / "content"


def generate(solution: Path) -> None:
    """Write the learner's copy of one notebook, and the fingerprints of its buggy code."""
    for path, text in generated_files(solution).items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


def generated_files(solution: Path) -> dict[Path, str]:
    notebook = nbformat.read(solution, as_version=4)
    files = {ROOT / "exercises" / solution.name: nbformat.writes(learner_copy(notebook)) + "\n"}
    starters = [
        f"{fingerprint(source_of(node, cell.source))} {node.name}\n"
        for cell in notebook.cells
        if "buggy" in tags(cell)
        for node in ast.parse(cell.source).body
        if isinstance(node, ast.FunctionDef)
    ]
    if starters:
        files[CONTENT / folder_name(solution.stem.partition("-")[0]) / "starters.txt"] = "".join(
            starters
        )
    return files


def learner_copy(solution: NotebookNode) -> NotebookNode:
    """The notebook without its answers, explanations and outputs."""
    notebook = deepcopy(solution)
    cells, buggy = [], None
    for cell in notebook.cells:
        marks = tags(cell)
        cell.metadata.pop("tags", None)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if "answer" in marks and buggy:
            buggy.source += "\n\n\n" + check_lines(cell.source)
            buggy = None
        elif "solution" not in marks:
            if "answer" in marks:
                cell.source = stub(cell.source)
            buggy = cell if "buggy" in marks else buggy
            cells.append(cell)
    cells[0].source = re.sub(r"\A(#.*)solutions", r"\1exercises", cells[0].source)
    notebook.cells = cells
    return notebook


def stub(source: str) -> str:
    """An answer cell cut down to its imports, a blank for what is checked, and the check."""
    checked = {
        node.id
        for call in checks(source)
        for node in ast.walk(call.args[1])
        if isinstance(node, ast.Name)
    }
    imports, blanks = [], {}
    for node in ast.parse(source).body:
        match node:
            case ast.Import() | ast.ImportFrom():
                imports.append(source_of(node, source))
            case ast.FunctionDef(name=name, body=[first, *_]) if name in checked:
                end = first.end_lineno if ast.get_docstring(node) else first.lineno - 1
                head = source.splitlines()[node.lineno - 1 : end]
                blanks[name] = "\n".join([*head, "    ...\n\n"])
            case ast.Assign(targets=targets):
                for name in (n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)):
                    if name in checked:
                        blanks[name] = f"{name} = ..."
    if not blanks:
        raise ValueError(f"An answer cell must check a name that it defines:\n{source}")
    gap = "\n\n" if next(iter(blanks.values())).startswith("def ") else "\n"
    head = ["\n".join(imports) + gap] if imports else []
    return "\n".join([*head, *blanks.values(), check_lines(source)])


def checks(source: str) -> list[ast.Call]:
    """The cell's top-level calls of `check`."""
    calls = [node.value for node in ast.parse(source).body if isinstance(node, ast.Expr)]
    return [c for c in calls if isinstance(c, ast.Call) and ast.unparse(c.func) == "check"]


def check_lines(source: str) -> str:
    return "\n".join(ast.get_source_segment(source, call) or "" for call in checks(source))


def source_of(node: ast.stmt, source: str) -> str:
    return "\n".join(source.splitlines()[node.lineno - 1 : node.end_lineno])


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


if __name__ == "__main__":
    for solution in map(Path, sys.argv[1:] or sorted((ROOT / "solutions").glob("*.ipynb"))):
        generate(solution)
