"""The general model beside VADER, TextBlob and two transformers, all on the same rows."""

import pandas as pd

from tests.benchmarks import peers
from tests.benchmarks.accuracy import by_sign, macro_f1, verdicts
from tests.benchmarks.sets import evenly, hard_cases, review_sets, short_sets

SHORT, LONG = 150, 100  # Of each class: as many as the transformers can read in a few minutes.


def run(options):
    tools = {"kit": verdicts, **peers.lexicons(), **{name: peers.transformer(name) for name in peers.TRANSFORMERS}}
    samples = [
        *((name, evenly(rows, SHORT), macro_f1) for name, rows in short_sets(options.data).items()),
        *((name, evenly(rows, LONG), by_sign) for name, rows in review_sets(options.data).items()),
        ("hard cases", hard_cases(), lambda found, rows: (found["prediction"].fillna("") == rows["expected"]).mean()),
    ]
    for name, rows, measure in samples:
        figures = pd.Series({tool: measure(judge(rows["text"].tolist()), rows) for tool, judge in tools.items()})
        print(f"{name} ({len(rows)} rows): {figures.round(3).to_dict()}", flush=True)
