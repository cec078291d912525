"""The contributions of a whole corpus, worked out once. Every summary reads these, and none asks the model again."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from kit.arrays import Flags, Ints, owner_of, to_numpy
from kit.corpus import batches as sizes
from kit.corpus.batches import Batch, batch_edges
from kit.files import Scratch
from kit.text.tokens import Tokens


class Contributions:
    """A table for each batch: in memory, or as temporary Parquet files if the text is too large to be held."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        self.batches, self.edges = batches, batch_edges(batches)
        self._scratch = Scratch() if sum(batch.text_bytes for batch in batches) > sizes.REMEMBERED_BYTES else None
        self._tables: list[pa.Table | Path] = []

    def add(self, table: pa.Table) -> None:
        """Keep the next batch's."""
        if self._scratch is None:
            self._tables.append(table)
        else:
            self._tables.append(self._scratch.path / f"{len(self._tables)}.parquet")
            pq.write_table(table, self._tables[-1], use_dictionary=False)

    def of(self, number: int, columns: list[str] | None = None) -> pa.Table:
        """One batch's."""
        table = self._tables[number]
        if isinstance(table, Path):
            with pq.ParquetFile(table) as file:
                return file.read(columns)
        return table if columns is None else table.select(columns)

    def of_documents(self, wanted: Flags, columns: list[str]) -> Iterator[pa.Table]:
        """Each batch's rows for the wanted documents, with ``document`` counting through the whole corpus."""
        for number, first in enumerate(self.edges[:-1]):
            table = self.of(number, ["document", *columns])
            document = to_numpy(table["document"]) + first
            table = table.set_column(0, "document", pa.array(document))
            yield table if wanted.all() else table.filter(wanted[document])

    def locate(self, document: int) -> tuple[int, int]:
        """A document's batch, and its number there."""
        number = int(owner_of(self.edges, np.array(document)))
        return number, int(document - self.edges[number])


def token_bounds(tokens: Tokens, table: pa.Table) -> tuple[Ints, Ints]:
    """The first and the last token of each row of a table of contributions."""
    places = np.repeat(np.arange(len(tokens.documents) - 1) << 32, np.diff(tokens.document_tokens)) | tokens.starts
    document = to_numpy(table["document"]).astype(np.int64) << 32
    first, stop = (np.searchsorted(places, document | to_numpy(table[edge])) for edge in ("start", "end"))
    return first, stop - 1
