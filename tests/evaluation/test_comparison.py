"""The paired test, `compare` and its plot."""

import re
import subprocess
import sys

import numpy as np
import pytest
from scipy import stats

from rankmetrics_edu import Ranking, compare
from rankmetrics_edu.evaluation import holm, paired_test, student_t
from rankmetrics_edu.figures.differences import plot_differences

QRELS = {query: ["a"] for query in range(12)}
SECOND = {query: ["x", "a"] for query in QRELS}
SOME_FIRST = SECOND | {query: ["a"] for query in range(6)}


def first_hits(*ranks):
    return [Ranking.from_ranks([rank], total_relevant=1) for rank in ranks]


@pytest.mark.parametrize(("queries", "tolerance"), [(9, 1e-12), (60, 0.02)])
def test_it_agrees_with_scipy(queries, tolerance):
    before, after = 1 / np.random.default_rng(3).integers(1, 6, (2, queries))
    test, t_test = paired_test(before, after), stats.ttest_rel(after, before)
    permuted = stats.permutation_test(
        [after - before], np.mean, permutation_type="samples", n_resamples=20_000, rng=0
    )
    assert test.p_value == pytest.approx(permuted.pvalue, abs=tolerance)
    assert test.t_p_value == pytest.approx(t_test.pvalue)
    assert test.interval == pytest.approx(tuple(t_test.confidence_interval()))
    assert test.p_value == paired_test(before[::-1], after[::-1]).p_value
    assert test.wins + test.ties + test.losses == queries


@pytest.mark.parametrize("degrees", [1, 2, 3, 10, 99, 10**4, 10**6])
def test_the_t_distribution_is_that_of_scipy(degrees):
    for t in [0, 1e-6, 0.01, 0.5, -1, 1.7, 1.75, 2, 3, -8, 30]:
        expected = 2 * stats.t.sf(abs(t), degrees)
        assert student_t.two_sided_p(t, degrees) == pytest.approx(expected, rel=1e-7, abs=0)
    assert student_t.critical_value(0.05, degrees) == pytest.approx(stats.t.ppf(0.975, degrees))


def test_a_seed_always_gives_the_same_p_value():
    before, after = 1 / np.random.default_rng(3).integers(1, 6, (2, 60))
    assert [paired_test(before, after, seed).p_value for seed in (0, 1)] == [0.1688, 0.1656]


def test_a_paired_test_does_not_wait_for_scipy():
    program = (
        "import sys; from rankmetrics_edu.evaluation import paired_test; "
        "print(paired_test(range(20), [9] * 20).wins, 'scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"9", b"False"]


@pytest.mark.parametrize(("queries", "changed"), [(15, 1), (50, 1), (50, 0.1), (200, 0.05)])
def test_it_cries_wolf_no_more_than_one_time_in_twenty(queries, changed):
    """Two equally good systems, which disagree on the share `changed` of the queries."""
    rng, trials, alarms = np.random.default_rng(queries), 600, 0
    for _ in range(trials):
        before, redrawn = 1 / rng.geometric(0.4, (2, queries))
        after = np.where(rng.random(queries) < changed, redrawn, before)
        alarms += paired_test(before, after, resamples=199).significant
    assert alarms <= stats.binom.ppf(0.99, trials, 0.05)


def test_it_finds_a_real_difference():
    rng = np.random.default_rng(0)
    assert paired_test(1 / rng.geometric(0.3, 300), 1 / rng.geometric(0.5, 300)).significant


def test_four_wins_are_too_few_whatever_the_t_test_says():
    test = paired_test([0.5] * 50, [1] * 4 + [0.5] * 46)
    assert test.t_p_value < 0.05 and test.p_value == 2 / 16
    assert test.verdict().startswith("Too few queries") and "t-test" in test.verdict()


def test_identical_runs_and_a_single_query():
    same = compare(QRELS, {"a": SECOND, "b": SECOND}).tests["b"]
    assert (same.p_value, same.interval, same.ties) == (1, (0, 0), 12)
    assert same.verdict().startswith("No difference")
    single = compare(first_hits(2), first_hits(1))
    test = single.tests["run 2"]
    assert (test.difference, test.p_value, test.interval, test.t_p_value) == (0.5, 1, None, None)
    assert "nan" not in repr(single)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.9])
    assert compare(QRELS, {"old": SECOND, "new": SOME_FIRST}).tests["new"].significant
    several = compare(QRELS, {"old": SECOND, "new": SOME_FIRST, "same": SECOND})
    test = several.tests["new"]
    assert (test.p_value, test.adjusted_p_value, test.significant) == (1 / 32, 1 / 16, False)
    assert "Holm" in several.verdict


def test_rankings_are_paired_by_place_or_by_query():
    old, new = first_hits(1, 2, 4), first_hits(2, 2, 1)
    by_place = compare({"old": old, "new": new}, metric="mrr")
    reordered = dict(zip("cba", new[::-1], strict=True))
    by_query = compare({"old": dict(zip("abc", old, strict=True)), "new": reordered}, metric="mrr")
    for result in by_place, by_query:
        assert result.tests["new"].differences == [-0.5, 0, 0.75]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([QRELS, {"only": SECOND}], "two runs"),
        ([QRELS, SECOND], "single run"),
        ([QRELS, SECOND, SECOND], "by name"),
        ([{"a": SECOND, "b": SECOND}], "judgments first"),
        ([{"a": first_hits(1, 2), "b": first_hits(1)}], "same queries"),
        ([QRELS, {"a": first_hits(1), "b": first_hits(1)}], "own judgments"),
        ([QRELS, {"a": SECOND, "b": None}], "give"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        compare(*arguments)


def test_the_plot_has_a_bar_for_each_win():
    plot = plot_differences(compare(QRELS, {"old": SECOND, "new": SOME_FIRST}))
    assert re.findall(r"\d+|new|old", repr(plot))[:5] == ["new", "old", "6", "6", "0"]
    assert [bar.get_height() for bar in plot.axes[0, 0].patches if bar.get_height()] == [0.5] * 6
