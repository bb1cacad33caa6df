"""Judgments, checked, whatever form they came in."""

from itertools import chain, repeat

from rankmetrics_edu.evaluation.reading import direction, roles
from rankmetrics_edu.evaluation.reading.lists import Lists
from rankmetrics_edu.evaluation.reading.request import SWAPPED
from rankmetrics_edu.evaluation.reading.sheet import UNNAMED_NUMBER, pick
from rankmetrics_edu.evaluation.reading.sides import Judgments, Run
from rankmetrics_edu.evaluation.reading.table import Table

LARGEST_GRADE = 10**9


def read_judgments(table: Table, run: Run) -> Judgments:
    if table.has_lists:
        lists = Lists(table, run)
        _refuse_labels(lists)
        if judgments := _as_they_stand(lists):
            return judgments
        table = lists.flattened()
    place = roles.grade_place(table)
    if table.layout == "three columns":
        _refuse_ranks(table)
    if place is not None and table.layout in ("table", "lists"):
        table.described += f", {table.headers[place]}"
    if run.is_columnar and table.large:
        from rankmetrics_edu.evaluation.columnar.rows import clean_judgments

        if clean := clean_judgments(table, place):
            return clean
    rows, docs = table.rows, table.docs
    grades = [1] * len(docs) if place is None else _grades(table, place)
    by_query = {
        q: dict(zip(pick(docs, own), pick(grades, own), strict=True)) for q, own in rows.items()
    }
    if sum(map(len, by_query.values())) < len(docs):
        earlier: dict[tuple[str, str], int] = {}
        for row, (query, doc, grade) in enumerate(zip(table.queries, docs, grades, strict=True)):
            if (first := earlier.setdefault((query, doc), grade)) != grade:
                cause = f"document {doc!r:.60} is judged twice for query {query!r:.60}"
                table.refuse(f"{cause}, as {first} and as {grade}.", row)
    return Judgments(table, by_query, set(grades), place is not None)


def _as_they_stand(lists: Lists) -> Judgments | None:
    """Most dicts and sets need no tidying, and so need not become a table."""
    has_grades = lists.forms == {dict}
    if not (has_grades or lists.forms <= {list, set, tuple}) or not (tidy := lists.tidy_copies()):
        return None
    entries, id_type = tidy
    entries = entries if has_grades else list(map(dict.fromkeys, entries, repeat(1)))
    levels = set(chain.from_iterable(map(dict.values, entries)))
    if not all(type(grade) is int and abs(grade) <= LARGEST_GRADE for grade in levels):
        return None
    by_query = dict(zip(lists.queries, entries, strict=True))
    return Judgments(lists.table, by_query, levels, has_grades, id_type=id_type)


def _grades(table: Table, place: int) -> list[int]:
    numbers = table.checked_numbers(place, "grade")
    if faulty := [n for n in set(numbers) if n % 1 != 0 or abs(n) > LARGEST_GRADE]:
        row = min(map(numbers.index, faulty[:100]))
        table.refuse(
            f"the grade of {table.whose(row)} is {table.shown(place, row)}, but grades are whole "
            f"numbers up to {LARGEST_GRADE:,}. {SWAPPED}",
            row,
        )
    return list(map(int, numbers))


def _refuse_ranks(table: Table) -> None:
    sample = table.sample(UNNAMED_NUMBER)
    if direction.count_from_first(sample) and max(map(max, sample)) > direction.HANDFUL:
        table.refuse(
            f"the third column counts up in every query, as ranks do. {SWAPPED} If these are "
            "grades, add the header: query, doc, grade."
        )


def _refuse_labels(lists: Lists) -> None:
    """A list such as [0, 1, 0] would pass for the ids 0 and 1."""
    for row, entry in enumerate(lists.entries[: direction.HANDFUL]):
        entry = entry.tolist() if hasattr(entry, "flags") and not hasattr(entry, "items") else entry
        is_long = isinstance(entry, list | tuple) and len(entry) > 2
        if is_long and all(type(cell) in (int, float) and cell in (0, 1) for cell in entry):
            lists.refuse(row, "has 0/1 labels, where the ids of the relevant documents belong.")
