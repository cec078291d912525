import subprocess
import sys

import pytest

import kit


def test_importing_the_kit_loads_nothing_heavy():
    code = "import sys, kit; kit.datasets.polarity(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "kit.datasets" in loaded
    assert not {"torch", "numba", "sklearn", "altair"} & set(loaded)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("polarity", {"negative": 1000, "positive": 1000}),
        ("reuters", {"acq": 1000, "earn": 1000}),
        ("pros_cons", {"negative": 22935, "positive": 22940}),
        ("product_reviews", {"negative", "positive"}),
    ],
)
def test_a_bundled_corpus_is_whole_and_is_what_reading_its_text_gives_today(name, labels):
    corpus = getattr(kit.datasets, name)()
    documents = corpus.documents.df()
    counts = documents["label"].value_counts().to_dict()
    assert (set(counts) if isinstance(labels, set) else counts) == labels

    texts = documents["text"][:300]
    again = kit.read(texts.str.split("\n") if name in ("polarity", "product_reviews") else texts)
    assert corpus.sql("from tokens where id < 300").equals(again.sql("from tokens"))


def test_a_kernel_compiles_where_nothing_can_be_cached(monkeypatch):
    from numba.core.caching import CacheImpl

    from kit.compiled import kernel

    monkeypatch.setattr(CacheImpl, "_locator_classes", [])  # What Numba is left with when no folder can be written.
    assert kernel(lambda number: number + 1)(1) == 2
