"""The main functions, the workbench and the commands at four sizes: the first call in a new process, and the second."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

import kit
from tests.benchmarks.harness import cars, fresh, imdb, timed

FUNCTIONS = {
    "hit_table": lambda corpus: corpus.hit_table(["very good"], near={"good": ["excellent"]}),
    "concordance": lambda corpus: corpus.concordance("very good", limit=20),
    "rank_bitags": kit.rank_bitags,
    "score": lambda corpus: kit.score(corpus).documents,
    "learn": kit.learn,
    "rank_unexpected": kit.rank_unexpected,
    "mine_patterns": lambda corpus: kit.mine_patterns(corpus, min_support=max(2, len(corpus) // 200)),
}


def _functions(path):
    """Later rows gain from what earlier ones left in memory, as they do in a notebook."""
    (first, _), (second, corpus) = timed(kit.read, path), timed(kit.read, path)
    return {"read": f"{first:.2f}; {second:.2f}"} | {
        name: "; ".join(f"{timed(work, corpus)[0]:.2f}" for _ in range(2)) for name, work in FUNCTIONS.items()
    }


def _command(*arguments):
    command = [sys.executable, "-m", "kit", *map(str, arguments)]
    return f"{timed(subprocess.run, command, check=True, capture_output=True)[0]:.1f}"


def _explore(path):
    return f"{timed(kit.explore, path)[0]:.1f}"


def run(options):
    long, short = imdb(options.data, "test"), cars(options.data, "test")
    print("Seconds. The largest set repeats the short reviews ten times.")
    for name, reviews, size in [
        ("short", short, 10),
        ("short", short, 2_000),
        ("short", short, 25_000),
        ("long", long, 2_000),
        ("short", pd.concat([short] * 10), 250_000),
    ]:
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "reviews.csv")
            reviews.sample(size, random_state=0)[["text", "label"]].to_csv(path, index=False, encoding="utf-8")
            times, peak = fresh(_functions, path)
            times |= {
                "kit index": _command("index", path, "--out", Path(scratch, "corpus")),
                "kit score": _command("score", path),
            }
            if size <= 25_000:  # The interfaces benchmark has the larger sizes.
                times["kit report"] = _command("report", path, "--out", Path(scratch, "report"))
                times["explore"] = fresh(_explore, path)[0]
            print(f"{size:,} {name} reviews, {peak:.1f} GB: {times}", flush=True)
