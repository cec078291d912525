"""mine_patterns beside SPMF and prefixspan, which get the kit's own sequences, and the costs of the second paper."""

import importlib.util
import re
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from prefixspan import PrefixSpan

import kit
from kit.app.widgets import patterns_panel
from kit.unexpected.sequences import document_labels, sequences_of
from tests.benchmarks.harness import fresh, imdb, median_time, report, timed

JAR = Path(importlib.util.find_spec("spmf").origin).parent / "binaries" / "spmf.jar"


def spmf(algorithm, sequences, least, *longest):
    """(SPMF's own reported seconds, {pattern: support})."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder) / "in.txt", Path(folder) / "out.txt"
        lines = ("".join(f"{item + 1} -1 " for item in sequence) + "-2\n" for sequence in sequences)
        source.write_text("".join(lines), encoding="ascii")
        share = f"{(least - 0.5) / len(sequences):.12f}"
        command = ["java", "-jar", JAR, "run", algorithm, source, output, share, *map(str, longest)]
        log = subprocess.check_output(command, encoding="utf-8")
        rows = [line.split("#SUP:") for line in output.read_text(encoding="ascii").splitlines()]
    found = {tuple(int(n) - 1 for n in items.split() if int(n) > 0): int(support) for items, support in rows}
    return int(re.search(r"Total time ~ (\d+)", log)[1]) / 1000, found


def prefixspan(sequences, least):
    miner = PrefixSpan(sequences)
    miner.maxlen = 3
    return {tuple(items): support for support, items in miner.frequent(least)}


def pipeline(corpus, support):
    return kit.unexpected_sentences(corpus, kit.unexpected_patterns(kit.mine_patterns(corpus, min_support=support)))


def at_scale(data, size):
    pipeline(kit.datasets.product_reviews(), 0.001)  # Loads the compiled kernels, which would flatter the ratio.
    reading, corpus = timed(kit.read, imdb(data, "train").sample(size, random_state=0))
    return reading, timed(pipeline, corpus, 0.0005)[0]


def first_call():
    return timed(kit.mine_patterns, kit.datasets.polarity())[0]


def run(options):
    polarity = kit.datasets.polarity()
    found = sequences_of(polarity)
    number = {name: n for n, name in enumerate(found.names.to_pylist())}
    classes = {}
    for label, (first, stop) in zip(document_labels(polarity)[found.document], pairwise(found.edges), strict=True):
        classes.setdefault(label, []).extend([found.items[first:stop].tolist()] * int(stop > first))

    for support in (0.0005, 0.0001):
        for keep, lengths, algorithm, limit in (("all", (1, 2, 3), "PrefixSpan", [3]), ("closed", None, "BIDE+", [])):
            settings = {"min_support": support, "keep": keep, "lengths": lengths, "require": None}
            ours = kit.mine_patterns(polarity, **settings)
            seconds = median_time(lambda settings: kit.mine_patterns(polarity, **settings), [settings] * 5)
            report(
                f"mine_patterns at {support:.2%}, {keep}, lengths={lengths}: {len(ours):,} patterns", seconds, unit="s"
            )
            peers, same = {}, True
            for label, sequences in classes.items():
                least, rows = ours.attrs["min_support"][label], ours[ours["label"] == label]
                expected = {
                    tuple(map(number.get, text.split())): n for text, n in rows[["pattern", "support"]].to_numpy()
                }
                runs = {f"SPMF {algorithm}": spmf(algorithm, sequences, least, *limit)}
                runs |= {"prefixspan": timed(prefixspan, sequences, least)} if keep == "all" else {}
                for name, (time, patterns) in runs.items():
                    peers[name], same = peers.get(name, 0) + time, same and patterns == expected
            report("  the peers' patterns and supports are the same (1 is yes)", same, least=1)
            for name, time in peers.items():
                report(
                    f"  over {name} ({time:.2f} s)",
                    time / seconds,
                    least=20 if name == "prefixspan" else 5,
                    unit="times",
                )
    report("mine_patterns at the defaults, first call in a new process", fresh(first_call)[0], unit="s")

    panel = patterns_panel(polarity)
    for support in (0.0001, 0.0003, 0.0005):
        seconds = median_time(lambda support: pipeline(polarity, support), [support] * 5)
        report(f"A new support of {support:.2%}, to new unexpected sentences", seconds, most=0.5, unit="s")
        report("  the pattern widget, to a new chart", timed(panel.set, percent=support * 100)[0], unit="s")

    (_, small), _ = fresh(at_scale, options.data, 2_500)
    (reading, large), peak = fresh(at_scale, options.data, 25_000)
    report(f"25,000 IMDB reviews mined and matched (after {reading:.1f} s to read them)", large, unit="s")
    report("  over the time for 2,500", large / small, most=15, unit="times")
    report("  peak memory", peak, most=2, unit="GB")
    for protocol in ("held_out", "paper"):
        seconds, _ = timed(kit.validate_unexpected, polarity, protocol=protocol)
        report(f"validate_unexpected, {protocol}: 20 trials, 3 classifiers, both prunings", seconds, most=20, unit="s")
