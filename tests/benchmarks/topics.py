"""Themes beside BERTopic: the time that each takes, and a shuffled sheet for a reader who must judge them blind."""

import json
import random
import tempfile
from pathlib import Path

import pandas as pd

import kit
from tests.benchmarks.findings import to_themes
from tests.benchmarks.harness import cars, fresh, report, timed

QUOTES, CLAUSES = 3, 5000


def corpora(data):
    reviews = pd.read_parquet(data / "reviews.parquet")
    sources = {"apps": "apps", "hotels": "hotels", "toys": "amazon_toys_games", "cameras": "amazon_camera_photo"}
    sets = {name: reviews[reviews["source"] == source] for name, source in sources.items()}
    sets |= {"cars": cars(data, "test"), "flights": pd.read_parquet(data / "flights.parquet")}
    return {
        name: rows.sample(min(len(rows), 8000), random_state=2)[["text", "rating"]].dropna(axis=1, how="all")
        for name, rows in sets.items()
    }


def bertopic(texts):
    """Its ten largest topics, with its defaults, but with stop words kept out of their names."""
    from bertopic import BERTopic
    from sklearn.feature_extraction.text import CountVectorizer

    model = BERTopic(vectorizer_model=CountVectorizer(stop_words="english")).fit(texts)
    found = model.get_topic_info().query("Topic >= 0").head(10)
    return [{"name": " ".join(row.Representation[:4]), "quotes": row.Representative_Docs} for row in found.itertuples()]


def write_sheet(data):
    sheet = []
    for name, reviews in corpora(data).items():
        scores = kit.score(reviews.reset_index(drop=True))
        found = [
            {"name": theme, "quotes": [text for _, text in quotes[:QUOTES]]}
            for theme, quotes in scores.themes()["examples"].items()
        ]
        complaints = scores.mentions().query("polarity == 'negative'").drop_duplicates(["id", "start"])["text"]
        theirs = bertopic(complaints.sample(min(len(complaints), CLAUSES), random_state=0).tolist())
        sheet += [
            {"tool": tool, "reviews": name, "themes": themes} for tool, themes in (("kit", found), ("BERTopic", theirs))
        ]
    random.Random(0).shuffle(sheet)
    folder = Path(tempfile.mkdtemp(prefix="kit-themes-"))
    (folder / "key.json").write_text(json.dumps([one.pop("tool") for one in sheet]), encoding="utf-8")
    (folder / "sheet.json").write_text(json.dumps(sheet, indent=1), encoding="utf-8")
    print(f"The sheet to judge, and its key, are in {folder}", flush=True)


def run(options):
    write_sheet(options.data)
    ours, theirs = (
        fresh(to_themes, options.data, 25_000)[0],
        timed(bertopic, cars(options.data, "test")["text"].tolist())[0],
    )
    report(
        f"25,000 car reviews: themes ({ours:.1f} s) over BERTopic ({theirs:.0f} s)",
        theirs / ours,
        least=20,
        unit="times",
    )
