"""What ``learn`` adds to the general model, with labels and without, and the corrected shares' intervals."""

import warnings

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import kit
from kit.evaluation.shares import corrected_shares
from tests.benchmarks.accuracy import by_sign, calibration_error
from tests.benchmarks.harness import fresh, imdb, report, timed
from tests.benchmarks.sets import evenly, review_sets, short_sets

TARGETS = (0.925, 0.94, 0.915, 0.925, 0.91, 0.935)


def accuracy(rows, model=None):
    return by_sign(kit.score(rows["text"], model).documents, rows)


def draw(reviews, size, positive, seed):
    sizes = {"positive": round(size * positive), "negative": size - round(size * positive)}
    parts = [reviews[reviews["label"] == label].sample(n, random_state=seed) for label, n in sizes.items()]
    return pd.concat(parts, ignore_index=True)


def learning(data):
    return timed(kit.learn, imdb(data, "test")["text"])[0]


def gain(rows, others=()):
    """Over the general model, on these rows, when the corpus also holds the others."""
    return accuracy(rows, kit.learn([*rows["text"], *others])) - accuracy(rows)


def repeated(rows, seed):
    """200 copies of a negative review, each with up to a tenth of its words changed."""
    chance, words = np.random.default_rng(seed), " ".join(rows["text"]).split()
    rant = np.array(rows["text"][rows["label"] == "negative"].iloc[seed].split(), object)
    changed = (chance.random(len(rant)) < chance.choice([0, 0.03, 0.1]) for _ in range(200))
    return [
        " ".join(np.where(some, [words[at] for at in chance.integers(len(words), size=len(rant))], rant))
        for some in changed
    ]


def with_labels(rows):
    """Over 20 draws of 200 labels, the mean accuracy on the other rows: with none, with them, and of TF-IDF."""
    rows = rows.sample(min(len(rows), 4000), random_state=0).reset_index(drop=True)
    corpus, found = kit.read(rows[["text"]], tagger=None), []
    plain = kit.score(corpus, kit.learn(corpus)).documents
    terms = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True).fit_transform(rows["text"])
    for seed in range(20):
        given = rows.sample(200, random_state=seed)["label"].rename_axis("id")
        rest = rows.drop(given.index)
        taught = kit.score(corpus, kit.learn(corpus, labels=given)).documents
        peer = LogisticRegression(C=10, class_weight="balanced").fit(terms[given.index], given)
        peer = pd.DataFrame({"score": peer.decision_function(terms)})
        found.append([by_sign(scores.loc[rest.index], rest) for scores in (plain, taught, peer)])
    return np.mean(found, axis=0)


def intervals(rows):
    """Over 1,000 samples of 200: how often the corrected share's interval holds the truth, and its relative width."""
    clues = kit.score(rows["text"]).documents[["p_positive", "p_negative"]].fillna(0).to_numpy()
    chance = np.random.default_rng(0)
    samples = (rows["label"].where(chance.permutation(len(rows)) < 200) for _ in range(1000))
    table = pd.concat(corrected_shares(labels, clues) for labels in samples)
    truth = rows["label"].value_counts(normalize=True)[table.index].to_numpy()
    widths = [(table[f"{name}_high"] - table[f"{name}_low"]).mean() for name in ("share", "sample")]
    return ((table["share_low"] <= truth) & (truth <= table["share_high"])).mean(), widths[0] / widths[1]


def run(options):
    warnings.filterwarnings("ignore", "the corpus never has the seed")
    sets, leads = review_sets(options.data), []
    for (name, rows), target in zip(sets.items(), TARGETS, strict=True):
        model = kit.learn(rows["text"])
        report(f"{name}: learn", accuracy(rows, model), least=target)
        even = evenly(rows, rows["label"].value_counts().min())
        report("  calibration error", calibration_error(kit.score(even["text"], model).documents, even), most=0.04)
        report("  learn(prior=None)", accuracy(rows, kit.learn(rows["text"], prior=None)))
        gains = [
            np.mean([gain(draw(rows, size, positive, seed)) for seed in range(10)])
            for size in (100, 500)
            for positive in (0.05, 0.5, 0.95)
        ]
        report("  least mean gain on 100 or 500 that are 5%, 50% or 95% positive", min(gains), least=-0.005)
        gains = [gain(some, repeated(some, seed)) for seed in range(5) for some in [draw(rows, 1000, 0.5, seed)]]
        report("  mean gain on 1,000 beside 200 near copies of one", np.mean(gains), least=-0.005)
        plain, taught, peer = with_labels(rows)
        report(f"  200 labels: gain over {plain:.3f} with none (TF-IDF {peer:.3f})", round(taught - plain, 4), least=0)
        leads.append(taught - peer)
    report("200 labels: mean lead over TF-IDF", np.mean(leads), least=0.1)
    mixed = [pd.concat([draw(rows, 300, 0.5, seed) for rows in sets.values()], ignore_index=True) for seed in range(5)]
    report("mean gain on 300 of each set together", np.mean(list(map(gain, mixed))), least=-0.005)
    statements = short_sets(options.data)["DynaSent 1"]["text"]
    facts = statements[kit.score(statements).documents["p_neutral"] > 0.7]
    said = kit.score(facts, kit.learn([*sets["Amazon"]["text"], *statements])).documents["prediction"]
    report("facts that stay neutral", (said == "neutral").mean())
    for name, rows in (sets | short_sets(options.data)).items():
        covered, width = intervals(rows)
        report(
            f"{name}: the corrected share's interval covers (width {width:.2f} of the sample's)", covered, least=0.93
        )
    seconds, peak = fresh(learning, options.data)
    report("kit.learn on 25,000 reviews", seconds, most=8, unit="s")
    report("  peak memory", peak, most=2, unit="GB")
