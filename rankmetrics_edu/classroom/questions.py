"""What a report knows about each question, and the file in which a built site lists them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

SITE_FILE = ".rankmetrics-questions.json"  # A name with a leading dot is never served.
FORMAT = 1
REBUILD = "Build the site with: uv run --no-dev --group site python -m tools.site"


@dataclass(frozen=True)
class Outcome:
    """One way to answer: an option, a well-known wrong number, or a mistake of the catalogue."""

    text: str = ""
    option: str = ""
    value: float | None = None
    mistake: str = ""
    right: bool = False
    belief: str = ""
    """What a student who answers in this way thinks or does."""
    say: str = ""
    """The guide's line on what to say next."""
    expect: str = ""
    """The reply to that line. It is never projected."""
    lesson: int | None = None


@dataclass(frozen=True)
class ListedQuestion:
    """`kind` is "poll", "choice", "number" or "work" (code or rankings, which are never sent)."""

    name: str
    title: str
    kind: str = "work"
    notebook: str = ""
    prompt: str = ""
    statement: str = ""
    """A task's text and code, as HTML from its page. Only the site's build writes it."""
    lists: list[list[str]] = field(default_factory=list)
    """The result lists that a poll shows: a label, one mark per rank, and a note."""
    outcomes: list[Outcome] = field(default_factory=list)
    before_reveal: str = ""
    """The guide's instruction while the class can see the split, if it is not the usual one."""

    @property
    def options(self) -> dict[str, str]:
        """The text of each option, by its letter."""
        return {outcome.option: outcome.text for outcome in self.outcomes if outcome.option}


@dataclass(frozen=True)
class Listing:
    """Questions by name in teaching order, notebooks' titles by name, and mistakes by id."""

    questions: Mapping[str, ListedQuestion]
    notebooks: Mapping[str, str]
    mistakes: Mapping[str, Outcome]

    def lesson_title(self, lesson: int | None) -> str:
        if lesson is None:
            return ""
        titles = (title for name, title in self.notebooks.items() if name[:3] == f"{lesson:02}-")
        return next(titles, f"{lesson:02}")

    def write(self, site: Path) -> None:
        text = json.dumps({"format": FORMAT, **asdict(self)})
        (site / SITE_FILE).write_text(text, encoding="utf-8")


def read_listing(site: Path) -> Listing:
    """The questions of a built site. They may differ from those of the installed course."""
    if not site.is_dir():
        raise ValueError(f"{site} is not a folder. {REBUILD}")
    try:
        stored = json.loads((site / SITE_FILE).read_bytes())
        if stored["format"] == FORMAT:
            for each in stored["questions"].values():
                each["outcomes"] = [Outcome(**outcome) for outcome in each["outcomes"]]
            questions = {name: ListedQuestion(**each) for name, each in stored["questions"].items()}
            mistakes = {name: Outcome(**each) for name, each in stored["mistakes"].items()}
            return Listing(questions, dict(stored["notebooks"]), mistakes)
    except FileNotFoundError:
        raise ValueError(
            f"{site} has no {SITE_FILE}, so it is not a site, or an older release built it. "
            + REBUILD
        ) from None
    except (ValueError, TypeError, KeyError, AttributeError):
        raise ValueError(f"{site / SITE_FILE} is damaged. {REBUILD}") from None
    raise ValueError(f"A later release of rankmetrics-edu built {site}. Upgrade to serve it.")
