"""The first paper's three experiments, on the nearest data that can be had."""

import pandas as pd

import kit
from tests.benchmarks.harness import cars, imdb


def extremes(reviews, low, high, each):
    """As the paper built its test sets: the ends of the rating scale, ten words or more, classes balanced."""
    reviews = reviews[reviews["text"].str.split().str.len() >= 10]
    ends = [reviews[reviews["rating"] <= low], reviews[reviews["rating"] >= high]]
    return kit.read(pd.concat(end.sample(each, random_state=0) for end in ends))


def run(options):
    reviews = imdb(options.data)
    query = kit.read(reviews[reviews["split"] != "test"], tagger=None)
    polarity, reuters = kit.datasets.polarity(), kit.datasets.reuters()
    tests = {
        "IMDB": extremes(imdb(options.data, "test"), 1, 10, 500),
        "cars": extremes(cars(options.data, "test"), 1.5, 5, 500),
    }
    for name, corpus in {"Polarity": polarity, "Reuters": reuters}.items():
        for by in ("df", "ig", "chi"):
            print(name, by, kit.select_bitags(corpus, by=by, drop_stop_words=True))
    for name, test in tests.items():
        tables = {
            "Table 4": kit.heuristics_experiment(test, query=query, background=polarity),
            "Fig. 3": kit.manual_experiment(test, query=query, background=polarity),
            "Tables 5 and 6": kit.background_experiment(test, query=query, rich=polarity, plain=reuters),
        }
        for title, table in tables.items():
            print(f"\n{title}, {name}\n{table.round(3).to_string()}")
    in_domain = kit.read(cars(options.data, "train"), tagger=None)
    table = kit.heuristics_experiment(tests["cars"], query=in_domain, background=polarity)
    print(f"\nTable 4, cars, with other car reviews as query corpus\n{table.round(3).to_string()}")
