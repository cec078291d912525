"""SQL over scores, beside the corpus's own tables."""

import re
from typing import Any

import pandas as pd
import pyarrow as pa

from kit.corpus.corpus import read
from kit.corpus.shards import Shard
from kit.corpus.tables import Database
from kit.scoring.scores import Scores


def result(scores: Scores, query: str, parameters: Any) -> pd.DataFrame:
    """See ``Scores.sql``. A table is made only if the query has its name."""
    shards = [batch for batch in scores.batches if isinstance(batch, Shard)]
    stored = len(shards) > 0
    needs_text = not stored and re.search(r"(?i)\b(sentences|tokens)\b", query)
    documents = None if stored else pa.concat_tables(batch.documents() for batch in scores.batches)
    shards = shards or read(documents if needs_text else [], id="id" if needs_text else None).shards
    tables = {
        "scores": lambda: scores.documents,
        "sentence_scores": lambda: scores.sentences,
        "mentions": scores.mentions,
    }
    with Database(shards).cursor() as cursor:
        if not stored and not needs_text:
            cursor.register("documents", documents)
        for name, table in tables.items():
            if re.search(rf"(?i)\b{name}\b", query):
                cursor.register(name, _typed(table()))
        return cursor.execute(query, parameters).df()


def _typed(frame: pd.DataFrame) -> pa.Table:
    """In pandas 2, a column of strings that are all missing has no type, and DuckDB would take it for integers."""
    table = pa.Table.from_pandas(frame, preserve_index=False)
    return table.cast(pa.schema(one.with_type(pa.string()) if one.type == pa.null() else one for one in table.schema))
