"""Whether a function is the learner's own work, and not a blank, a starter or the library's."""

import dis
import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from types import CodeType

from rankmetrics_edu import content
from rankmetrics_edu.diagnosis.calls import AnyFunction

EMPTY_BODIES = ["", "...", "pass", "return", "return ...", "...\n ...", "pass\n pass"]
REFUSING_BODIES = [f"raise NotImplementedError{call}" for call in ("", "()", "('later')")]


def is_blank(fn: AnyFunction) -> bool:
    """Whether its body is only a docstring and `...`, `pass` or `raise NotImplementedError`.

    The source may not be available, and bytecode changes with each version of Python. So the
    function is compared with blank ones that the running Python has compiled.
    """
    fn = inspect.unwrap(fn)
    if not inspect.isfunction(fn):
        return False
    steps = _steps(fn.__code__)
    return any(steps <= _steps_of(*bodies) for bodies in (EMPTY_BODIES, REFUSING_BODIES))


@cache
def _steps_of(*bodies: str) -> set[tuple[str, str]]:
    """All the instructions in functions that have these bodies, with or without a `...` first."""
    sources = [f"def f():\n 'Doc.'\n {first}\n {body}" for body in bodies for first in ("", "...")]
    parts = [part for source in sources for part in compile(source, "", "exec").co_consts]
    return set().union(*(_steps(part) for part in parts if isinstance(part, CodeType)))


def _steps(code: CodeType) -> set[tuple[str, str]]:
    """Its instructions and their arguments. All constant strings count as the same."""
    texts = [constant for constant in code.co_consts if isinstance(constant, str)]
    return {
        (step.opname, "text" if step.argval in texts else repr(step.argval))
        for step in dis.get_instructions(code)
    }


def fingerprint(source: str) -> str:
    return hashlib.sha256(" ".join(source.split()).encode()).hexdigest()[:16]


def is_starter(fn: AnyFunction, notebook: str) -> bool:
    """Whether it is, word for word, a function that a bug hunt of this notebook hands out."""
    starters = content.FOLDER / content.folder_name(notebook) / "starters.txt"
    try:
        return fingerprint(inspect.getsource(fn)) in starters.read_text(encoding="utf-8")
    except (OSError, TypeError):
        return False


def reaches(run: Callable[[], object], *forbidden: AnyFunction) -> bool:
    """Whether `run` calls one of the forbidden functions, however indirectly."""
    called: set[CodeType] = set()
    previous = sys.getprofile()
    sys.setprofile(lambda frame, event, arg: called.add(frame.f_code))
    try:
        run()
    finally:
        sys.setprofile(previous if callable(previous) else None)
    return any(fn.__code__ in called for fn in forbidden)
