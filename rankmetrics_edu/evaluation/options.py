"""What the user has said about the input, and how to tell them what else they could say."""

import json
import shlex
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rankmetrics_edu import guards

ORDER_ROLES = ("rank", "score", "distance")
ORDERS = (*ORDER_ROLES, "row")
Columns = Mapping[str, str | Iterable[str] | None]


@dataclass
class Options:
    """The options that `evaluate`, `compare` and their commands share."""

    min_grade: int = 1
    denominator: str = "R"
    order: str | None = None
    columns: Columns | None = None
    doc_id: Callable[[Any], Any] | None = None
    complete: bool = False
    system: str | None = None
    first_rank: int | None = None
    quotes: bool | None = None
    in_terminal: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        self.min_grade = guards.whole(self.min_grade, "min_grade", least=0)
        if self.order is not None:
            guards.one_of(self.order, ORDERS, "order")
        if self.first_rank not in (None, 0, 1):
            raise ValueError(f"first_rank is 0 or 1, not {self.first_rank!r}.")
        if not isinstance(self.complete, bool) or not isinstance(self.quotes, bool | None):
            raise ValueError("complete and quotes are each True or False.")
        if not isinstance(self.columns, Mapping | None):
            raise ValueError(f'columns is a dict such as {{"doc": "page"}}, not {self.columns!r}.')
        if self.doc_id is not None and not callable(self.doc_id):
            raise ValueError(
                "doc_id is a function from one result to its id. To name a field or a column, "
                f"use {self.spelled(columns={'doc': self.doc_id})}."
            )

    def spelled(self, **settings: Any) -> str:
        """These settings as the user would type them, in a terminal or in Python."""
        if not self.in_terminal:
            return ", ".join(f"{name}={_in_python(value)}" for name, value in settings.items())
        words = []
        for name, value in settings.items():
            if name == "columns":
                for role, headers in value.items():
                    for header in headers if isinstance(headers, list) else [headers]:
                        words += ["--column", f"{role}={'none' if header is None else header}"]
            elif isinstance(value, bool):
                words.append(f"--{name}" if value else f"--no-{name}")
            else:
                words += [f"--{name.replace('_', '-')}", str(value)]
        return shlex.join(words)


def _in_python(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_in_python(key)}: {_in_python(each)}" for key, each in value.items())
        return f"{{{', '.join(pairs)}}}"
    is_text = isinstance(value, str | list)
    return json.dumps(value, ensure_ascii=False, default=str) if is_text else repr(value)
