"""The three tables that users query, as DuckDB views over a corpus's shards."""

from __future__ import annotations

import glob
import tempfile
import uuid
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kit.corpus.shards import TABLES, Shard

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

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


def repeated_ids(files: list[Path]) -> list[Any]:
    """A few ids that stand more than once in these documents files. DuckDB can count them on disk if it must."""
    with _database() as connection:
        ids = connection.read_parquet([glob.escape(str(file)) for file in files], hive_partitioning=False)
        return [
            row[0] for row in ids.aggregate("id, count(*) as n", "id").filter("n > 1").order("id").limit(5).fetchall()
        ]


def _database() -> DuckDBPyConnection:
    import duckdb

    spill = Path(tempfile.gettempdir()) / f"kit-sql-{uuid.uuid4().hex}"
    return duckdb.connect(config={"autoinstall_known_extensions": False, "temp_directory": str(spill)})


def connect(shards: list[Shard]) -> DuckDBPyConnection:
    """A private, in-memory database with the views. It locks nothing, so notebooks can share a corpus."""
    connection = _database()
    for table in TABLES:
        files = [glob.escape(str(shard.file(table))) for shard in shards]
        stored = connection.read_parquet(files, file_row_number=table != "documents", hive_partitioning=False)
        stored.create_view(f"stored_{table}")
    connection.execute(_VIEWS)
    return connection
