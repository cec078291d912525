"""What people talk about, and how many praise and criticise each thing."""

import re
from typing import Any

import numpy as np
import pandas as pd

from kit.arrays import largest
from kit.checks import listed, whole_number
from kit.findings.differences import by_groups, explained
from kit.findings.lexicon import VAGUE
from kit.noted import Noted, noted
from kit.scoring.scores import Scores

_SIDES = {1: ("praised", "praise"), -1: ("criticised", "criticism")}
_IDEAL_LENGTH = 45  # Characters in an example.


def aspects(scores: Scores, names: Any, k: int, groups: pd.Series | None) -> Noted:
    """See ``Scores.aspects``."""
    whole_number("k", k)
    cues, found = scores.opinions.aspects(names, k)
    table = pd.DataFrame(index=pd.Index(list(cues), name="aspect", dtype=str))
    for side, (counted, _) in _SIDES.items():
        counts = found[found["side"] == side].groupby("aspect")["document"].nunique()
        table[counted] = counts.reindex(table.index, fill_value=0)
    totals = table.sum(axis=1)
    table = table if names is not None else table.loc[largest(totals[totals > 0], k).index]
    found, absent = found[found["aspect"].isin(table.index)], table.index[totals[table.index] == 0]
    notes = [f"No opinion is about {listed(absent)}; try giving some words for it."] if len(absent) else []
    if groups is not None:
        return noted(_by(found, table.index, groups), [*notes, explained(groups)])

    found = found.assign(fitness=found["cued"] + np.tanh(found["lean"].abs() / 3))
    found["fitness"] -= np.abs(np.log((found["end"] - found["start"]).clip(lower=1) / _IDEAL_LENGTH)) / 2
    for side, (_, name) in _SIDES.items():
        uses = found[found["side"] == side].groupby(["aspect", "phrase"]).size()
        uses = uses[[not VAGUE.issuperset(re.findall(r"[^\W\d]+", phrase)) for _, phrase in uses.index]]
        commonest = uses.sort_values(ascending=False, kind="stable").groupby("aspect").head(3).reset_index()
        table[f"{name}_words"] = commonest.groupby("aspect")["phrase"].agg(", ".join)
    for side, (_, name) in _SIDES.items():
        best = found[found["side"] == side].sort_values("fitness", ascending=False, kind="stable")
        best = best.drop_duplicates("aspect")
        table[f"{name}_example"] = scores.opinions.clauses.quoted(best["clause"].to_numpy())["text"].set_axis(
            best["aspect"]
        )
    return noted(table.assign(words=pd.Series({name: ", ".join(words) for name, words in cues.items()})), notes)


def by_review(scores: Scores, names: Any, k: int) -> pd.DataFrame:
    """See ``Scores.by_aspect``."""
    found, wanted = scores.opinions.aspects(names, k)[1], aspects(scores, names, k, None).index
    sentiment = np.tanh(found["lean"] / scores.model.clear).groupby([found["document"], found["aspect"]]).mean()
    table = sentiment.unstack().reindex(index=np.flatnonzero(scores.kept), columns=wanted).astype(float)
    return table.set_axis(pd.Index(scores.documents["id"]))


def _by(found: pd.DataFrame, items: pd.Index, groups: pd.Series) -> pd.DataFrame:
    parts = []
    for side, (counted, _) in _SIDES.items():
        said = found.loc[found["side"] == side, ["aspect", "document"]].rename(columns={"aspect": "item"})
        part = by_groups(said, items, groups, looks=len(_SIDES))
        sizes, ends = part.pop("n"), ["", "_share", "_low", "_high", "_differs"]
        parts.append(part.set_axis([counted + end for end in ends], axis=1))
    return pd.concat([sizes, *parts], axis=1)
