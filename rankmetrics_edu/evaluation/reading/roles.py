"""Which column plays which role. Where several could, each becomes a reading."""

from rankmetrics_edu.evaluation.doubts import Reading
from rankmetrics_edu.evaluation.options import ORDER_ROLES
from rankmetrics_edu.evaluation.reading.cells import as_numbers, as_texts
from rankmetrics_edu.evaluation.reading.direction import count_from_first
from rankmetrics_edu.evaluation.reading.request import SWAPPED, USUAL, words
from rankmetrics_edu.evaluation.reading.sheet import FIRST_CELLS, UNNAMED_NUMBER
from rankmetrics_edu.evaluation.reading.table import Table

PANDAS_INDEX = ("", "unnamed0", "unnamed01", "indexlevel0")
# Columns that say something about a document, and never whether it is relevant.
DESCRIPTIVE = (
    "title name text content contents pagecontent body snippet summary description link source "
    "path file filename page section heading metadata note notes comment date time timestamp"
)
VAGUE = {"query": "topic", "doc": "id", "grade": "rating"}


def assign(table: Table) -> None:
    """Find the columns of the queries, of their wording and of the documents."""
    if table.layout in ("dict", "rows by place"):
        table.has_lists, table.described = True, table.layout
        return
    lists, queries = _list_place(table), table.request.query_places(table.headers)
    table.has_lists = lists is not None
    if not queries and table.has_lists:
        queries = [place for place, name in enumerate(table.names) if name.endswith("id")][:1]
    if not queries:
        table.request.refuse_header(table.headers)
    table.query = _query_place(table, queries)
    if (doc := doc_place(table) if lists is None else lists) is None:
        table.request.refuse_header(table.headers)
    if texts := [place for place in table.places("text") if place != table.query]:
        table.texts = dict(reversed(table.distinct(table.query, texts[0])))
    headers = f"{table.headers[table.query]}, {table.headers[doc]}"
    table.doc, table.described = doc, headers if table.layout == "table" else table.layout


def _list_place(table: Table) -> int | None:
    """The column that holds a list of ids for each query, if the table has that layout."""
    role, has = table.request.list_role, table.has
    has_docs = any(table.names[place] != "id" for place in table.places("doc"))
    if places := table.places(role):
        # In a table with one row per result, "relevant" is a label.
        is_label = (
            role == "relevant" and has("doc", *ORDER_ROLES) and table.holds_numbers(places[0])
        )
        if table.is_named(role, places[0]) or is_log(table) or not (has_docs or is_label):
            return _choose_column(table, role, places)
        return None
    filled = [place for place in range(len(table.headers)) if not _is_index(table, place)]
    if has_docs and len(filled) == 2 and table.holds_lists(filled[1]):
        return filled[1]
    if has_docs or has("grade", "relevant", "retrieved"):
        return None
    # Kaggle's layout has no document column. With two columns, the second may be called anything.
    taken = table.places("doc") + table.request.query_places(table.headers)
    if len(filled) == 2 and filled[1] not in taken:
        queries = table.first_filled(filled[0])
        is_order = has(*ORDER_ROLES) and table.holds_numbers(filled[1])
        if len(set(queries)) == len(queries) and not is_order:
            return filled[1]
    is_predicted = "prediction" in table.names and not has("doc")
    return table.names.index("prediction") if is_predicted else None


def is_log(table: Table) -> bool:
    return table.has("relevant") and table.has("retrieved")


def has_labels_and_order(table: Table) -> bool:
    labels = set(table.places("grade"))
    orders = {place for role in ORDER_ROLES for place in table.places(role)}
    return bool(labels and orders) and len(labels | orders) > 1


def _query_place(table: Table, places: list[int]) -> int:
    """A header such as query_id decides, unless other columns show that it is something else."""
    first, *others = places
    if not others and _is_vague(table, "query", first):
        others = [p for p in _unexplained(table, first) if _could_be_queries(table, p, first)]
    decided = bool(others) and _is_own_id(table, "query", first)
    decided = decided and all(table.determines(first, other) for other in others)
    return _choose_column(table, "query", [first, *others], decided)


def doc_place(table: Table) -> int | None:
    places, names = [place for place in table.places("doc") if place != table.query], table.names
    if not places:
        return None
    first, *others = list(filter(table.first_filled, places)) or places
    # An "id" that counts the rows may be no more than a row number.
    others = [place for place in others if names[place] != "id" or not table.counts_rows(place)]
    if not others and _is_vague(table, "doc", first):
        spare = [place for place in spare_places(table, table.query) if _could_be_ids(table, place)]
        if spare and (table.counts_rows(first) or _counts_within_queries(table, first)):
            others = spare

    def names_the_same_thing(other: int) -> bool:
        """As doc, id and url do beside doc_id. A chunk is another thing."""
        is_shorter = names[other] != names[first] and names[first].startswith(names[other][:3])
        return is_shorter or names[other] in ("id", "url")

    decided = names[first] != "id" and all(map(names_the_same_thing, others))
    decided = decided and bool(others) and _is_own_id(table, "doc", first)
    return _choose_column(table, "doc", [first, *others], decided)


def _is_vague(table: Table, role: str, place: int) -> bool:
    """Whether the header so often means something else that an unknown column is a rival."""
    return table.names[place] == VAGUE[role] and not table.is_named(role, place)


def _counts_within_queries(table: Table, place: int) -> bool:
    sample = table.sample(place)
    return count_from_first(sample) and all(numbers == sorted(numbers) for numbers in sample)


def _is_own_id(table: Table, role: str, place: int) -> bool:
    is_id = table.names[place].endswith(("id", "no")) and not table.is_named(role, place)
    # Judgments with one row per query count up too, without being row numbers.
    may_count = table.request.kind == "qrels" and role == "query"
    return is_id and (may_count or not table.counts_rows(place))


def _could_be_queries(table: Table, place: int, topic: int) -> bool:
    """A query has one topic, and in a run it has several rows."""
    cells = as_texts(table.cells(place, FIRST_CELLS))
    repeats = table.request.kind == "qrels" or len(set(cells)) < len(cells)
    is_text = all(cells) and not table.holds_numbers(place)
    return is_text and repeats and table.determines(place, topic)


def _could_be_ids(table: Table, place: int) -> bool:
    is_measure = isinstance(table.cells(place, 1)[0], bool | float)
    return not is_measure and len(set(table.first_filled(place))) > 1


def grade_place(table: Table) -> int | None:
    """None means that every row is relevant."""
    if table.layout in ("dicts", "three columns"):
        return UNNAMED_NUMBER
    if "none" in table.request.named.get("grade", ()):
        return None
    spare = _unexplained(table, table.query, table.doc)
    if places := table.places("grade"):
        places = list(filter(table.first_filled, places)) or places[:1]
        if not table.is_named("grade", places[0]):
            places += [place for place in spare if _rivals_grade(table, place, places[0])]
        return _choose_column(table, "grade", places)
    if table.has("rank", "distance"):
        table.refuse(f"this has ranks and no grades, so it looks like a run. {SWAPPED}")
    # With no known header, the grade could be in any other column. BEIR calls it "score".
    if scores := table.places("score"):
        return _choose_column(table, "grade", [*scores, *filter(table.holds_numbers, spare)])
    everything = Reading(None, "every row is relevant", {"columns": {"grade": None}})
    return table.request.choose("grade", [everything, *_readings(table, "grade", spare)])


def _rivals_grade(table: Table, place: int, grade: int) -> bool:
    """As human_label does beside label, and any column of 0 and 1 beside rating."""
    numbers = set(as_numbers(table.first_filled(place)))
    if set(words(table.headers[place])[-1:]) & set(USUAL["grade"]):
        return all(number is not None and number % 1 == 0 for number in numbers)
    return numbers == {0, 1} and _is_vague(table, "grade", grade)


def _unexplained(table: Table, *taken: int) -> list[int]:
    return [p for p in spare_places(table, *taken) if table.names[p] not in DESCRIPTIVE.split()]


def spare_places(table: Table, *taken: int) -> list[int]:
    """The columns that hold something and have no known role."""
    roles = USUAL.keys() - {"grade"} if table.request.kind == "run" else USUAL
    known = {name for role in roles for name in [*USUAL[role], *table.request.named.get(role, ())]}
    spare = (p for p, name in enumerate(table.names) if p not in taken and name not in known)
    return [place for place in spare if not _is_index(table, place) and table.first_filled(place)]


def _is_index(table: Table, place: int) -> bool:
    """Whether this is the column of row labels that pandas or R saves with a table."""
    name = table.names[place]
    if name in PANDAS_INDEX:
        return place == 0 or name != "" or not table.first_filled(place)
    return name in ("index", "level0") and (place == 0 or table.counts_rows(place))


def _choose_column(table: Table, role: str, places: list[int], decided: bool = False) -> int:
    if len(places) == 1:
        return places[0]
    return table.request.choose(role, _readings(table, role, places), has_favourite=decided)


def _readings(table: Table, role: str, places: list[int]) -> list[Reading[int]]:
    what = {"query": "queries", "doc": "documents", "grade": "grades"}.get(role, f"{role} ids")
    return [
        Reading(p, f"the {what} are in {table.label(p)}", {"columns": {role: table.headers[p]}})
        for p in places
    ]
