"""The fast tagger's accuracy, and raw text to stored tables beside spaCy."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import kit
from data.scripts.conllu import read_conllu
from tests.benchmarks.harness import CORES, fresh, imdb, report, timed

# One process for each core, each timed after loading: the most that spaCy can get from the machine.
SPACY = """
import json, pathlib, sys, time, spacy
texts = json.loads(pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"))
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
start = time.perf_counter()
for _ in nlp.pipe(texts, batch_size=64): pass
print(sum(map(len, texts)) / (time.perf_counter() - start))
"""


def accuracy(sentences, change):
    guessed = kit.tag([[change(form) for form, _, _ in sentence] for sentence in sentences])
    return np.mean(np.concatenate(guessed) == [tag for sentence in sentences for _, tag, _ in sentence])


def build(source, folder):
    return timed(kit.read, source, store=folder)[0]


def run(options):
    ewt = read_conllu(options.data / "ewt-test.conllu.gz")
    report("Tagger accuracy on EWT test", accuracy(ewt, str), least=0.95)
    report("  in lower case", accuracy(ewt, str.lower), least=0.935)

    texts = imdb(options.data)["text"]
    with tempfile.TemporaryDirectory() as scratch:
        folder, sample = Path(scratch) / "imdb", Path(scratch) / "sample.json"
        seconds, peak = fresh(build, options.data / "imdb.parquet", folder)
        report("kit.read of 100,000 IMDB reviews into a stored corpus, first call", seconds, unit="s")
        report("  peak memory", peak, most=2, unit="GB")
        stored = sum(file.stat().st_size for file in folder.rglob("*.parquet"))
        report("  size on disk over size of the text", stored / len("".join(texts).encode()), unit="times")

        sample.write_text(json.dumps(texts.sample(1000, random_state=0).tolist()), encoding="utf-8")
        command = [options.spacy_python, "-c", SPACY, str(sample)]
        workers = [subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") for _ in range(CORES)]
        rates = [worker.communicate()[0] for worker in workers]
    if not all(rates):
        raise SystemExit("spaCy did not run; pass --spacy-python, naming a Python that has en_core_web_sm")
    peer = texts.str.len().sum() / sum(map(float, rates))
    report("spaCy on the same cores, scaled up from 1,000 reviews on each", peer, unit="s")
    report("  kit's speed over spaCy's", peer / seconds, least=50, unit="times")
