"""A small knowledge graph: which of twelve countries share a land border in Europe."""

from rankmetrics_edu.ties import Tie

Edge = tuple[str, str]
Scores = dict[str, int]

PLACES = {
    "Austria": (14.0, 47.2),
    "Belgium": (1.8, 51.2),
    "Czechia": (15.4, 49.9),
    "France": (3.4, 45.6),
    "Germany": (11.0, 51.2),
    "Hungary": (19.4, 46.2),
    "Italy": (10.4, 44.2),
    "Luxembourg": (5.6, 49.6),
    "Netherlands": (5.6, 53.0),
    "Poland": (18.6, 52.6),
    "Slovakia": (19.8, 48.8),
    "Switzerland": (9.0, 46.8),
}
"""Roughly where each country lies, as degrees east and north, for drawing the graph."""

TRAINING: list[Edge] = [
    ("Austria", "Czechia"),
    ("Austria", "Germany"),
    ("Austria", "Hungary"),
    ("Austria", "Italy"),
    ("Austria", "Switzerland"),
    ("Belgium", "France"),
    ("Belgium", "Germany"),
    ("Belgium", "Luxembourg"),
    ("Belgium", "Netherlands"),
    ("Czechia", "Poland"),
    ("Czechia", "Slovakia"),
    ("France", "Germany"),
    ("France", "Luxembourg"),
    ("France", "Switzerland"),
    ("Germany", "Netherlands"),
    ("Germany", "Poland"),
    ("Hungary", "Slovakia"),
    ("Italy", "Switzerland"),
]
TEST: list[Edge] = [
    ("Austria", "Slovakia"),
    ("Czechia", "Germany"),
    ("France", "Italy"),
    ("Germany", "Luxembourg"),
    ("Germany", "Switzerland"),
    ("Poland", "Slovakia"),
]
QUERIES: list[Edge] = [query for a, b in TEST for query in ((a, b), (b, a))]
"""(country asked about, target). Each test edge is asked from both of its ends."""

POINTS_FOR_A_KNOWN_BORDER = 3


def neighbours(country: str, edges: list[Edge]) -> set[str]:
    return {other for edge in edges if country in edge for other in edge} - {country}


def scores(country: str) -> Scores:
    """The lesson's model: points for a border seen in training, and one per shared neighbour."""
    own = neighbours(country, TRAINING)
    return {
        other: POINTS_FOR_A_KNOWN_BORDER * (other in own) + len(own & neighbours(other, TRAINING))
        for other in PLACES
        if other != country
    }


def other_answers(country: str, target: str) -> set[str]:
    """What filtering removes: every true answer but the target, from training and test alike."""
    return neighbours(country, TRAINING + TEST) - {target}


def tie(country: str, target: str, filtered: bool = True) -> Tie:
    """Where the lesson's model puts the target."""
    return Tie.among(scores(country), target, other_answers(country, target) if filtered else ())
