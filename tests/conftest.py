import pytest

import kit
from kit.corpus import batches


@pytest.fixture
def small_batches(monkeypatch):
    """Even a toy corpus is then split into several shards."""
    monkeypatch.setattr(batches, "BATCH_BYTES", 400)


@pytest.fixture(scope="session")
def toy_model():
    """Each pole has 2 hits. "clever plot" is near 2 positive and 1 negative, "thin story" near 0 and 1."""
    query = ["superb, with a clever plot", "a clever plot; superb", "awful: a clever plot", "awful, a thin story"]
    return kit.so_pmi(query, seeds=kit.Seeds("superb", "awful"))
