"""Raw text to scores, beside the peers."""

import statistics

import kit
from tests.benchmarks import peers
from tests.benchmarks.harness import fresh, imdb, median_time, report, timed


def scoring(data, size, split="test"):
    return timed(kit.score, imdb(data, split)["text"][:size])[0]


def run(options):
    texts, rates = imdb(options.data, "test")["text"].sample(2000, random_state=0).tolist(), {}
    for name, judge in (peers.lexicons() | {name: peers.transformer(name) for name in peers.TRANSFORMERS}).items():
        some = texts[:60] if name in peers.TRANSFORMERS else texts
        judge(some[:2])
        rates[name] = len(some) / timed(judge, some)[0]
        report(name, rates[name], unit="a second")
    for size, target in ((2_000, None), (25_000, 6)):
        first = statistics.median(fresh(scoring, options.data, size)[0] for _ in range(3))
        warm = statistics.median(scoring(options.data, size) for _ in range(3))
        report(f"kit.score of {size:,} raw IMDB reviews, first call", size / first, unit="a second")
        for name, seconds in (("first call", first), ("warm", warm)):
            report(f"  over TextBlob, {name}", size / seconds / rates["TextBlob"], least=target, unit="times")
    report("  over DistilBERT, first call", size / first / rates["DistilBERT"], least=500, unit="times")
    short = median_time(kit.score, [f"The {n} seats are not bad at all, but the engine is awful." for n in range(200)])
    report("kit.score of one short text, warm", short * 1000, most=5, unit="ms")
    seconds, peak = fresh(scoring, options.data, 100_000, None)
    report(f"kit.score of 100,000 reviews ({seconds:.1f} s): peak memory", peak, most=2, unit="GB")
    for words in (100_000, 1_000_000):
        report(f"One sentence of {words:,} words", timed(kit.score, ["not a good film " * (words // 4)])[0], unit="s")
