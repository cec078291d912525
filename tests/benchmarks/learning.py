"""What ``learn`` adds to the general model, on whole sets and on small or one-sided samples."""

import warnings

import numpy as np
import pandas as pd

import kit
from tests.benchmarks.accuracy import by_sign
from tests.benchmarks.harness import fresh, imdb, report, timed
from tests.benchmarks.sets import review_sets


def accuracy(rows, model=None):
    return by_sign(kit.score(rows["text"], model).documents, rows)


def draw(reviews, size, positive, seed):
    sizes = {"positive": round(size * positive), "negative": size - round(size * positive)}
    parts = [reviews[reviews["label"] == label].sample(n, random_state=seed) for label, n in sizes.items()]
    return pd.concat(parts, ignore_index=True)


def learning(data):
    return timed(kit.learn, imdb(data, "test")["text"])[0]


def run(options):
    warnings.filterwarnings("ignore", "the corpus never has the seed")
    for name, rows in review_sets(options.data).items():
        report(f"{name}: learn", accuracy(rows, kit.learn(rows["text"])), least=round(accuracy(rows) - 0.005, 3))
        report("  learn(prior=None)", accuracy(rows, kit.learn(rows["text"], prior=None)))
        gains = [
            np.mean([accuracy(some, kit.learn(some["text"])) - accuracy(some) for some in samples])
            for size in (100, 500)
            for positive in (0.05, 0.5, 0.95)
            for samples in [[draw(rows, size, positive, seed) for seed in range(10)]]
        ]
        report("  least mean gain on 100 or 500 that are 5%, 50% or 95% positive", min(gains), least=-0.01)
    seconds, peak = fresh(learning, options.data)
    report("kit.learn on 25,000 reviews", seconds, most=8, unit="s")
    report("  peak memory", peak, most=2, unit="GB")
