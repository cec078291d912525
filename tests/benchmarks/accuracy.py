"""The general and learned models beside VADER, TextBlob and DistilBERT: balanced accuracy, and speed."""

import statistics
import warnings

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score
from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import kit
from tests.benchmarks.harness import cars, fresh, imdb, labelled_sentences, median_time, report, timed

TARGETS = {"general": (0.82, 0.87, 0.78), "learned": (0.89, 0.92, 0.85)}
BERT = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def peers():
    """Each as users run it: a function from texts to scores whose sign is the prediction."""
    from transformers import pipeline

    vader, bert = (
        SentimentIntensityAnalyzer(),
        pipeline("sentiment-analysis", model=BERT, device="cpu", truncation=True),
    )
    return {
        "VADER": lambda texts: [vader.polarity_scores(text)["compound"] for text in texts],
        "TextBlob": lambda texts: [TextBlob(text).sentiment.polarity - 0.1 for text in texts],  # Better than at 0.
        "DistilBERT": lambda texts: [
            (row["score"] - 0.5) * (1 if row["label"] == "POSITIVE" else -1) for row in bert(texts)
        ],
    }


def balanced(scores, reviews):
    return kit.compare({"": scores}, reviews)["balanced_accuracy"].iloc[0]


def draw(reviews, size, positive, seed):
    sizes = {"positive": round(size * positive), "negative": size - round(size * positive)}
    parts = [reviews[reviews["label"] == label].sample(n, random_state=seed) for label, n in sizes.items()]
    return pd.concat(parts, ignore_index=True)


def timed_call(name, data, size):
    texts = imdb(data, "test")["text"][:size]
    return timed(getattr(kit, name), texts)[0]


def on_whole_sets(sets):
    for place, (name, reviews) in enumerate(sets.items()):
        texts = reviews["text"]
        report(f"{name}: the general model", balanced(kit.score(texts), reviews), least=TARGETS["general"][place])
        report("  learn", balanced(kit.score(texts, kit.learn(texts)), reviews), least=TARGETS["learned"][place])
        alone = balanced(kit.score(texts, kit.learn(texts, prior=None)), reviews)
        report("  learn(prior=None)", alone, least=0.87 if name == "IMDB" else None)
        for prior in ("general", None):
            agreement = kit.seed_stability(texts, prior=prior)["agreement"]
            report(f"  least agreement with a seed left out ({agreement.idxmin()}), prior={prior}", agreement.min())


def on_samples(sets):
    mixed = pd.concat([draw(reviews, 2000, 0.5, 0) for reviews in sets.values()])
    for name, reviews in {**sets, "the three mixed": mixed}.items():
        for size, positive in [(100, 0.5), (500, 0.5), (100, 0.95), (500, 0.95), (100, 0.05), (500, 0.05)]:
            samples = [draw(reviews, size, positive, seed) for seed in range(20)]
            gains = [balanced(kit.score(s, kit.learn(s)), s) - balanced(kit.score(s), s) for s in samples]
            report(
                f"learn less general on {size} of {name}, {positive:.0%} positive, 20 draws",
                np.mean(gains),
                least=-0.01,
            )


def ranking(data, tools):
    corpus, gold = labelled_sentences(data)
    ranked = kit.rank_unexpected(corpus)
    right = gold[pd.MultiIndex.from_frame(ranked[["id", "sentence"]])].to_numpy()
    report("rank_unexpected: average precision", average_precision_score(right, ranked["surprise"]), least=0.32)
    report("  right among the top 50", right[:50].sum(), least=25)
    for name, tool in tools.items():
        surprise = np.array(tool(ranked["text"].tolist())) * np.where(ranked["polarity"] == "positive", -1, 1)
        report(f"  {name}: average precision", average_precision_score(right, surprise))
        report("    right among the top 50", right[np.argsort(-surprise)[:50]].sum())


def on_peers(sets, tools):
    """Reviews a second, by (tool, set)."""
    rates = {}
    for tool, function in tools.items():
        for name, reviews in sets.items():
            sample = draw(reviews, 400 if tool == "DistilBERT" else 2000, 0.5, 0)
            seconds, scores = timed(function, sample["text"].tolist())
            report(f"{tool} on {len(sample):,} of {name}", balanced(pd.Series(scores), sample))
            report("  speed", rates.setdefault((tool, name), len(sample) / seconds), unit="a second")
    return rates


def speed(data, rates):
    best = max(rates["VADER", "IMDB"], rates["TextBlob", "IMDB"])
    for size in (2_000, 25_000):
        first, _ = fresh(timed_call, "score", data, size)
        warm = statistics.median(timed_call("score", data, size) for _ in range(3))
        report(f"kit.score of {size:,} raw IMDB reviews, first call", size / first, unit="a second")
        report("  over the faster of VADER and TextBlob", size / first / best, least=10, unit="times")
        report("  the same, warm", size / warm / best, least=10, unit="times")
    short = median_time(kit.score, [f"The {n} seats are not bad at all, but the engine is awful." for n in range(200)])
    report("kit.score of one short text, warm", short * 1000, most=5, unit="ms")
    seconds, peak = fresh(timed_call, "learn", data, 25_000)
    report("kit.learn on 25,000 reviews", seconds, most=20, unit="s")
    report("  peak memory", peak, most=2, unit="GB")


def reporting_sets(data):
    polarity = kit.datasets.polarity().sql("select text, label from documents")
    return {"IMDB": imdb(data, "test"), "cars": cars(data, "test"), "Polarity": polarity}


def run(options):
    warnings.filterwarnings("ignore", "the corpus never has the seed")
    sets, tools = reporting_sets(options.data), peers()
    on_whole_sets(sets)
    on_samples(sets)
    ranking(options.data, tools)
    speed(options.data, on_peers(sets, tools))
