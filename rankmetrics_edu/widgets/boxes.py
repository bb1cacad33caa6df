"""The pictures of lesson 16, for `explore`. They are SVG, so they need no matplotlib."""

from collections.abc import Sequence
from itertools import zip_longest

from rankmetrics_edu.ap_conventions import ap_by, ap_working
from rankmetrics_edu.datasets import dock
from rankmetrics_edu.detection import Box, Corners, iou, match, ranking_of
from rankmetrics_edu.explanation import explain
from rankmetrics_edu.markup import Html, join, table, tag
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.ranking import Ranking
from rankmetrics_edu.widgets.base import image

INK, MUTED, PALE = "#1f2933", "#59636e", "#c9d8f3"
SCORE, HIT, WRONG = "#2457b8", "#00705a", "#b4470a"
TRUE_BOX = {"stroke": MUTED, "stroke_dasharray": "4 3", "fill": "none"}
LEVELS = {"11-point": 11, "101-point": 101}
RULES = {
    "plain": "Each hit earns the precision at its rank.",
    "all-point": "Each bar is raised to the tallest bar on its right.",
    "11-point": "The raised bars are measured at 11 levels of recall: 0, 0.1 and so on up to 1.",
    "101-point": "The raised bars are measured at 101 levels of recall: 0, 0.01 and so on up to 1.",
    "trapezoid": "Each bar slopes from the precision one rank above its hit to that at the hit.",
    "MAP@R": "Only the top R results count.",
}


def draw_overlap(shift: int = 1) -> Html:
    """Two squares of 10 by 10, of which one is moved to the right."""
    true, found = (0, 0, 10, 10), (shift, 0, shift + 10, 10)
    both = 10 * (10 - shift)
    working = f"IoU = {both} / {200 - both} = {decimal(iou(true, found))}"

    def scaled(left: int, right: int) -> Corners:
        return 20 + 12 * left, 8, 20 + 12 * right, 128

    shapes = [
        _rectangle(scaled(shift, 10), fill=PALE),
        _rectangle(scaled(0, 10), **TRUE_BOX),
        _rectangle(scaled(shift, shift + 10), stroke=SCORE, stroke_width=2.5, fill="none"),
    ]
    picture = _svg(shapes, 280, 136, f"A true box, and a detection {shift} to the right of it.")
    words = f"The area in both boxes is {both}, and the area in either is {200 - both}. "
    return join(picture, tag("p", words, tag("b", working)))


def draw_matches(threshold: float = 0.5) -> Html:
    """The photo of the dock, its ranked list, and its precision-recall steps."""
    rows, shapes = [], [shape for bike in dock.BIKES for shape in _bike(bike)]
    taken = match(dock.DETECTIONS, dock.BIKES, threshold)
    for rank, (found, bike) in enumerate(zip(dock.DETECTIONS, taken, strict=True), start=1):
        best = max(iou(found.corners, each.corners) for each in dock.BIKES)
        fault = "duplicate" if best >= threshold else "IoU too low" if best else "no bike"
        verdict = tag("b", "✓ hit") if bike else f"✗ {fault}"
        rows.append([rank, decimal(found.confidence, 2), decimal(best, 2), verdict])
        shapes += _detection(found, f"{rank} {'✓' if bike else '✗'}", HIT if bike else WRONG, rank)
    ranking = ranking_of(dock.DETECTIONS, dock.BIKES, threshold)
    described = f"Four bikes and six numbered boxes. The hits are boxes {ranking.hits()}."
    # The verdicts keep one width, or the chart would jump between lines as they change.
    columns = ["padding: 1px 4px"] * 3 + ["padding: 1px 4px; width: 7.5em"]
    parts = [
        _svg(shapes, *dock.SIZE, described),
        table(["Box", "Confidence", "IoU", "Verdict"], rows, columns),
        _steps(ranking, "plain"),
    ]
    side_by_side = "display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px"
    score = tag("p", tag("b", explain(ranking, "ap").equation()))
    return join(score, tag("div", parts, style=side_by_side))


def draw_convention(convention: str = "plain") -> Html:
    """What one formula makes of the dock's list at an IoU threshold of 0.5."""
    ranking = ranking_of(dock.DETECTIONS, dock.BIKES, 0.5)
    score = tag("b", f"AP = {decimal(ap_by(convention, ranking))}. ")
    return join(tag("p", score, RULES[convention]), _steps(ranking, convention, width=380))


def _steps(ranking: Ranking, convention: str, width: int = 190) -> Html:
    """The dashed outlines are always the plain bars, and the shading is what is counted."""
    total, levels = ranking.total_relevant, LEVELS.get(convention, 0)
    bars = _terms("all-point" if levels else convention, ranking)

    def place(recall: float, precision: float) -> tuple[float, float]:
        return round(44 + (width - 56) * recall, 1), round(140 - 120 * precision, 1)

    shapes = [_polygon([place(0, 0), place(0, 1), place(1, 1), place(1, 0)], stroke=MUTED)]
    for found, (rank, height) in enumerate(zip_longest(ranking.hits(), bars, fillvalue=0), start=1):
        left, right, plain = (found - 1) / total, found / total, found / rank
        end = plain if convention == "trapezoid" else height
        start = 2 * height - end  # The term is the bar's mean height, even if the bar slopes.
        foot = [place(right, 0), place(left, 0)]
        shapes += [
            _polygon([place(left, start), place(right, end), *foot], fill=PALE),
            _polygon([place(left, plain), place(right, plain), *foot], **TRUE_BOX),
            _text(f"{found}/{rank}", *place((left + right) / 2, 0.06)),
        ]
    measured = _terms(convention, ranking) if levels else []
    for level, height in zip_longest(range(levels), measured, fillvalue=0):
        x, y = place(level / (levels - 1), height)
        shapes.append(tag("circle", cx=x, cy=y, r=4 if levels == 11 else 1.4, fill=SCORE))
    shapes += [_text("0", 34, 152), _text("1", 34, 25), _text("1", width - 12, 156)]
    shapes += [_text("recall", width / 2 + 16, 158)]
    shapes += [tag("g", _text("precision", 0, 0), transform="translate(28 82) rotate(-90)")]
    return _svg(shapes, width, 166, f"Precision against recall, with hits at {ranking.hits()}.")


def _terms(convention: str, ranking: Ranking) -> list[float]:
    return [float(term.value) for term in ap_working(convention, ranking).terms]


def _bike(bike: Box) -> list[Html]:
    left, top, *_ = bike.corners
    wheels = [tag("circle", cx=x, cy=42, r=15) for x in (18, 62)]
    frame = tag("path", d="M18 42H38L56 18H30ZM38 42L28 10M22 10H34M62 42L53 5H62")
    look = {"fill": "none", "stroke": INK, "stroke_width": 1.5}
    return [
        _rectangle(bike.corners, **TRUE_BOX | {"fill": "#eef1f4"}),
        tag("g", wheels, frame, transform=f"translate({left} {top})", **look),
    ]


def _detection(found: Box, label: str, colour: str, rank: int) -> list[Html]:
    left, top, _, bottom = found.corners
    y = bottom if rank == 2 or bottom > 125 else top - 17 if top > 17 else top  # Labels stay apart.
    y = min(y, dock.SIZE[1] - 17)
    return [
        _rectangle(found.corners, stroke=colour, stroke_width=2.5, fill="none"),
        _rectangle((left - 1, y, left + 31, y + 17), fill=colour),
        _text(label, left + 15, y + 13, "#fff"),
    ]


def _rectangle(corners: Corners, **look: object) -> Html:
    left, top, right, bottom = corners
    return _polygon([(left, top), (right, top), (right, bottom), (left, bottom)], **look)


def _polygon(points: Sequence[tuple[float, float]], **look: object) -> Html:
    return tag("polygon", points=" ".join(f"{x},{y}" for x, y in points), **{"fill": "none"} | look)


def _text(words: str, x: float, y: float, colour: str = INK) -> Html:
    return tag("text", words, x=x, y=y, fill=colour, text_anchor="middle")


def _svg(shapes: Sequence[Html], width: int, height: int, description: str) -> Html:
    """In an <img>, which an untrusted notebook keeps. The white ground suits both themes."""
    drawing = tag(
        "svg",
        _rectangle((0, 0, width, height), fill="#fff"),
        shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        font_family="sans-serif",
        font_size=13,
    )
    return Html(image(drawing.encode(), "image/svg+xml", description, width))
