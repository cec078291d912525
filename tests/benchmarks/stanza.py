"""Each tagger's accuracy and speed, and Stanza through the kit beside Stanza called once for each review."""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import stanza

import kit
from data.scripts.conllu import read_conllu
from kit.text import stanza_tagger
from tests.benchmarks.harness import cars, imdb, report, timed

SPACY = """
import json, pathlib, sys, time, spacy
gold, lower, texts = json.loads(pathlib.Path(sys.argv[1]).read_text(encoding="utf-8"))
nlp = spacy.load("en_core_web_sm", exclude=["parser", "ner"])
tags = [[t.tag_ for d in nlp.pipe(spacy.tokens.Doc(nlp.vocab, s) for s in part) for t in d] for part in (gold, lower)]
start = time.perf_counter()
print(json.dumps([*tags, sum(map(len, nlp.pipe(texts, batch_size=64))) / (time.perf_counter() - start)]))
"""


def once_for_each_review(texts):
    """Seconds. It is handed its tokens for nothing."""
    pipeline, tokens = stanza_tagger.load("stanza-compact"), kit.read(texts, tagger=None).tokens.df()
    reviews = [
        [
            [{"id": n + 1, "text": text} for n, text in enumerate(words)]
            for _, words in review.groupby("sentence")["text"]
        ]
        for _, review in tokens.groupby("id")
    ]
    return timed(lambda: [pipeline(stanza.Document(review)) and None for review in reviews])[0]


def run(options):
    ewt = read_conllu(options.data / "ewt-test.conllu.gz")
    gold = np.array([tag for sentence in ewt for _, tag, _ in sentence])
    inputs = [[[spell(form) for form, _, _ in sentence] for sentence in ewt] for spell in (str, str.lower)]
    sets = {"IMDB": imdb(options.data, "test")["text"][:300], "cars": cars(options.data, "test")["text"][:700]}
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "in.json").write_text(json.dumps([*inputs, sets["IMDB"].tolist()]), encoding="utf-8")
        *tags, rate = json.loads(subprocess.check_output([options.spacy_python, "-c", SPACY, file]))
    report("spaCy en_core_web_sm on EWT test", np.mean(gold == tags[0]))
    report("  in lower case", np.mean(gold == tags[1]))
    report("  raw text of 300 IMDB reviews", rate, unit="tokens/s")

    for tagger in ("fast", "stanza-compact"):
        tags = [np.concatenate(kit.tag(sentences, tagger=tagger)) for sentences in inputs]
        report(f"{tagger} on EWT test", np.mean(gold == tags[0]), least=0.935)
        report("  in lower case", np.mean(gold == tags[1]))
        for name, texts in sets.items():
            seconds, corpus = timed(kit.read, texts, tagger=tagger)
            report(f"  raw text of {len(texts)} reviews of {name}", len(corpus.tokens) / seconds, unit="tokens/s")
            if tagger != "fast":
                report(
                    "    over calling it once for each review",
                    once_for_each_review(texts) / seconds,
                    least=2,
                    unit="times",
                )
