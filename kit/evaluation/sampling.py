"""A sample for a person to label."""

from typing import Any

import numpy as np
import pandas as pd

from kit.checks import whole_number
from kit.corpus.corpus import as_batches, documents_of


def sample(corpus: Any, *, n: int = 100, seed: int = 0) -> pd.DataFrame:
    """``n`` documents at random: id, text and an empty label. No score or rating is there to sway the labeller.

    Write it out with ``kit.export``, fill in positive, negative or neutral, and give the file to ``compare`` or
    ``learn`` as ``labels``.

    >>> sample(["Good.", "Bad.", "Fine."], n=2).columns.tolist()
    ['id', 'text', 'label']
    """
    whole_number("n", n)
    whole_number("seed", seed, least=0)
    documents = documents_of(as_batches(corpus), ["id", "text"])
    return (
        documents.iloc[np.random.default_rng(seed).permutation(len(documents))[:n]]
        .reset_index(drop=True)
        .assign(label="")
    )
