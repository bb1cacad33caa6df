"""The pictures of lesson 15: the graph, and the candidates for one query."""

from rankmetrics_edu.datasets import borders
from rankmetrics_edu.markup import Html, cell, join, table, tag
from rankmetrics_edu.notation import listed
from rankmetrics_edu.ties import Tie
from rankmetrics_edu.widgets.base import image
from rankmetrics_edu.widgets.board.svg import INK, MUTED, WRONG

WIDTH, HEIGHT = 620, 320
TARGET_FILL, TIE_FILL = "rgba(46, 158, 91, 0.25)", "rgba(217, 115, 13, 0.18)"


def show_graph() -> Html:
    """The countries, with solid lines for the training edges and dashed ones for the test edges."""
    at = {
        country: (round(28 * east), round(1670 - 31 * north))
        for country, (east, north) in borders.PLACES.items()
    }
    shapes = [tag("rect", width=WIDTH, height=HEIGHT, rx=12, fill="#fff")]
    for edges, colour, dashes in ((borders.TRAINING, MUTED, None), (borders.TEST, WRONG, "7 5")):
        for one, other in edges:
            points = "{},{} {},{}".format(*at[one], *at[other])
            line = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
            shapes.append(tag("polyline", points=points, **line))
    for country, (x, y) in at.items():
        half = 4 * len(country) + 8
        box = {"x": x - half, "y": y - 12, "width": 2 * half, "height": 24, "rx": 12}
        shapes.append(tag("rect", **box, fill="#fff", stroke=MUTED))
        shapes.append(tag("text", country, x=x, y=y + 5, fill=INK, text_anchor="middle"))
    font = {"font_family": "Helvetica,Arial,sans-serif", "font_size": 14}
    size = {"width": WIDTH, "height": HEIGHT, "viewBox": f"0 0 {WIDTH} {HEIGHT}"}
    svg = tag("svg", shapes, xmlns="http://www.w3.org/2000/svg", **size, **font)
    hidden = listed([f"{one} to {other}" for one, other in borders.TEST])
    described = f"Twelve countries, joined by their borders. The test edges are {hidden}."
    return Html(image(svg.encode(), "image/svg+xml", described, WIDTH))


def show_candidates(country: str, target: str, filtered: bool = True) -> Html:
    """The model's candidates for one query, best first, with the ranks that each could have."""
    scores, true = borders.scores(country), borders.other_answers(country, target)
    kept = {name: score for name, score in scores.items() if not (filtered and name in true)}
    rows = []
    for name in sorted(scores, key=lambda name: -scores[name]):
        rank, fill = "removed", "transparent"
        if name in kept:
            rank = _ranks(Tie.among(kept, name))
            if kept[name] == kept[target]:
                fill = TARGET_FILL if name == target else TIE_FILL
        verdict = "✓ the target" if name == target else "✓" if name in true else ""
        texts = [rank, name if name in kept else tag("s", name), scores[name], verdict]
        rows.append([cell(t, style=f"text-align: left; background-color: {fill}") for t in texts])
    header = ["Rank", "Candidate", "Score", "True neighbour?"]
    rank = _ranks(borders.tie(country, target, filtered))
    which = "filtered" if filtered else "raw"
    heading = f"({country}, borders, ?): the {which} rank of {target} is {rank}."
    candidates = table(header, rows, ["text-align: left"] * 4, style="margin-left: 0")
    return join(tag("p", tag("b", heading)), candidates)


def _ranks(tie: Tie) -> str:
    return " to ".join(map(str, dict.fromkeys(tie)))
