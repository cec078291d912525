"""Which phrases the scores come from, where they stand, and which set two groups apart.

Each function takes a flag for each document of the corpus, saying which to count.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, largest, to_numpy
from kit.checks import whole_number
from kit.findings.lexicon import VAGUE
from kit.scoring.kept import Contributions
from kit.text.words import NEGATIONS, STOP_WORDS, word_set

_AROUND = 90  # Characters on each side of a passage.


def totals(kept: Contributions, counted: Flags) -> pd.DataFrame:
    """See ``Scores.totals``. A weight that depends on the context is given as its mean."""
    sums = [("document", "count_distinct"), ("place", "count_distinct"), ("weight", "sum"), ("contribution", "sum")]
    parts = []
    for rows in kept.of_documents(counted, ["entry", "start", "weight", "contribution"]):
        place = to_numpy(rows["document"]) << 32 | to_numpy(rows["start"])  # A learned row may share one with another.
        parts.append(rows.append_column("place", pa.array(place)).group_by("entry", use_threads=False).aggregate(sums))
    table = pa.concat_tables(parts).to_pandas().groupby("entry").sum().rename_axis("phrase")
    columns = {
        "documents": table["document_count_distinct"],
        "weight": (table["weight_sum"] / table["place_count_distinct"]).round(9),
        "contribution": table["contribution_sum"],
    }
    return pd.DataFrame(columns).sort_values("contribution", key=lambda values: -values.abs(), kind="stable")


def telling(totals: pd.DataFrame, faint: float) -> pd.DataFrame:
    """The rows of ``totals`` that say something by themselves, as "but", "too" and "only" do not."""
    empty = STOP_WORDS | NEGATIONS | VAGUE | word_set("but although though so yet because")
    has_word = [not empty.issuperset(re.findall(r"[^\W\d_]{2,}", phrase.lower())) for phrase in totals.index]
    return totals[np.array(has_word, bool) & (totals["weight"].abs() >= faint)]


def passages(kept: Contributions, counted: Flags, phrase: str, k: int) -> pd.DataFrame:
    """See ``Scores.passages``."""
    whole_number("k", k)
    tables = kept.of_documents(counted, ["entry", "start", "end", "contribution"])
    found = pa.concat_tables(table.filter(pc.equal(table["entry"], phrase)) for table in tables).to_pandas()
    found = found.groupby("document").agg({"start": "first", "end": "first", "contribution": "sum"})
    rows = []
    for document, start, end, _ in found.loc[largest(found["contribution"].abs(), k).index].itertuples():
        number, row = kept.locate(document)
        id, text = kept.batches[number].documents(["id", "text"]).slice(row, 1).to_pylist()[0].values()
        left, right = text[max(start - _AROUND, 0) : start], text[end : end + _AROUND]
        left = left if start <= _AROUND else "… " + left.partition(" ")[2]
        right = right if len(text) <= end + _AROUND else right.rpartition(" ")[0] + " …"
        rows.append((id, left, text[start:end], right))
    return pd.DataFrame(rows, columns=["id", "left", "match", "right"])


def separating(kept: Contributions, members: Flags, first: Any, second: Any, k: int, faint: float) -> pd.DataFrame:
    """See ``Scores.separating``. ``members`` has a row for each of the two groups.

    ``z`` is the log odds ratio over its standard error, with half added to each count.
    """
    whole_number("k", k)
    if first == second:
        raise ValueError(f"first and second are both {first!r}; name two groups")
    weight = totals(kept, members[0] | members[1])["weight"]
    weight = weight[weight.abs() >= faint]
    holding = np.stack([totals(kept, member)["documents"].reindex(weight.index, fill_value=0) for member in members])
    sizes = members.sum(axis=1, keepdims=True)
    cells = np.stack([holding, sizes - holding]) + 0.5
    odds = np.log(cells[0] / cells[1])
    z = (odds[0] - odds[1]) / np.sqrt((1 / cells).sum(axis=(0, 1)))
    table = pd.DataFrame({"first": holding[0] / sizes[0], "second": holding[1] / sizes[1], "z": z, "weight": weight})
    table = table.sort_values(["z", "phrase"], ascending=[False, True])
    ends = [table.query("z > 0 and first > second").head(k), table.query("z < 0 and first < second").tail(k)]
    return pd.concat(ends).rename(columns={"first": f"share in {first}", "second": f"share in {second}"})
