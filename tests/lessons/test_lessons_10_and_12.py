"""What these lessons say that no stored output shows, and the tools' rules that 12 follows."""

import random
import re
from itertools import permutations, product
from statistics import mean

import numpy as np
import pytest
import pytrec_eval
from scipy import stats
from sklearn.metrics import average_precision_score

from rankmetrics_edu import Ranking, average_precision, check, evaluate
from rankmetrics_edu.content.questions import find
from rankmetrics_edu.datasets import conventions, digits, spelling, traffic
from rankmetrics_edu.datasets.conventions import QRELS, RUN, SWITCHES, TOOLS, Rules
from rankmetrics_edu.datasets.conventions import mean_average_precision as map_by
from rankmetrics_edu.evaluation import paired_test
from rankmetrics_edu.figures.conventions import show_scoring
from rankmetrics_edu.notation import decimal
from tools.prose import states


@pytest.fixture(scope="module")
def noise(definitions):
    return definitions("10-is-the-difference-real")


@pytest.fixture(scope="module")
def tools(definitions):
    return definitions("12-why-tools-disagree")


def passing(plot):
    return int(repr(plot).split()[0])


@pytest.mark.parametrize("gap", [0, 0.01, 0.03, 0.1])
def test_the_traffic_has_the_gap_asked_for_and_the_same_spread(gap):
    old, new = traffic.scores(gap)
    assert (new - old).mean() == pytest.approx(gap, abs=1e-4)
    assert (new - old).std() == pytest.approx(0.3, abs=0.015)
    assert set(old) == set(new) == {0, *(1 / rank for rank in range(1, 11))}


@pytest.mark.parametrize("gap", [-0.01, 0.2, float("nan")])
def test_a_gap_that_the_traffic_cannot_have_is_refused(gap):
    with pytest.raises(ValueError, match="from 0 to 0.1"):
        traffic.scores(gap)


def test_a_dud_differs_on_many_queries_and_not_in_its_mean(noise):
    dud = traffic.dud(noise.old, seed=3)
    assert sorted(dud) == sorted(noise.old) and np.mean(dud != noise.old) > 0.2


def test_fifty_queries_mislead_one_time_in_four_and_300_one_in_twenty(noise):
    fifty = traffic.leads(50)
    assert np.mean(fifty < 0) == pytest.approx(1 / 4, abs=0.03)
    assert np.mean(traffic.leads(300) < 0) == pytest.approx(1 / 20, abs=0.01)
    assert 50 * np.mean(noise.old != noise.new) == pytest.approx(12, abs=1)
    assert 3 <= sum(fifty[:20] < 0) <= 7  # the slider's test sets
    assert [2 * fifty.std(), 2 * traffic.leads(200).std()] == pytest.approx([0.08, 0.04], rel=0.12)


def test_the_hand_built_test_is_scipys(noise):
    gaps = np.subtract(noise.after, noise.before)
    theirs = stats.permutation_test([gaps], np.mean, permutation_type="samples")
    assert noise.as_far / 64 == theirs.pvalue == 12 / 64


def test_each_box_swaps_its_own_query(noise):
    for query, difference in noise.differences.items():
        if difference:
            assert f"{noise.lead - 2 * difference / 8:+.3f}" in repr(noise.swap(**{query: True}))


@pytest.mark.parametrize("size", [50, 400])
def test_19_intervals_in_20_hold_the_truth(noise, size):
    tests = [paired_test(noise.old[p], noise.new[p], resamples=1) for p in traffic.pick(300, size)]
    held = mean(test.interval[0] < 0.03 < test.interval[1] for test in tests)
    assert held == pytest.approx(0.95, abs=0.025)


def test_few_small_test_sets_pass_and_those_overstate_the_gain(noise):
    tests = [paired_test(noise.old[p], noise.new[p]) for p in traffic.pick(20, 50)]
    leads = [test.difference for test in tests if test.significant]
    assert len(leads) == passing(noise.intervals(50)) and min(leads) > 0.06
    assert passing(noise.intervals(1600)) >= 18


def test_half_the_gain_takes_four_times_the_queries(noise):
    for gain, size in [(0.03, 800), (0.06, 200)]:
        rate = re.search(rf" {size} queries (\d+)%", repr(noise.detection(gain)))[1]
        assert int(rate) == pytest.approx(80, abs=3)


@pytest.mark.parametrize("size", [50, 400])
def test_the_rough_interval_detects_as_often_as_the_t_interval(noise, size):
    sets = (noise.new - noise.old)[traffic.pick(traffic.TRIALS, size)]
    low, _ = stats.ttest_1samp(sets, 0, axis=1).confidence_interval()
    assert traffic.detected(0.03, size) == pytest.approx(np.mean(low > 0), abs=0.02)


def test_the_spelling_rankers_nearly_always_tie_and_so_have_a_small_spread(noise):
    for test in noise.result.tests.values():
        assert test.ties > 450 and np.std(test.differences) < 0.15 and test.significant


def test_about_one_dud_in_twenty_passes_and_holm_stops_it(noise):
    old, tuning = noise.old, noise.tuning
    tests = [paired_test(old[tuning], dud[tuning], resamples=999) for dud in noise.duds]
    assert mean(test.significant for test in tests) == pytest.approx(0.05, abs=0.025)
    assert [passing(noise.twenty_ideas(1, holm)) for holm in (False, True)] == [1, 0]


def test_the_reranker_is_that_of_lesson_09(noise):
    mine = {typo: noise.rerank(typo, found) for typo, found in spelling.run("levenshtein").items()}
    tuned = evaluate(spelling.qrels(), mine, "mrr@10").means["mrr@10"]
    assert states("09/c6ebec42", tuned)
    assert not noise.runs["mine"].keys() & spelling.typos(1000).keys()


@pytest.mark.parametrize("seed", range(10))
def test_a_construction_is_told_the_p_of_the_library(seed):
    old, new = (random.Random(seed + n).choices(range(1, 8), k=6) for n in (0, 100))
    test = paired_test([1 / rank for rank in old], [1 / rank for rank in new])
    told = " ".join(repr(check("10-real-but-tiny", [old, new])).split())
    assert f"{test.wins} / {test.ties} / {test.losses}" in told
    assert f"p = {decimal(test.p_value)}" in told


def test_a_construction_may_be_typed_with_commas():
    assert check("12-perfect-and-punished", "e, f, c, a").ok


@pytest.mark.parametrize(
    ("name", "answer", "need"),
    [
        ("10-win-most-and-lose", [[2] * 5, [1, 1, 1, 1, 3]], 1),
        ("10-win-most-and-lose", [[1] * 5, [2] * 5], 0),
        ("10-real-but-tiny", [[2] * 6, [1] * 6], 1),
        ("10-real-but-tiny", [[10] * 6, [9] * 5 + [10]], 0),
        ("12-perfect-and-punished", "acef", 1),
        ("12-perfect-and-punished", ["e", "f", "g", "h"], 0),
    ],
)
def test_half_a_construction_is_told_what_it_lacks(name, answer, need):
    feedback = check(name, answer)
    assert not feedback.ok and list(find(name).needs)[need] in " ".join(repr(feedback).split())


def pytrec_aps(qrels, run, min_grade=1):
    judge = pytrec_eval.RelevanceEvaluator(qrels, {"map_cut.3"}, min_grade)
    return [scores["map_cut_3"] for scores in judge.evaluate(run).values()]


def tied_run(seed):
    rng, docs = random.Random(seed), ["a", "B", "b", "d2", "d10", "e"]
    qrels = {f"q{n}": {d: rng.randint(0, 3) for d in rng.sample(docs, 5)} for n in range(12)}
    return qrels, {q: {d: rng.randint(0, 2) for d in rng.sample(docs, 5)} for q in [*qrels][2:]}


@pytest.mark.parametrize("min_grade", SWITCHES["min_grade"])
@pytest.mark.parametrize(("qrels", "run"), [(QRELS, RUN), *map(tied_run, range(4))])
def test_the_trec_rules_give_what_pytrec_eval_and_evaluate_give(qrels, run, min_grade):
    def ours(tool):
        return map_by(TOOLS[tool]._replace(min_grade=min_grade), qrels, run)

    theirs = pytrec_aps(qrels, run, min_grade)
    assert ours("pytrec_eval-terrier 0.5.11") == pytest.approx(mean(theirs))
    assert ours("trec_eval 10.0 -c") == pytest.approx(sum(theirs) / len(qrels))
    library = evaluate(qrels, run, "map@3", min_grade, order="score").means["map@3"]
    assert ours("trec_eval 10.0 -c") == pytest.approx(library)


def test_the_rules_give_what_three_more_tools_printed_for_this_run():
    printed = {
        "ir_measures 0.4.3": 0.3958333333333333,
        "ranx 0.3.21 make_comparable": 0.2708333333333333,
        "recommenders 1.2.1 map_at_k": 0.4351851851851851,
    }
    assert {tool: map_by(TOOLS[tool]) for tool in printed} == pytest.approx(printed)


def test_each_tool_divides_as_it_was_seen_to():
    qrels = {"1": dict.fromkeys("abcd", 1), "2": dict.fromkeys("ef", 1)}
    run = {"1": {"a": 3, "x": 2, "b": 1}, "2": {"x": 3, "e": 2, "y": 1}}
    seen = {"sentence-transformers": "0.4028", "recommenders": "0.4028", "ragas": "0.6667"}
    for tool, rules in TOOLS.items():
        assert decimal(map_by(rules, qrels, run), 4) == seen.get(tool.split()[0], "0.3333")


def test_ties_fall_as_they_were_seen_to():
    qrels, run = {"q": {"a": 1}}, {"q": {"b": 1, "c": 1, "a": 1}}
    assert map_by(TOOLS["trec_eval 10.0 -c"], qrels, run) == 1 / 3
    assert map_by(TOOLS["sentence-transformers 6.3.0"], qrels, run) == 1
    assert pytrec_aps(qrels, {"q": {"a": 1.000000001, "b": 1.0}}) == [1 / 2]
    assert mean(1 / (order.index("a") + 1) for order in permutations("abc")) == pytest.approx(
        11 / 18
    )


def test_scikit_learn_divides_by_the_hits():
    hits = Rules(divide_by="hits")
    for labels in filter(any, product([0, 1], repeat=3)):
        ranking = Ranking.from_labels(labels, total_relevant=5)
        ours = conventions.average_precision(ranking, hits).value
        assert average_precision_score(labels, [3, 2, 1]) == pytest.approx(float(ours))


def test_the_switches_move_the_scores_as_told():
    def aps(**switches):
        rules = Rules(**switches)
        rankings = conventions.rankings(rules).values()
        return np.array([float(conventions.average_precision(r, rules).value) for r in rankings])

    assert list(aps(divide_by="min(R,k)") > aps()) == [True, False, False, False]
    assert list(aps(divide_by="hits") > aps()) == [True, False, True, False]
    assert [aps(ties=rule)[1] for rule in SWITCHES["ties"]] == [1, 1 / 3, 1 / 2]
    assert states("12/1b539593", *(decimal(map_by(Rules(min_grade=g))) for g in (1, 2, 3)))


def test_renaming_the_password_article_leaves_it_a_third():
    def renamed(docs):
        return {doc.replace("Reset your password", "Account recovery"): docs[doc] for doc in docs}

    query = "forgot my password"
    assert pytrec_aps({query: renamed(QRELS[query])}, {query: renamed(RUN[query])}) == [1 / 3]


def test_each_tools_number_has_one_explanation_and_the_picture_names_it():
    every = [Rules(*settings) for settings in product(*SWITCHES.values())]
    for tool, rules in TOOLS.items():
        alike = [r for r in every if r.min_grade == 1 and map_by(r) == pytest.approx(map_by(rules))]
        assert alike == [rules] and tool in show_scoring(rules)


def test_an_unknown_setting_is_refused():
    with pytest.raises(ValueError, match="ties.*'random'"):
        map_by(Rules(ties="random"))


def test_the_old_pool_misleads_until_depth_160_and_a_shared_one_does_not(tools):
    shallow, deep = (tools.maps(tools.judge(["old"], depth)) for depth in (150, 160))
    assert shallow["old"] > shallow["new"] and deep["old"] < deep["new"]
    shared = tools.maps(tools.judge(["old", "new"], 20))
    assert shared["old"] < shared["new"]
    assert all(shared[name] > true for name, true in tools.true_maps.items())


def test_the_unjudged_thumbnails_are_all_right_answers(tools):
    top_ten = tools.runs["new"][tools.query][:10]
    assert {digits.label(name) for name in top_ten} == {digits.label(tools.query)}


def test_the_numbers_of_the_punished_system():
    pooled, true = (average_precision(Ranking.from_ids([*"abcd"], {*s})) for s in ("ac", "acef"))
    assert states("12/faf83cb9", pooled, true)


def test_scikit_learn_gives_one_hit_among_three_ties_a_third_in_any_order():
    scores = [average_precision_score(labels, [5, 5, 5]) for labels in permutations([1, 0, 0])]
    assert scores == pytest.approx([1 / 3] * 6)


def pytrec_scores(qrels, run, measure, **options):
    scored = {query: {doc: -place for place, doc in enumerate(run[query])} for query in run}
    judge = pytrec_eval.RelevanceEvaluator(qrels, {measure}, **options)
    return {query: scores[measure] for query, scores in judge.evaluate(scored).items()}


def test_bpref_is_pytrec_evals_however_five_documents_are_judged(tools):
    qrels = {
        str(grades): {doc: g for doc, g in zip("abcde", grades, strict=True) if g is not None}
        for grades in product([None, 0, 1, 2], repeat=5)
        if grades.count(None) < 5
    }
    for found in ("abcde", "abc"):
        ours = {query: tools.bpref(found, judged) for query, judged in qrels.items()}
        assert ours == pytest.approx(pytrec_scores(qrels, dict.fromkeys(qrels, found), "bpref"))


def test_skipping_the_unjudged_finds_the_true_winner_as_pytrec_eval_does(tools):
    pool, maps, bprefs = tools.old_pool, {}, {}
    for name, run in tools.runs.items():
        maps[name] = evaluate(pool, tools.judged_only(run), "map").means["map"]
        bprefs[name] = mean(tools.bpref(run[query], pool[query]) for query in run)
        their_aps = pytrec_scores(pool, run, "map", judged_docs_only_flag=True)
        assert maps[name] == pytest.approx(mean(their_aps.values()))
        assert bprefs[name] == pytest.approx(mean(pytrec_scores(pool, run, "bpref").values()))
    assert maps["new"] > maps["old"] and bprefs["new"] > bprefs["old"]


def test_bpref_ignores_any_number_of_unjudged_mistakes(tools):
    assert tools.bpref("uvwxyzab", {"a": 1, "b": 0}) == 1
