"""The spelling and digit tasks agree with their sources, and rank as they say they do."""

import subprocess
import sys

import numpy as np
import pytest
from rapidfuzz.distance import OSA, Hamming, Levenshtein, Prefix
from sklearn.datasets import load_digits

from rankmetrics_edu.datasets import digits, spelling
from rankmetrics_edu.figures.thumbnails import show_search


def trigram_distance(a, b):
    first, second = ({f" {w} "[i : i + 3] for i in range(len(w))} for w in (a, b))
    return 1 - len(first & second) / len(first | second)


DISTANCES = {
    "prefix": Prefix.distance,
    "hamming": Hamming.distance,
    "trigrams": trigram_distance,
    "levenshtein": Levenshtein.distance,
    "osa": OSA.distance,
}


@pytest.mark.parametrize("name", spelling.BASELINES)
def test_a_spelling_baseline_is_a_plain_sort_with_ties_from_a_to_z(name):
    for typo, found in spelling.run(name, count=3).items():
        assert found == sorted(spelling.words(), key=lambda w: (DISTANCES[name](typo, w), w))[:10]


def test_more_typos_extend_the_first_and_skipped_ones_are_fresh():
    first, fresh = spelling.typos(500), spelling.typos(500, skip=500)
    assert list(spelling.typos(1000)) == [*first, *fresh]
    assert set(first.values()) <= set(spelling.words())
    assert not set(first) & set(spelling.words())
    assert len(spelling.typos(56_537)) == 56_537


def test_the_data_is_read_without_importing_the_packages_that_hold_it():
    code = (
        "import sys; from rankmetrics_edu.datasets import digits, spelling; "
        "digits.qrels(); spelling.qrels(); "
        "sys.exit(bool({'codespell_lib', 'sklearn'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_images_are_those_of_load_digits():
    names, bundled = sorted([*digits.queries(), *digits.collection()]), load_digits()
    assert np.array_equal([digits.image(name) for name in names], bundled.images)
    assert [digits.label(name) for name in names] == list(bundled.target)


def test_an_image_search_is_a_plain_sort_with_ties_by_id():
    query = digits.queries()[0]
    ink = {name: digits.image(name).sum() for name in [query, *digits.collection()]}
    expected = sorted(digits.collection(), key=lambda name: (abs(ink[name] - ink[query]), name))
    assert digits.run("total ink")[query] == expected


def test_a_description_that_alters_its_image_leaves_the_data_alone():
    def erase(image):
        image[:] = 0
        return image

    digits.run(erase)
    assert digits.image(digits.queries()[0]).any()


def test_thumbnails_past_the_end_show_the_last_ten():
    query = digits.queries()[0]
    results = digits.run("pixels")[query]
    labels = ", ".join(str(digits.label(name)) for name in results[-10:])
    assert repr(show_search(query, results, 5000)).endswith(f"From rank 1688: {labels}.")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: spelling.run("soundex"), "is one of"),
        (lambda: spelling.typos(56_538), "There are 56,537 typos"),
        (lambda: spelling.run("osa", k=0), "1 or more"),
        (lambda: digits.run("colour"), "is one of"),
        (lambda: digits.run(lambda image: None), "return missing"),
        (lambda: digits.run(lambda image: image[image > 0]), "equally many"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
