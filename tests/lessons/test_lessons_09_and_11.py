"""What these lessons and their solutions say about what no stored output shows."""

import random
from statistics import mean

import pytest
from rapidfuzz.distance import OSA
from snowballstemmer.english_stemmer import EnglishStemmer

from rankmetrics_edu import Ranking, average_precision, evaluate
from rankmetrics_edu.datasets import digits, helpcentre, retrievers, spelling
from rankmetrics_edu.evaluation import paired_test
from rankmetrics_edu.figures.passages import show_chunks
from rankmetrics_edu.notation import decimal
from tools import ROOT
from tools.prose import states

SAMPLES = ROOT / "notebooks" / "samples"


@pytest.fixture(scope="module")
def tasks(definitions):
    return definitions("09-two-real-tasks")


@pytest.fixture(scope="module")
def rag(definitions):
    return definitions("11-evaluate-your-retriever")


def test_the_first_ranker_is_the_levenshtein_baseline(tasks):
    assert tasks.run == spelling.run("levenshtein")
    assert spelling.typos()["pensle"] == "pencil"
    assert mean(typo[0] == word[0] for typo, word in spelling.typos().items()) > 0.9


def test_small_penalties_beat_osa_and_large_ones_slip_back(tasks):
    def mrr(first_letter, other_letters):
        run = {typo: tasks.rerank(typo, first_letter, other_letters) for typo in tasks.qrels}
        return evaluate(tasks.qrels, run, "mrr@10").means["mrr@10"]

    none, first_step, half, largest = (mrr(penalty, penalty) for penalty in (0, 0.25, 0.5, 3))
    assert states("09/c6ebec42", mrr(0.5, 0), mrr(0, 0.5), 0.5, half)
    assert first_step - none > abs(half - first_step)
    assert largest < half > tasks.baselines["osa"].means["mrr@10"]


def test_changing_a_run_does_not_change_the_next():
    spelling.run("osa", count=1)["speperats"].clear()
    assert len(spelling.run("osa", count=1)["speperats"]) == 10


def test_a_perfect_rr_allows_an_ap_as_low_as_predicted():
    worst = Ranking.from_ranks([1, *range(1697 - 168, 1698)], total_relevant=170)
    assert states("09/predict.perfect-mrr", 170, 1697, decimal(average_precision(worst), 2))


def test_the_worst_and_best_image_queries_share_their_rr(tasks):
    pixels, examples = tasks.reports["pixels"], tasks.examples
    worst, best = (pixels.per_query[examples[name]] for name in ("worst", "best"))
    assert (digits.label(examples["worst"]), worst["mrr"], best["mrr"]) == (8, 1, 1)
    assert states("09/4c51426f", 8, worst["map"]) and best["map"] > 0.995


def test_shuffled_images_score_a_tenth_and_the_suggested_descriptions_trail_pixels(tasks):
    def scored(run):
        return evaluate(tasks.image_qrels, run, "map").means["map"]

    rng, names = random.Random(0), digits.collection()
    shuffled = {query: rng.sample(names, len(names)) for query in tasks.image_qrels}
    assert states("09/597ee08f", decimal(scored(shuffled), 2))
    for describe in (lambda image: image[:4], lambda image: image >= 8):
        assert scored(digits.run(describe)) < tasks.reports["pixels"].means["map"]


def test_the_ticks_in_the_table_are_r():
    query = "taking a hire bike on the tram"
    for size, total in [(60, 1), (30, 2), (10, 6)]:
        chunks = helpcentre.chunks(size)
        assert len(helpcentre.qrels("tuning", chunks)[query]) == total
        assert show_chunks(query, chunks).count("✓") == total


def test_small_chunks_raise_r(rag):
    whole, small = (
        [ranking.total_relevant for ranking in rag.measure(size, 5).rankings.values()]
        for size in (160, 15)
    )
    maps = [rag.measure(size, 5).means["map@5"] for size in (160, 15)]
    assert states("11/fe21bc99", 160, 15, *maps, decimal(mean(whole), 1), decimal(mean(small), 1))
    assert len(helpcentre.chunks(160)) == len(helpcentre.articles())


def test_a_larger_k_lifts_recall_and_hits_but_hardly_mrr(rag):
    five, twenty = (rag.measure(60, k).means.values() for k in (5, 20))
    mrr, _, recall, hit = (after - before for before, after in zip(five, twenty, strict=True))
    assert mrr < 0.03 and recall > 0.1 and hit > 0.1


def test_an_equal_budget_reverses_the_order_of_sizes(rag):
    settings = [(size, round(300 / size)) for size in (15, 30, 60, 160)]
    hits = [
        [scores[f"hit@{k}"] for scores in rag.measure(size, k).per_query.values()]
        for size, k in settings
    ]
    assert sorted(hits, key=mean, reverse=True) == hits
    assert states("11/predict.same-budget", mean(hits[3]), 60, mean(hits[2]), 15, mean(hits[0]))
    assert not paired_test(hits[2], hits[0]).significant


def test_articles_score_higher_mainly_through_their_wrong_parts(rag):
    with_repeats = {query: [chunk.doc for chunk in found] for query, found in rag.run.items()}
    uncollapsed = evaluate(helpcentre.qrels("tuning"), with_repeats, "mrr@5").means["mrr@5"]
    chunks, articles = rag.report.means["mrr@5"], rag.article_report.means["mrr@5"]
    assert uncollapsed - chunks > (articles - chunks) / 2


def test_the_worst_query_fails_and_is_mended_as_told(rag):
    query = rag.query
    answer = next(chunk for chunk in rag.chunks if chunk.id in rag.qrels[query])
    assert answer not in rag.run[query]
    asked, said = map(set, rag.tokenize([query, answer.text]))
    assert asked & said == {"bike"} and {"take", "trams"} <= said
    with_bike = mean("bike" in words for words in rag.tokenize([c.text for c in rag.chunks]))
    assert 0.45 < with_bike < 0.5
    assert answer in rag.fixed(query)[:2]


def test_the_largest_loss_comes_from_a_false_match_of_stems(rag):
    query = rag.tuning.worst()[0]
    first = rag.fixed(query)[0]
    assert "locking" in query and first.doc == "Return a bike"
    assert {"locks", "locked"} <= set(rag.tokenize(first.text)[0]) and "locking" not in first.text
    assert len(rag.tuning.worst(100)) == 16
    gain, after = rag.held_out.tests["after"].difference, rag.held_out.means["after"]
    assert states("11/4a91cc0e", gain, decimal(after, 2))


def test_lesson_13_starts_from_the_fixed_retriever(rag):
    fixed = {query: [chunk.id for chunk in rag.fixed(query)] for query in rag.queries}
    assert retrievers.bm25_run(helpcentre.titled_chunks(), rag.queries) == fixed


def test_the_lesson_scores_the_same_without_pystemmer(rag, monkeypatch):
    """snowballstemmer uses PyStemmer where that is installed, and pure Python elsewhere."""
    monkeypatch.setitem(rag.tokenize.__globals__, "stemmer", lambda _: EnglishStemmer())
    search = rag.build_search(rag.chunks, stem=True, titles=True)
    pure = [search(query) for query in helpcentre.queries("all")]
    monkeypatch.undo()
    assert pure == [rag.fixed(query) for query in helpcentre.queries("all")]


def test_each_fix_helps_and_both_help_most(rag):
    def mrr(stem, titles):
        search = rag.build_search(rag.chunks, stem, titles)
        return evaluate(rag.qrels, {q: search(q) for q in rag.queries}, "mrr@5").means["mrr@5"]

    assert mrr(False, False) < mrr(True, False) < mrr(True, True)
    assert mrr(False, False) < mrr(False, True) < mrr(True, True)


@pytest.mark.parametrize("query", ["", "the", "zzzz", "?"])
def test_a_query_without_a_known_word_finds_nothing(rag, query):
    assert rag.search(query) == rag.fixed(query) == []


def test_every_sample_format_gives_the_same_scores():
    metrics = ["mrr@5", "map@5", "ndcg@5"]
    pairs = [(qrels, SAMPLES / f"run{qrels.suffix}") for qrels in SAMPLES.glob("qrels.*")]
    assert {qrels.suffix for qrels, _ in pairs} == {".csv", ".json", ".txt", ".xlsx"}
    log = evaluate(SAMPLES / "results.jsonl", metrics=metrics)
    assert log.means["mrr@5"] == pytest.approx((1 / 2 + 1 / 2 + 1 + 1 / 2 + 1 / 5 + 0) / 6)
    for qrels, run in pairs:
        assert evaluate(qrels, run, metrics).per_query == log.per_query


def test_most_failures_of_osa_on_fresh_typos_are_ties():
    meant, run = spelling.typos(skip=500), spelling.run("osa", skip=500)
    assert states("09/d5a97d42", evaluate(spelling.qrels(skip=500), run, "mrr@10").means["mrr@10"])
    failures = [(typo, word, run[typo][0]) for typo, word in meant.items() if run[typo][0] != word]
    assert mean(OSA.distance(t, word) == OSA.distance(t, got) for t, word, got in failures) > 0.5


def test_a_query_that_finds_itself_lifts_mrr_and_hardly_map(tasks, monkeypatch):
    every_image = sorted([*digits.queries(), *digits.collection()])
    monkeypatch.setattr(digits, "collection", lambda: every_image)
    leaky = evaluate(digits.qrels(), digits.run("row sums"), ["mrr", "map"]).means
    assert leaky["mrr"] == 1
    assert leaky["map"] == pytest.approx(tasks.reports["row sums"].means["map"], abs=0.015)


def test_overlap_mends_the_answer_that_was_cut_in_two(rag):
    query = "which side is the front brake"
    cut, overlapping = helpcentre.chunks(40), helpcentre.chunks(40, overlap=20)
    found = [chunk.id for chunk in rag.build_search(cut)(query)]
    assert found[0] == "Brakes feel weak [38:77]"
    assert not set(found) & helpcentre.qrels("tuning", cut)[query].keys()
    (span,) = helpcentre.answers(query)
    top_five = rag.build_search(overlapping)(query)[:5]
    assert any(span.text in chunk.text for chunk in top_five)
