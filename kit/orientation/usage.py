"""Where a model's phrases occur in a corpus, worked out once and shared by every subset of its scores."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from kit.arrays import Flags, Floats, Ints, owner_of, to_numpy
from kit.corpus.batches import Batch
from kit.orientation.aspects import find_mentions
from kit.orientation.model import Model
from kit.work import each

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Usage:
    """Each method takes a flag for each document of the corpus, saying which to count."""

    def __init__(self, batches: Sequence[Batch], model: Model) -> None:
        self._batches, self.model = batches, model

    @cached_property
    def mentions(self) -> pd.DataFrame:
        """The opinions, with their nouns."""
        return find_mentions(self._batches, self.model)

    def documents(self, counted: Flags) -> Floats:
        """For each phrase, how many of the documents hold it."""
        cells = self._contributions
        return np.bincount(cells.indices[np.repeat(counted, np.diff(cells.indptr))], minlength=cells.shape[1]).astype(
            float
        )

    def totals(self, counted: Flags) -> pd.DataFrame:
        """See ``Scores.totals``."""
        documents, contribution = self.documents(counted), self._contributions.T @ counted.astype(float)
        rows = np.flatnonzero(documents)
        rows = rows[np.argsort(-np.abs(contribution[rows]), kind="stable")]
        table = self.model.table.take(rows)
        columns = {
            "documents": documents[rows].astype(int),
            "weight": to_numpy(table["weight"]),
            "contribution": contribution[rows],
        }
        return pd.DataFrame(columns, index=pd.Index(table["phrase"].to_pandas(), name="phrase"))

    def holders(self, phrase: str, counted: Flags) -> Ints:
        """The documents that hold the phrase, from the one where it counts most."""
        row, cells = self.model.table["phrase"].index(phrase).as_py(), self._contributions
        if row < 0:
            raise ValueError(f"phrase={phrase!r} is not in the model; choose from scores.totals().index")
        at = np.flatnonzero(cells.indices == row)
        documents = owner_of(cells.indptr, at[np.argsort(-np.abs(cells.data[at]), kind="stable")])
        return documents[counted[documents]]

    @cached_property
    def _contributions(self) -> csr_array:
        """A row for each document and a column for each phrase."""
        from scipy import sparse

        def block(batch: Batch) -> csr_array:
            spans, contribution = self.model.contributions(batch.held())
            cells = (spans.document.astype(np.int32), spans.row.astype(np.int32))
            return sparse.csr_array((contribution, cells), (batch.size, len(self.model.table)))

        return sparse.vstack(list(each(block, self._batches, label="Listing phrases")), format="csr")
