"""Exercises on IoU, greedy matching, interpolated AP and mAP."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate

from rankmetrics_edu.ap_conventions import ap_by, ap_working
from rankmetrics_edu.content.scores import precisions
from rankmetrics_edu.detection import Corners, iou
from rankmetrics_edu.diagnosis.untidy import Untidy
from rankmetrics_edu.practice.kinds import Calculation, Choice, Function, Number
from rankmetrics_edu.ranking import Ranking

Table = list[list[float]]


def two_boxes(rng: Untidy) -> tuple[Corners, Corners]:
    unit = rng.choice([1, 1, 1, 1 / 64])  # Some tools give corners as shares of the image.
    outside = rng.choice([0, 0, rng.size * unit])  # A box may reach past the image's edge.

    def box() -> Corners:
        left, top = (rng.randint(0, rng.size) * unit - outside for _ in range(2))
        width, height = (rng.randint(1, rng.size) * unit for _ in range(2))
        return left, top, left + width, top + height

    return box(), box()


def area(box: Corners) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def sides(a: Corners, b: Corners) -> tuple[float, float]:
    """The width and height of the overlap. They are negative where there is a gap."""
    return min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])


def shared(a: Corners, b: Corners) -> float:
    width, height = sides(a, b)
    return max(0, width) * max(0, height)


def iou_with(overlap: Callable[[float, float], float]) -> Callable[[Corners, Corners], float]:
    def score(a: Corners, b: Corners) -> float:
        both = overlap(*sides(a, b))
        return both / (area(a) + area(b) - both)

    return score


def some_overlaps(rng: Untidy) -> tuple[Table, float]:
    """Many detections or many objects. The detections compete for a few of the objects."""
    count, objects = rng.sample([rng.length(), min(rng.length(), 8)], 2)
    wanted = rng.sample(range(objects), min(objects, 6))
    rows = [[0.0] * objects for _ in range(count)]
    for row in rows:
        touched = rng.sample(wanted, rng.randint(0, len(wanted)))
        for place, twentieths in zip(touched, rng.sample(range(1, 21), 6), strict=False):
            row[place] = twentieths / 20
    return rows, rng.choice([0.5, 0.5, 0.75, 0.3, 0.95])


def matches(overlaps: Table, threshold: float) -> list[int]:
    """The right answer, for the inputs on which the exercise's words allow only one."""
    for row in overlaps:
        fitting = [value for value in row if value >= threshold]
        if len(set(fitting)) < len(fitting) or not all(0 <= v <= 1 for v in [*row, threshold]):
            raise ValueError("IoUs lie between 0 and 1, and two objects may not fit equally well.")
    return greedy(overlaps, threshold)


def greedy(
    overlaps: Table,
    threshold: float,
    *,
    once: bool = True,
    second_best: bool = True,
    failures_take: bool = False,
) -> list[int]:
    taken: set[int] = set()
    labels = []
    for row in overlaps:
        free = [n for n in range(len(row)) if not (once and second_best and n in taken)]
        best = max(free, key=row.__getitem__, default=None)
        hit = best is not None and row[best] >= threshold and not (once and best in taken)
        if best is not None and (hit or failures_take):
            taken.add(best)
        labels.append(int(hit))
    return labels


def raised(labels: list[int], reach: int) -> list[float]:
    """Each bar, raised to the tallest of itself and the next `reach` bars."""
    plain = precisions(labels)
    return [max(plain[place : place + reach + 1]) for place in range(len(plain))]


EXERCISES = [
    Number(
        "16-overlap",
        hints=[
            "Draw the two boxes. Where does the shared part begin and end, across and down?",
            "The shared part is 4 wide and 3 high. Count it only once in the union.",
        ],
        value=Fraction(12, 42),
        wrong={
            Fraction(12, 54): "You divided by the two areas added together. That counts the "
            "shared part twice.",
            Fraction(12, 24): "That is the share of the true box that is covered. A huge "
            "detection would always score 1. What does IoU divide by?",
            Fraction(12, 30): "That is the share of the detection that lies on the object. A tiny "
            "detection would always score 1. What does IoU divide by?",
            Fraction(12, 48): "You divided by the smallest rectangle around both boxes. Two of "
            "its corners lie in neither box.",
        },
    ),
    Calculation(
        "16-two-photos",
        hints=[
            "First put the boxes of both photos in one list, with the most confident on top.",
            "Go down that list. A box is a hit only if its IoU is high enough and its helmet is "
            "still free. Then divide by all the helmets.",
        ],
        metric="ap",
        rankings=[Ranking.from_ranks([1, 3, 5], total_relevant=4, length=5)],
        targets=["divide-by-hits", "no-denominator", "divide-by-length"],
        wrong={
            Fraction(19, 20): (
                "count-duplicates",
                "You counted two hits on helmet A. How often can one helmet be found?",
            ),
            Fraction(11, 16): "You removed the duplicate from the list. It stays in its place, as "
            "a false positive.",
            Fraction(53, 120): "You gave helmet A to the box that fits it best. Boxes are matched "
            "in order of confidence.",
            Fraction(2, 3): "You scored each photo alone and took the mean. The boxes of one "
            "class from all the photos go in one list.",
        },
    ),
    Number(
        "16-raise-the-bars",
        hints=[
            "Write the precision at each of the three hits, as for plain AP.",
            "Replace each precision by the highest one at that hit or a later hit. Then divide "
            "the sum by R.",
        ],
        value=Fraction(9, 20),
        wrong={
            Fraction(43, 120): "That is plain AP. Which bars have a taller bar on their right?",
            Fraction(3, 5): (
                "divide-by-hits",
                "You divided by the three hits. The missed bike still has a term of 0.",
            ),
            Fraction(17, 40): "You raised each bar only to its neighbour. A bar rises to the "
            "tallest of all the bars on its right.",
            Fraction(9, 5): (
                "no-denominator",
                "That is the sum of the raised bars. Divide it by R.",
            ),
            Fraction(24, 55): "That is the 11-point AP. All-point AP has one term per bike.",
        },
    ),
    Number(
        "16-four-classes",
        hints=[
            "A class is in the mean if it has at least one true box. Which classes do?",
            "What is the AP of a class whose objects were all missed?",
        ],
        value=Fraction(2, 5),
        wrong={
            Fraction(3, 5): (
                "drop-zero-queries",
                "You left out the locks. They exist and none was found, so their AP is 0.",
            ),
            Fraction(3, 10): "You counted the dogs as 0. A class with no true box has no AP, and "
            "COCO leaves it out of the mean.",
            Fraction(18, 25): (
                "weight-by-relevant",
                "You weighted each class by its number of objects. Every class counts equally.",
            ),
            Fraction(6, 5): ("sum-not-mean", "That is the sum of the APs. The m stands for mean."),
        },
    ),
    Choice(
        "16-same-model",
        hints=[
            "For each change, ask whether the hits, their ranks or the formula change.",
            "AP uses the confidences only to put the boxes in order.",
        ],
        right=["a", "c", "d"],
        wrong={"b": "Halving every confidence leaves the order as it was, and AP uses only that."},
    ),
    Function(
        "16-write-iou",
        hints=[
            "The shared part starts at the larger left edge, and ends at the smaller right edge.",
            "If the boxes do not touch, that width or height is negative. What should it be?",
        ],
        reference=iou,
        without=[iou],
        cases=two_boxes,
        edge_cases=[((0, 0, 1, 1), (2, 2, 4, 4)), ((0, 0, 2, 2), (0, 0, 2, 2))],
        wrong={
            "Where the boxes are apart, your overlap has a negative side. It should be 0.": (
                iou_with(lambda width, height: width * height)
            ),
            "A negative width times a negative height is positive. Raise each side to 0 before "
            "you multiply.": iou_with(lambda width, height: max(0, width * height)),
            "You divided by the two areas added together, which counts the shared part twice.": (
                lambda a, b: shared(a, b) / (area(a) + area(b))
            ),
            "You divided by the area of one box. The union is the area that either box covers.": (
                lambda a, b: shared(a, b) / area(a)
            ),
            "You added 1 to each side. Here a box from 0 to 2 is 2 wide.": (
                lambda a, b: iou((*a[:2], a[2] + 1, a[3] + 1), (*b[:2], b[2] + 1, b[3] + 1))
            ),
        },
    ),
    Function(
        "16-recall-above-one",
        hints=[
            "Try two detections and one object, with both IoUs at 0.9. How many hits are there?",
            "Remember which objects are taken, and let each detection choose among the others.",
        ],
        reference=matches,
        cases=some_overlaps,
        edge_cases=[
            ([[0.9], [0.8]], 0.5),
            ([[0.5]], 0.5),
            ([[0.9, 0.1], [0.8, 0.6]], 0.5),
            ([[0.70001, 0.70002], [0.0, 0.9]], 0.5),
            ([[0.49999]], 0.5),
            ([[0.5]], 0.50001),
            ([[0.0, 0.0, 0.6, 0.9], [0.0, 0.0, 0.7, 0.0]], 0.5),
            ([[0.6, 0.65, 0.7, 0.75, 0.8, 0.9], [0.0, 0.0, 0.0, 0.0, 0.0, 0.9]], 0.5),
        ],
        planted=["count-duplicates"],
        wrong={
            ("count-duplicates", "Two detections can still take the same object."): (
                lambda overlaps, threshold: greedy(overlaps, threshold, once=False)
            ),
            "When its best object is taken, your detection fails. That is PASCAL VOC's rule. "
            "In COCO, it tries the best object that is still free.": (
                lambda overlaps, threshold: greedy(overlaps, threshold, second_best=False)
            ),
            "A detection below the threshold still takes its object. Only a hit may do that.": (
                lambda overlaps, threshold: greedy(overlaps, threshold, failures_take=True)
            ),
            "An IoU that equals the threshold is a hit.": (
                lambda overlaps, threshold: greedy(overlaps, threshold + 1e-9)
            ),
        },
    ),
    Function(
        "16-write-interpolated",
        hints=[
            "Start with the list of the precisions at the hits, as for plain AP.",
            "The term of the hit in place i is `max(precisions[i:])`.",
        ],
        reference=lambda labels, total_relevant: ap_by(
            "all-point", Ranking.from_labels(labels, total_relevant)
        ),
        without=[ap_working],
        cases=lambda rng: rng.labels_and_total(least_relevant=1),
        edge_cases=[([0, 1, 1], 2), ([0, 1, 1, 1], 4), ([], 1)],
        wrong={
            "That is plain AP. No bar was raised.": (
                lambda labels, total: sum(precisions(labels)) / total
            ),
            "You raised each bar to the tallest on its left. Look at the later hits instead.": (
                lambda labels, total: sum(accumulate(precisions(labels), max)) / total
            ),
            "You compared each bar only with the next one. Use all the later bars.": (
                lambda labels, total: sum(raised(labels, reach=1)) / total
            ),
            ("divide-by-hits", "You divided by the hits. A missed object has a term of 0."): (
                lambda labels, total: sum(raised(labels, reach=len(labels))) / sum(labels)
            ),
        },
    ),
]
