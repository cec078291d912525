"""Aspects against people's labels, a planted theme, shuffled groups, and the time that themes take."""

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import kit
from tests.benchmarks.harness import cars, fresh, imdb, report, timed

RESTAURANTS = {
    "food": ["food", "meal", "dish"],
    "service": ["service", "staff", "waiter"],
    "ambiance": ["ambiance", "atmosphere", "decor"],
    "noise": ["noise", "loud", "quiet"],
}
HOTELS = {
    "room": ["room", "bed", "bathroom"],
    "service": ["service", "staff", "reception"],
    "location": ["location", "area", "walk"],
    "food": ["food", "breakfast", "restaurant"],
}
FLIGHTS = {
    "staff": ["staff", "service", "crew"],
    "food": ["food", "meal", "snack"],
    "cleanliness": ["clean", "dirty", "toilet"],
    "wifi": ["wifi", "internet", "wireless"],
    "legroom": ["legroom", "pitch", "leg"],
}
TOPICS = {"rooms": "room", "room_amenities": "room", "food_drinks": "food"}
PLANTED = {
    "cars": [
        "The cup holder snapped off.",
        "Both cup holders broke within a month.",
        "The cup holders are flimsy and keep breaking.",
        "One cup holder has already cracked.",
    ],
    "hotels": [
        "Our key card kept failing.",
        "The key cards stopped working every day.",
        "The key card would not open our door.",
        "We had a faulty key card twice.",
    ],
}


def verdicts(texts, names):
    return np.sign(kit.score(list(texts)).by_aspect(names)).fillna(0).reset_index(drop=True)


def macro_f1(found, truth):
    """Over absent, positive and negative, wherever people judged; then the mean over the aspects."""
    return np.mean(
        [f1_score(truth[name].dropna(), found[name][truth[name].notna()], average="macro") for name in found]
    )


def restaurants(data, split):
    rows = pd.read_parquet(data / "restaurant_topics.parquet").query("split == @split").reset_index(drop=True)
    signs = {"positive": 1, "negative": -1, "absent": 0}
    return macro_f1(
        verdicts(rows["text"], RESTAURANTS), rows[list(RESTAURANTS)].apply(lambda labels: labels.map(signs))
    )


def hotels(data, split, unit="review"):
    rows = pd.read_parquet(data / "opinions.parquet").query("split == @split and source == 'hotels'")
    if unit == "sentence":
        rows = rows.assign(review=rows.groupby(["review", "sentence"]).ngroup())
    texts = rows.drop_duplicates(["review", "sentence"]).groupby("review")["text"].agg(list)
    topic, sign = (
        rows["topic"].str.split("#").str[0].replace(TOPICS),
        rows["label"].map({"positive": 1, "negative": -1}),
    )
    truth = np.sign(sign.groupby([rows["review"], topic]).sum()).unstack().reindex(texts.index).fillna(0)
    return macro_f1(verdicts(texts, HOTELS), truth.reset_index(drop=True))


def planted(reviews, wordings, seed):
    """The rank, the count over the true one, and the stars of the theme that has most of the planted sentences."""
    chance, reviews = np.random.default_rng(seed), reviews[["text", "rating"]].reset_index(drop=True)
    chosen = chance.choice(reviews.index, len(reviews) // 50, replace=False)
    lengths = reviews["text"].str.len()
    reviews.loc[chosen, "text"] += "\n\n" + chance.choice(wordings, len(chosen))
    reviews.loc[chosen, "rating"] -= 1
    scores = kit.score(reviews)
    mentions, table = scores.mentions(), scores.themes(k=40)
    names = mentions["theme"][mentions["start"] > lengths[mentions["id"]].to_numpy()].mode()
    if names.empty:
        return np.inf, 0, 0, "not found"
    row = table.loc[names[0]]
    return table.index.get_loc(names[0]) + 1, float(row["reviews"] / len(chosen)), float(row["stars"]), names[0]


def to_themes(data, size):
    reviews = imdb(data, "test") if size is None else pd.concat([cars(data, "test")] * 10, ignore_index=True)[:size]
    return timed(kit.score(kit.read(reviews[["text", "rating"]])).themes)[0]


def run(options):
    report("restaurants: macro F1 of four named aspects", restaurants(options.data, "test"), least=0.8)
    report("hotels: the same", hotels(options.data, "test"), least=0.75)
    report("  with each sentence as a document", hotels(options.data, "test", "sentence"))
    flights = pd.read_parquet(options.data / "flights.parquet")
    found = kit.score(flights["text"]).by_aspect(FLIGHTS)
    report("flights: mean correlation with the reviewers' marks", found.corrwith(flights).mean(), least=0.76)

    stays = pd.read_parquet(options.data / "reviews.parquet").query("source == 'hotels'").sample(8000, random_state=1)
    for name, reviews in {"cars": cars(options.data, "test"), "hotels": stays}.items():
        rank, count, stars, theme = planted(reviews, PLANTED[name], 0)
        report(f"{name}: the rank of a planted theme ({theme})", rank, most=10)
        report("  error in its count", abs(count - 1), most=0.25)
        report("  error in its stars", abs(stars + 1), most=0.25)

    scores, chance, marked = kit.score(stays["text"]), np.random.default_rng(0), []
    for _ in range(100):
        shops = pd.Series(chance.zipf(1.5, len(stays)) % 12)
        days = pd.Series(pd.Timestamp("2020") + pd.to_timedelta(chance.integers(1000, size=len(stays)), "D"))
        tables = [
            table(by=groups).filter(like="differs")
            for table in (scores.themes, scores.aspects)
            for groups in (shops, days)
        ]
        marked += [(table != "").any(axis=None) for table in tables]
    report("tables of random groups or dates that mark a difference", np.mean(marked), most=0.05)

    for name, size in {"25,000 IMDB": None, "25,000 car": 25_000, "250,000 car": 250_000}.items():
        seconds, peak = fresh(to_themes, options.data, size)
        report(
            f"{name} reviews, from scores to themes ({peak:.1f} GB)",
            seconds,
            most=50 if size == 250_000 else 5,
            unit="s",
        )
