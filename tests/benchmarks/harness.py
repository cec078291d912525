"""Timing, memory and the splits that every benchmark shares."""

import multiprocessing
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd

import kit

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()


def timed(work, *arguments, **options):
    """(seconds, result)."""
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def median_time(work, settings):
    """The median seconds of ``work(setting)``; each setting is new, so no answer can be remembered."""
    return statistics.median(timed(work, setting)[0] for setting in settings)


def fresh(work, *arguments):
    """(result, peak GB) of a call in a new process, where nothing is warm."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, work, *arguments).result()


def _with_peak(work, *arguments):
    result = work(*arguments)
    if sys.platform == "linux":  # Here getrusage would report the parent's peak.
        return result, int(Path("/proc/self/status").read_text(encoding="ascii").split("VmHWM:")[1].split()[0]) / 1e6
    if sys.platform == "darwin":
        import resource

        return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9
    return result, float("nan")


def report(what, figure, *, least=None, most=None, unit=""):
    """One line: the figure and, if it has a target, whether that is met."""
    verdict = ""
    if least is not None or most is not None:
        met = figure >= least if most is None else figure <= most
        verdict = f"target {f'>= {least}' if most is None else f'<= {most}'}: {'met' if met else 'MISSED'}"
    shown = f"{figure:,.0f}" if figure >= 1000 else f"{figure:.4g}"
    print(f"{what:<72}{shown:>10} {unit:<9}{verdict}", flush=True)


def imdb(data, split=None):
    reviews = pd.read_parquet(data / "imdb.parquet")
    return reviews if split is None else reviews[reviews["split"] == split].reset_index(drop=True)


def cars(data, split):
    """The first 25,000 rows are for reporting ("test"), the rest for tuning ("train")."""
    reviews = pd.read_parquet(data / "cars.parquet")
    return reviews[:25_000] if split == "test" else reviews[25_000:].reset_index(drop=True)


def labelled_sentences(data):
    """The positive and negative reviews as a corpus, and by (id, sentence) whether people labelled it the other way."""
    rows = pd.read_parquet(data / "sentences.parquet")
    rows = rows[rows["review_label"] != "neutral"]
    reviews = rows.groupby("review", sort=False).agg(text=("text", list), label=("review_label", "first"))
    opposed = rows["sentence_label"].isin(["positive", "negative"]) & (rows["sentence_label"] != rows["review_label"])
    return kit.read(reviews, id="review"), opposed.set_axis([rows["review"], rows.groupby("review").cumcount()])
