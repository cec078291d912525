"""The three tables that users query, as DuckDB views over a corpus's shards."""

from __future__ import annotations

import glob
import tempfile
import threading
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.parquet as pq

from kit.corpus.shards import TABLES, Shard

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection, DuckDBPyRelation

# A shard's types and sentences are known by their row in its file. Shard and row make one key: given two conditions,
# the planner first joins types to sentences on the shard alone, which is billions of rows.
_VIEWS = """
create view documents as
from stored_documents;

create view sentences as
select s.id, s.sentence, s.start, s."end", substr(d.text, s.start + 1, s."end" - s.start) as text
from stored_sentences s
join documents d using (id)
order by s.shard, s.file_row_number;

create view tokens as
with placed as (
    select *, min(first) over (partition by shard, document) as document_first from stored_sentences
)
select s.id, s.sentence, (t.file_row_number - s.document_first)::integer as position,
       y.text, y.word, y.stem, y.lemma, y.tag, y.is_word, t.start, (t.start + length(y.text))::integer as "end"
from stored_tokens t
join placed s on (s.shard::bigint << 32) + s.file_row_number = (t.shard::bigint << 32) + t.sentence
join stored_types y on (y.shard::bigint << 32) + y.file_row_number = (t.shard::bigint << 32) + t.type
order by t.shard, t.file_row_number;
"""


class Database:
    """A private, in-memory database with the views. It locks nothing, so notebooks can share a corpus."""

    def __init__(self, shards: list[Shard]) -> None:
        import duckdb

        spill = Path(tempfile.gettempdir()) / f"kit-sql-{uuid.uuid4().hex}"
        self._connection = duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": str(spill)})
        self._shards, self._threads, self._lock = shards, threading.local(), threading.Lock()
        for table in TABLES:
            files = [glob.escape(str(shard.file(table))) for shard in shards]
            stored = self._connection.read_parquet(files, file_row_number=table != "documents", hive_partitioning=False)
            if table == "documents":
                stored = stored.select(", ".join(map(_column, pq.read_schema(shards[0].file(table)))))
            stored.create_view(f"stored_{table}")
        self._connection.execute(_VIEWS)

    def cursor(self) -> DuckDBPyConnection:
        """A new cursor. A relation keeps its cursor, which keeps the shards, which keep any temporary folder."""
        with self._lock:
            cursor = self._connection.cursor()
        holder = pa.Array.from_buffers(pa.int8(), 0, [None, pa.foreign_buffer(0, 0, base=self._shards)])
        return cursor.register("kit_shards", pa.table({"held": holder}))

    def relation(self, view: str) -> DuckDBPyRelation:
        """A view, on this thread's cursor: threads cannot share one, and only relations that do can be joined."""
        if not hasattr(self._threads, "cursor"):
            self._threads.cursor = self.cursor()
        return self._threads.cursor.view(view)


def _column(field: pa.Field) -> str:
    """The column in SQL. Parquet has no type for a duration, which DuckDB would otherwise give as an integer."""
    name = '"' + field.name.replace('"', '""') + '"'
    if pa.types.is_time(field.type):  # PyArrow 18 stores one as if it had a zone, and no DataFrame can be made of that.
        return f"{name}::time as {name}"
    if not pa.types.is_duration(field.type):
        return name
    scale = {"s": "* 1000000", "ms": "* 1000", "us": "", "ns": "// 1000"}[field.type.unit]
    return f"to_microseconds({name} {scale}) as {name}"
