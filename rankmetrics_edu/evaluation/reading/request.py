"""One source being read: what the user has said about it, and which headers play which role."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NoReturn, cast

from rankmetrics_edu import guards
from rankmetrics_edu.evaluation.doubts import Doubt, Reading, Value
from rankmetrics_edu.evaluation.options import Options

HEADER_WITHIN = 50
SWAPPED = "The judgments come first, then the run: are the two swapped?"
NEAREST = {
    "qrels": "one row per judgment, under the header query,doc,grade",
    "run": "one row per result, under the header query,doc,rank or query,doc,score",
}
_QUERY_TEXT = "querytext questiontext query question searchterm searchquery userinput"

# The usual headers of each role, as `plain` writes them, with the most likely first.
ROLES = {
    "query": f"queryid qid questionid topicid topic query {_QUERY_TEXT}",
    "user": "userid customerid sessionid user customer",
    "doc": "docno docid documentid corpusid passageid pid chunkid productid itemid articleid "
    "doc document passage chunk item article id url",
    "text": _QUERY_TEXT,
    "grade": "grade relevance rel label rating judgment judgement relevancescore relevant "
    "isrelevant",
    "rank": "rank ranking position docposition pos",
    "score": "score similarity sim similarityscore relevancescore prediction",
    "distance": "distance dist",
    "system": "system run runid runname runtag tag model method retriever ranker engine "
    "algorithm variant experiment",
    "retrieved": "retrieved retrievedids retrieveddocs retrieveddocids retrievedcontextids",
    "relevant": "relevant relevantids relevantdocs relevantdocids expectedids referencecontextids",
}
USUAL = {role: list(dict.fromkeys(headers.split())) for role, headers in ROLES.items()}


@lru_cache(4096, typed=True)
def plain(header: object) -> str:
    """A header without its letter case, accents, spaces and punctuation."""
    letters = filter(str.isalnum, unicodedata.normalize("NFKD", str(header)).casefold())
    return "".join(letters) or str(header).strip()


def words(header: object) -> list[str]:
    """The words of a header such as rerank_score or modelName, in lower case."""
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", str(header))]


def named_headers(options: Options) -> dict[str, list[str]]:
    """The headers that the user gave for each role. "none" says that no column plays it."""
    named = {}
    for role, headers in (options.columns or {}).items():
        guards.one_of(role, ROLES, "A column's role")
        if isinstance(headers, str) or not isinstance(headers, Iterable):
            headers = [str(headers)]
        named[role] = [plain(str(header)) for header in headers]
    return named


@dataclass
class Request:
    kind: str
    """Either "qrels" or "run"."""
    source: str
    options: Options
    named: dict[str, list[str]]
    used: set[str]
    """The named headers, and the named system, that some source has had."""
    choices: dict[str, Any] = field(default_factory=dict)
    """The reading to take on each topic that has been found to be in doubt."""

    @property
    def list_role(self) -> str:
        """The role of a column that holds each query's ids as a list."""
        return "relevant" if self.kind == "qrels" else "retrieved"

    def refuse(self, cause: str, line: int | None = None, unit: str = "line") -> NoReturn:
        raise ValueError(f"{self.source}{f', {unit} {line}' if line and unit else ''}: {cause}")

    def refuse_layout(self, cause: str, line: int | None = None) -> NoReturn:
        nearest = NEAREST[self.kind]
        self.refuse(f"{cause} This layout is not read. The nearest that is has {nearest}.", line)

    def refuse_header(self, headers: Iterable[object], line: int | None = None) -> NoReturn:
        naming = self.options.spelled(columns={"query": "HEADER", "doc": "HEADER"})
        self.refuse(
            f"found no query and document columns among {list(headers)!r:.200}. If it has them, "
            f"name them with {naming}. If not, this layout is not read. The nearest that is has "
            f"{NEAREST[self.kind]}.",
            line,
        )

    def naming(self, role: str, header: object = "HEADER") -> str:
        """The option that gives a column this role."""
        return self.options.spelled(columns={role: header})

    def choose(
        self, topic: str, readings: Sequence[Reading[Value]], has_favourite: bool = False
    ) -> Value:
        """The value of the reading to go on with. Each of several gets its turn: see doubts.py."""
        if len(readings) == 1:
            return readings[0].value
        # What quotes mean is one question for both files. Every other topic is one file's own.
        topic = topic if topic == "quotes" else f"{self.kind} {topic}"
        if topic not in self.choices:
            raise Doubt(topic, self.source, readings, has_favourite)
        return cast(Value, self.choices[topic])

    def places(self, role: str, headers: Sequence[object]) -> list[int]:
        """The columns that could play a role, with the most likely first."""
        names = list(map(plain, headers))
        wanted = self.named.get(role, [])
        if found := [place for place, name in enumerate(names) if name in wanted]:
            self.used.update(names[place] for place in found)
            return found
        if "none" in wanted:
            return []
        # One file may have lists under a header, and the other file single ids under the same.
        others = self.named.keys() - {"retrieved", "relevant"}
        usual, taken = USUAL[role], [name for other in others for name in self.named[other]]
        found = [place for place, name in enumerate(names) if name in usual and name not in taken]
        return sorted(found, key=lambda place: usual.index(names[place]))

    def query_places(self, headers: Sequence[object]) -> list[int]:
        """In a recommender's table the user is the query. In a search log the user is not."""
        return self.places("query", headers) or self.places("user", headers)

    def is_header(self, cells: Sequence[object]) -> bool:
        """Whether these cells name a query, and what was retrieved or judged for it."""
        roles = ("doc", "retrieved", "relevant", "grade", "score")
        return bool(self.query_places(cells)) and any(self.places(role, cells) for role in roles)
