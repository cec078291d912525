"""hit_table beside Tantivy and SQLite FTS5. Building each index is left out of every time."""

import random
import sqlite3
import tempfile

import numpy as np
import tantivy

import kit
from tests.benchmarks.harness import fresh, imdb, median_time, report, timed

NEAR = {"positive": kit.PAPER_SEEDS.positive, "negative": kit.PAPER_SEEDS.negative}
PHRASES, SAMPLE = 50_000, 500


def fts5(texts):
    database = sqlite3.connect(":memory:")
    database.execute("create virtual table reviews using fts5(text, tokenize=porter, content='')")
    database.executemany("insert into reviews(text) values (?)", ((text,) for text in texts))
    database.execute("insert into reviews(reviews) values ('optimize')")

    def hits(phrase, seeds):
        query = " OR ".join(f'NEAR("{phrase}" {seed}, 9)' for seed in seeds)
        return database.execute("select count(*) from reviews where reviews match ?", [query]).fetchone()[0]

    return hits


def tantivy_index(texts):
    """Tantivy has no NEAR. A phrase query with slop, for each seed on each side, is the closest that it offers."""
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="en_stem")
    schema = builder.build()
    index = tantivy.Index(schema)
    writer = index.writer(heap_size=1_000_000_000, num_threads=1)
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def hits(phrase, seeds):
        query = " OR ".join(f'"{phrase} {seed}"~9 OR "{seed} {phrase}"~9' for seed in seeds)
        return searcher.search(index.parse_query(query, ["text"]), 1, count=True).count

    return hits


def first_and_second_call(folder, phrases):
    corpus = kit.load(folder)
    first, table = timed(corpus.hit_table, phrases, near=NEAR)
    return first, timed(corpus.hit_table, phrases[::-1], near=NEAR)[0], table


def run(options):
    texts = imdb(options.data)["text"]
    with tempfile.TemporaryDirectory() as folder:
        corpus = kit.read(texts, store=folder)
        candidates = kit.read(texts[:10_000]).sql(
            """select distinct a.word || ' ' || b.word as phrase
               from tokens a join tokens b on b.id = a.id and b.position = a.position + 1
               where a.tag similar to '(JJ|RB).*' and b.tag similar to '(NN|JJ).*'
                 and a.word || b.word similar to '[a-z]+'
               order by phrase"""
        )
        phrases = random.Random(0).sample(candidates["phrase"].tolist(), PHRASES)
        (first, warm, table), _ = fresh(first_and_second_call, folder, phrases)
        report("hit_table, 50,000 phrases by 2 seed sets, first call after load", first, unit="s")
        report("  later calls", warm, unit="s")
        corpus.hits("very good", near="great")
        single = median_time(lambda phrase: corpus.hits(phrase, near=NEAR["positive"]), phrases[:50])
        report("hits, one phrase near one seed set, warm", single * 1000, most=20, unit="ms")

    for name, build in {"Tantivy": tantivy_index, "FTS5": fts5}.items():
        hits = build(texts)
        sample = phrases[:SAMPLE]
        seconds, counts = timed(list, ([hits(phrase, seeds) for seeds in NEAR.values()] for phrase in sample))
        whole = seconds * PHRASES / SAMPLE
        report(f"{name}, scaled up from {SAMPLE} of the phrases", whole, unit="s")
        report("  one phrase near one seed set", seconds / SAMPLE / len(NEAR) * 1000, unit="ms")
        # The peers differ at the margins: they count a seed inside the phrase, and ignore sentence ends.
        report("  share of its counts equal to the kit's", np.mean(counts == table[:SAMPLE].to_numpy()))
        report("  kit's speed over it, counting the kit's time to open the corpus", whole / first, unit="times")
        report("  kit's speed over it, both in memory", whole / warm, least=100, unit="times")
