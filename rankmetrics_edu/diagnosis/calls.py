"""Calling someone else's function, and noting all that it does."""

import dis
import inspect
import io
import math
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from itertools import starmap
from typing import Any, NamedTuple

from rankmetrics_edu.notation import decimal
from rankmetrics_edu.practice.feedback import Code, Counterexample

AnyFunction = Callable[..., Any]

LONGEST_CALL, LONGEST_PRINTOUT, LONGEST_RESULT = 1500, 600, 200
MOST_ITEMS = 14
MADE_BY = {"ndarray": "np.array", "Tensor": "torch.tensor", "Series": "pd.Series"}


class Call(NamedTuple):
    """One call and how it ended. The arguments are as they were before it."""

    fn: AnyFunction
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    returned: Any
    error: BaseException | None
    printed: str
    """The start of what it printed."""
    changed: bool

    @property
    def number(self) -> float | None:
        """The result, if it is a finite number of any type."""
        number = as_float(self.returned)
        return number if number is not None and math.isfinite(number) else None

    @property
    def refused(self) -> bool:
        """Whether it ended in a `raise` or an `assert`, as opposed to an accident."""
        last = self.error.__traceback__ if self.error else None
        while last and last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code.co_code[last.tb_lasti] if last else None
        return code == dis.opmap["RAISE_VARARGS"]

    def against(self, expected: Any) -> Counterexample:
        return Counterexample(self.args, self.kwargs, self.error or self.returned, expected)

    def code(self) -> Code:
        return Code(_written(self.fn, self.args, self.kwargs))

    def error_line(self) -> Code:
        """The error, if any, under the last line of the function's own file that led to it."""
        if not (error := self.error):
            return Code()
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        line = f"line {own[-1].lineno}: {own[-1].line}\n" if own and own[-1].line else ""
        return Code(line + textwrap.shorten(f"{type(error).__name__}: {error}", 300))

    def printout(self) -> list[str]:
        text = _cut(self.printed.strip("\n"), LONGEST_PRINTOUT)
        return ["On this input it printed:", Code(text)] if text else []


def as_float(value: Any) -> float | None:
    """The value of a real number of any type, or of an array that holds just one."""
    with suppress(TypeError, ValueError, OverflowError, RuntimeError):
        value = value.item() if hasattr(value, "item") else value
        return None if isinstance(value, str | bytes) else float(value)
    return None


class _Sink(io.TextIOBase):
    """Keeps only the start of the text, so an endless loop that prints cannot fill the memory."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: LONGEST_PRINTOUT + 1 - len(self.text)]
        return len(text)


def call(fn: AnyFunction, args: Sequence[Any], kwargs: dict[str, Any] | None = None) -> Call:
    """Run `fn` on a copy of the arguments. Only an interrupt gets out."""
    before = (tuple(args), kwargs or {})
    given = _copy(before)
    returned, error, sink = None, None, _Sink()
    with redirect_stdout(sink), redirect_stderr(_Sink()), warnings.catch_warnings(action="ignore"):
        try:
            returned = fn(*given[0], **given[1])
        except (Exception, SystemExit) as raised:
            error = raised
        except KeyboardInterrupt as interrupt:
            interrupt.add_note(f"Interrupted while running {_written(fn, *before)}")
            raise
    pairs = zip([*given[0], *given[1].values()], [*before[0], *before[1].values()], strict=True)
    return Call(fn, *before, returned, error, sink.text, any(starmap(_changed, pairs)))


def repeat(made: Call) -> Call:
    """The second of two calls on the very same objects."""

    def twice(*args: Any, **kwargs: Any) -> Any:
        made.fn(*args, **kwargs)
        return made.fn(*args, **kwargs)

    return call(twice, made.args, made.kwargs)


def _changed(now: Any, before: Any) -> bool:
    if hasattr(before, "equals"):
        return not before.equals(now)
    if hasattr(before, "tolist"):
        return bool(now.tolist() != before.tolist())
    with suppress(ValueError, RuntimeError):  # Arrays in a list have no single truth value.
        return bool(now != before)
    return literal(now) != literal(before)


def _copy(value: Any) -> Any:
    """As `deepcopy`, which is too slow for hundreds of lists of ids."""
    if type(value) in (str, int, float, bool) or value is None:
        return value
    if isinstance(value, dict) and not hasattr(value, "default_factory"):
        return type(value)({key: _copy(item) for key, item in value.items()})
    return type(value)(map(_copy, value)) if type(value) in (list, tuple, set) else deepcopy(value)


def signature_of(fn: AnyFunction) -> inspect.Signature:
    try:
        return inspect.signature(fn)
    except ValueError:  # Some built-in functions do not tell their parameters, so any may fit.
        return inspect.signature(lambda *args: None)


def name_of(fn: AnyFunction) -> str:
    name = getattr(fn, "__name__", "")
    return name if name.isidentifier() else "fn"


def _written(fn: AnyFunction, args: Sequence[Any], kwargs: dict[str, Any]) -> str:
    """The call as Python. If it is very long, each long argument is shortened."""
    values = [*map(literal, args), *(f"{key}={literal(value)}" for key, value in kwargs.items())]
    if sum(map(len, values)) <= LONGEST_CALL:
        return f"{name_of(fn)}({', '.join(values)})"
    starts = ", ".join(_cut(value, LONGEST_RESULT) for value in values)
    return f"{name_of(fn)}({starts})\n# Shortened. The result's .counterexample holds all of it."


def literal(value: Any) -> str:
    """As `repr`, but on one line, and with sets in a fixed order."""
    if type(value) is dict:
        return "{" + ", ".join(f"{key!r}: {literal(item)}" for key, item in value.items()) + "}"
    if type(value) is list:
        return f"[{', '.join(map(literal, value))}]"
    if type(value) is tuple and value[1:]:
        return f"({', '.join(map(literal, value))})"
    if type(value) is set and value:
        return "{" + ", ".join(sorted(map(repr, value))) + "}"
    kind = type(value).__name__
    if kind == "DataFrame":
        return f"pd.DataFrame({literal(value.to_dict('list'))})"
    return f"{MADE_BY[kind]}({value.tolist()})" if kind in MADE_BY else repr(value)


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length]} ..."


def shown(value: Any, places: int = 3) -> str:
    """A result for a sentence."""
    if isinstance(value, list | tuple):
        inside = ", ".join(shown(item, places) for item in value[:MOST_ITEMS])
        inside += ", ..." if len(value) > MOST_ITEMS else ""
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, Iterator):
        return "a generator" if type(value).__name__ == "generator" else "an iterator"
    number = None if isinstance(value, bool) else as_float(value)
    if number is None:
        return _cut(literal(value), LONGEST_RESULT)
    return decimal(number, places).rstrip("0").rstrip(".") if math.isfinite(number) else str(number)
