"""Lesson 16's numbers, held to pycocotools and to the lesson's own code."""

from fractions import Fraction
from random import Random

import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from sklearn.neural_network import MLPClassifier

from rankmetrics_edu import Ranking, average_precision, check
from rankmetrics_edu.ap_conventions import CONVENTIONS, ap_by
from rankmetrics_edu.datasets import digit_pages
from rankmetrics_edu.datasets.dock import BIKES, DETECTIONS
from rankmetrics_edu.detection import Box, coco_map, iou, ranking_of, suppress
from rankmetrics_edu.notation import decimal
from rankmetrics_edu.widgets.boxes import draw_convention, draw_matches, draw_overlap
from tools.prose import numbers_in, states


def by_pycocotools(detections, truth):
    """mAP@0.5, mAP@0.9 and mAP@[0.5:0.95]."""
    labels = sorted({box.label for box in [*detections, *truth]})

    def record(box):
        left, top, right, bottom = box.corners
        place = {"bbox": [left, top, right - left, bottom - top], "area": 1, "iscrowd": 0}
        return {"image_id": box.image, "category_id": labels.index(box.label), **place}

    dataset = COCO()
    dataset.dataset = {
        "info": {},
        "images": [{"id": image} for image in {box.image for box in [*detections, *truth]}],
        "categories": [{"id": number} for number in range(len(labels))],
        # pycocotools never counts a hit on the id 0.
        "annotations": [record(box) | {"id": n} for n, box in enumerate(truth, start=1)],
    }
    dataset.createIndex()
    results = dataset.loadRes([record(box) | {"score": box.confidence} for box in detections])
    evaluation = COCOeval(dataset, results, "bbox")
    evaluation.params.areaRng, evaluation.params.maxDets = [[0, 1e10]], [100]
    evaluation.evaluate()
    evaluation.accumulate()
    table = evaluation.eval["precision"]  # By threshold first. A class with no true box has -1.
    return [part[part > -1].mean() for part in (table[0], table[8], table)]


def ours(detections, truth):
    return [coco_map(detections, truth, [t]) for t in (0.5, 0.9)] + [coco_map(detections, truth)]


def test_the_docks_two_reports():
    loose, _, averaged = scores = ours(DETECTIONS, BIKES)
    assert scores == pytest.approx(by_pycocotools(DETECTIONS, BIKES))
    assert states("16/2e497b37", decimal(loose, 2), decimal(averaged, 2))


def test_the_real_detector_with_and_without_suppression():
    network = MLPClassifier(
        [64], learning_rate_init=0.01, tol=0.01, n_iter_no_change=2, random_state=0
    ).fit(*digit_pages.training_windows())
    pages = digit_pages.held_out_pages()
    boxes = digit_pages.detect(network, pages)
    kept = suppress(boxes)
    before, after = (ours(each, pages.truth) for each in (boxes, kept))
    assert before == pytest.approx(by_pycocotools(boxes, pages.truth))
    assert after == pytest.approx(by_pycocotools(kept, pages.truth))
    assert after[0] - before[0] > 0.3 and after[1] < before[1]
    for at, place in enumerate(["16/c7139e2e", "16/c40d92e6"]):
        assert states(place, decimal(before[at], 2), decimal(after[at], 2))
    assert states("16/predict.delete-boxes", round(100 * (1 - len(kept) / len(boxes)), -1), 0.5)


@pytest.mark.parametrize("seed", range(12))
def test_crowded_scenes_with_missed_and_absent_classes_agree_with_pycocotools(seed):
    dice = Random(seed)

    def boxes(count, labels):
        corners = [
            (dice.randint(0, 3), dice.randint(0, 3), 9, dice.randint(7, 9)) for _ in range(count)
        ]
        return [
            Box(each, dice.choice(labels), dice.random(), dice.randrange(2)) for each in corners
        ]

    truth, detections = boxes(25, "aaaabbc"), boxes(40, "aaabbd")
    assert ours(detections, truth) == pytest.approx(by_pycocotools(detections, truth))


def test_the_best_box_is_a_hit_only_under_a_stricter_threshold():
    fits = [max(iou(found.corners, bike.corners) for bike in BIKES) for found in DETECTIONS]
    hits = {t: ranking_of(DETECTIONS, BIKES, t).hits() for t in (0.35, 0.4, 0.5, 0.6, 0.65, 0.75)}
    assert max(fits) == fits[1]
    assert list(hits.values()) == [[1, 4, 5, 6], *[[1, 4, 5]] * 3, [2, 4, 5], [2, 4]]
    for threshold, ranks in hits.items():
        drawn = draw_matches(threshold)
        assert drawn.count("✓") == len(ranks)
        assert decimal(average_precision(Ranking.from_ranks(ranks, 4))) in drawn


def test_one_list_has_six_aps():
    dock = ranking_of(DETECTIONS, BIKES, 0.5)
    by_hand = {
        "plain": (1 + 0.5 + 0.6) / 4,
        "all-point": (1 + 0.6 + 0.6) / 4,
        "11-point": (3 + 5 * 0.6) / 11,
        "101-point": (26 + 50 * 0.6) / 101,
        "trapezoid": (1 + 5 / 12 + 11 / 20) / 4,
        "MAP@R": (1 + 0.5) / 4,
    }
    assert {name: score(dock) for name, score in CONVENTIONS.items()} == pytest.approx(by_hand)
    assert all(decimal(value) in draw_convention(name) for name, value in by_hand.items())
    assert states("16/f8099436", min(by_hand.values()), max(by_hand.values()))


def test_every_convention_scores_the_extremes_alike():
    perfect, missed, empty = (Ranking.from_ranks(*each) for each in [([1, 2], 2), ([], 2), ([], 0)])
    for score in CONVENTIONS.values():
        assert [score(perfect), score(missed), score(empty)] == [1, 0, 0]


def test_a_shifted_square():
    overlaps = [iou((0, 0, 10, 10), (shift, 0, shift + 10, 10)) for shift in (3, 4, 5)]
    assert overlaps[0] > 0.5 > overlaps[1] and overlaps[2] == 1 / 3
    assert Fraction("0.333") in numbers_in(draw_overlap(5).partition("<p>")[2])


def test_the_exercises_numbers_follow_from_the_library():
    raised = Ranking.from_ranks([3, 4, 5], 4)
    assert check("16-overlap", iou((0, 0, 6, 4), (2, 1, 8, 6)))
    assert check("16-raise-the-bars", ap_by("all-point", raised))
    assert states("16/f0ba5b63", average_precision(raised), ap_by("all-point", raised))
