"""SO-PMI on Polarity: accuracy, and how long a user waits."""

import statistics
import subprocess
import sys

import kit
from kit.app.widgets import scoring_panel
from tests.benchmarks.harness import imdb, median_time, report, timed

START = """
from time import perf_counter as now
a = now(); import kit; b = now(); corpus = kit.datasets.polarity(); c = now(); kit.score(corpus, kit.so_pmi(corpus))
print(b - a, c - b, now() - c)
"""


def run(options):
    runs = [subprocess.check_output([sys.executable, "-c", START], encoding="utf-8").split() for _ in range(5)]
    importing, loading, scoring = (statistics.median(map(float, times)) for times in zip(*runs, strict=True))
    report("import kit", importing, most=0.7, unit="s")
    report("kit.datasets.polarity()", loading, most=2, unit="s")
    report("Its first scores, with itself as query corpus", scoring, unit="s")

    polarity, query = kit.datasets.polarity(), kit.read(imdb(options.data), tagger=None)

    def scores(query, **settings):
        return kit.score(polarity, kit.so_pmi(query, **settings))

    def accuracy(**settings):
        return kit.compare({"": scores(query, **settings)}, polarity)["accuracy"].iloc[0]

    report(
        "Accuracy, IMDB as query corpus, the paper's settings",
        accuracy(seeds=kit.PAPER_SEEDS, drop_stop_words=True),
        least=0.58,
    )
    report("  the defaults", accuracy(), least=0.70)

    seeds = [
        kit.Seeds([*kit.REVIEW_SEEDS.positive, more], kit.REVIEW_SEEDS.negative) for more in ("great", "best", "fine")
    ]
    for name, corpus in {"Polarity": polarity, "IMDB": query}.items():
        scores(corpus)
        seconds = median_time(lambda window, corpus=corpus: scores(corpus, window=window), [6, 8, 12, 14, 9])
        report(f"A new window, to new scores, {name} as query corpus", seconds, most=0.3, unit="s")
        seconds = median_time(lambda seeds, corpus=corpus: scores(corpus, seeds=seeds), seeds)
        report("  a new seed", seconds, most=0.3, unit="s")
    panel = scoring_panel(polarity)
    report(
        "The widget, from a new window to a new chart",
        median_time(lambda window: panel.set(window=window), [6, 8, 12]),
        unit="s",
    )

    model = kit.so_pmi(query)
    for size in (10, 2_000, 25_000):
        texts = imdb(options.data, "test")["text"][:size]
        report(f"kit.score of {size:,} raw IMDB reviews by SO-PMI", timed(kit.score, texts, model)[0], unit="s")
