"""The passages behind a hit count."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from kit.arrays import owner_of
from kit.corpus.batches import Batch
from kit.corpus.hits import Search
from kit.corpus.phrases import Phrases

_CONTEXT = 10  # Words shown on each side, unless the window is wider.
_COLUMNS = ["id", "left", "match", "right", "start", "end"]


def concordance(
    batches: Sequence[Batch], search: Search, phrase: Phrases, seeds: Phrases | None, limit: int | None
) -> pd.DataFrame:
    """A row for each occurrence, in corpus order, with enough text on each side to show the seed."""
    rows: list[tuple[object, str, str, str, int, int]] = []
    reach = _CONTEXT if seeds is None else max(min(search.window, 10**6) + seeds.longest - 1, _CONTEXT)
    for batch in batches:
        tokens = search.tokens(batch)
        found = search.find(tokens, phrase, seeds)
        order = np.argsort(found.first)[: None if limit is None else limit - len(rows)]
        first, last = found.first[order], found.last[order]
        if not len(first):
            continue
        words, edges = tokens.words_before, tokens.document_tokens
        document = owner_of(edges, first)
        left = np.maximum(np.searchsorted(words, words[first] - reach, side="right") - 1, edges[document])
        right = np.minimum(np.searchsorted(words, words[last + 1] + reach, side="right"), edges[document + 1] + 1) - 2
        table = batch.documents(["id", "text"])
        cuts = np.stack([tokens.starts[left], tokens.starts[first], tokens.ends(last), tokens.ends(right)], axis=1)
        for number, (a, start, end, b) in zip(document.tolist(), cuts.tolist(), strict=True):
            text = table["text"][number].as_py()
            rows.append((table["id"][number].as_py(), text[a:start], text[start:end], text[end:b], start, end))
        if len(rows) == limit:
            break
    return pd.DataFrame(rows, columns=_COLUMNS)
