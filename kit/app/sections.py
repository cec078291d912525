"""The sections that the report and the workbench share. Each is HTML in which the user's text has been escaped.

This picks what to show, and ``templates/sections.html`` words and draws it.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from markupsafe import Markup

from kit.app.analysis import POSITIVE, Analysis, has_themes
from kit.app.templates import drawn
from kit.app.validation import Validation
from kit.findings.groups import ENOUGH, MOST_NUMBERS, by_group, is_over_time, periods_between
from kit.measures import wilson
from kit.notes import Option, Topic, about, worded

TOP, QUOTES, ASPECTS = 5, 4, 10
"""So many themes and aspects lead, each with so many quotes."""
GROUPS, MORE_GROUPS = 8, 50
"""A column's largest groups are in view, and the next largest are folded away."""
_GOOD_LENGTH = 70  # Characters in a quote.


def feeling(analysis: Analysis, checked: Validation | None, spell: Callable[[Option], str]) -> Markup:
    """How many reviews are positive, neutral and negative, and any doubt about which were read."""
    predictions = analysis.scores.documents["prediction"]
    return drawn(
        "feeling",
        counts=predictions.value_counts().reindex(["positive", "neutral", "negative"], fill_value=0),
        unread=predictions.isna().sum(),
        rating=analysis.by_id["rating"].astype(float).mean(),
        checked=checked,
        warnings=about(analysis.scores.notes, Topic.MOSTLY_FOREIGN),
        notes=[worded(note, spell) for note in about(analysis.corpus.notes, Topic.ROWS, Topic.ENCODING)[:3]],
    )


def findings(analysis: Analysis, *, live: bool = False) -> Markup:
    """What to fix, what is liked and what differs. On a ``live`` page, each opens to all of its reviews."""
    groupings = list(analysis.compared[0].values())
    analysis.scores.opinions.prepare([-1, 1])
    return drawn(
        "findings",
        complaints=themes(analysis, "negative", 0, TOP, live=live),
        praise=themes(analysis, "positive", 0, TOP, live=live),
        differences=differences(analysis, groupings),
    )


def themes(analysis: Analysis, polarity: str, first: int, stop: int, *, live: bool = False) -> Markup:
    """Some of one side's themes, in their order; or with too few for themes, the clauses themselves."""
    table, said = analysis.complaints if polarity == "negative" else analysis.praise, analysis.said(polarity)
    alone = said[said["theme"].isna()]
    return drawn(
        "themes",
        polarity=polarity,
        table=table[first:stop] if has_themes(table) else table[:0],
        said=len(said),
        alone=len(alone) * (first == 0),
        quotes=_typical(alone, 2 * QUOTES if has_themes(table) else 3 * TOP, each_review_once=has_themes(table)),
        any_themes=has_themes(table),
        reviews=len(analysis.scores),
        live=live,
    )


def lesser_complaints(analysis: Analysis, *, live: bool = False) -> Markup:
    """The themes that come after the first few, if there are any."""
    if not has_themes(analysis.complaints) or len(analysis.complaints) <= TOP:
        return Markup()
    return drawn("lesser", themes=themes(analysis, "negative", TOP, 3 * TOP, live=live))


def differences(analysis: Analysis, groupings: Sequence[pd.Series]) -> Markup:
    """The tested claims about these columns, each with quotes from its reviews."""
    claims, by_name = analysis.headlines(groupings), {groups.name: groups for groups in groupings}

    def quotes(claim: Any) -> list[tuple[Any, str]]:
        groups, more = by_name[claim.column].dropna(), claim.reviews / claim.n > claim.others / claim.others_n
        inside = groups >= claim.group if claim.since else groups == claim.group
        if claim.subject == POSITIVE:
            said = analysis.said("positive" if more else "negative")
        else:  # A complaint that has faded is quoted from when it was made.
            said, inside = analysis.said("negative", theme=claim.subject), inside if more else ~inside
        ids = analysis.documents["id"][groups.index[inside]]
        return _typical(said[said["id"].isin(ids)], QUOTES, claim.subject)

    sizes = {name: groups[analysis.judged].value_counts() for name, groups in by_name.items()}
    tested = [name for name, size in sizes.items() if size.between(ENOUGH, size.sum() - ENOUGH).any()]
    return drawn(
        "differences",
        claims=[(claim, quotes(claim)) for claim in claims.itertuples()],
        tested=tested,
        untested=[name for name in by_name if name not in tested],
    )


def aspects(analysis: Analysis, *, live: bool = False) -> Markup:
    """How many reviews praise and criticise each aspect: all that the user named, or the commonest."""
    table = analysis.aspects if analysis.names is not None or live else analysis.aspects[:ASPECTS]

    def quotes(aspect: str, polarity: str) -> list[tuple[Any, str]]:
        return _typical(analysis.said(polarity, aspect=aspect), QUOTES // 2, aspect)

    return drawn("aspects", table=table, quotes=quotes, live=live)


def groups(analysis: Analysis, groups: pd.Series) -> Markup:
    """The share of positive reviews over time, or in the largest groups. Only reviews with a prediction count."""
    table = by_group(analysis.scores.documents[analysis.judged], groups[analysis.judged].dropna())
    table = table[table.index.notna() & (table["n"] > 0)]
    _, table["low"], table["high"] = wilson(table["positive"], table["n"])
    shared = {"column": groups.name, "blank": (analysis.judged & groups.isna()).sum(), "timed": is_over_time(groups)}
    thick = table.index[table["n"] >= ENOUGH]
    if shared["timed"] and len(thick) > 2:
        periods = table.loc[thick].reindex(periods_between(thick[0], thick[-1]))
        ends = np.floor(10 * periods["low"].min()) / 10, np.ceil(10 * periods["high"].max()) / 10
        return drawn("trend", periods=periods, table=table, ends=ends, thin=len(table) - len(thick), **shared)
    in_order = shared["timed"] or table.index.dtype == "category" or groups.name == "rating"
    table["rank"] = (
        np.arange(len(table), 0, -1) if shared["timed"] else table["n"].rank(ascending=False, method="first")
    )
    table = table if in_order else table.sort_values("positive", ascending=False, kind="stable")
    most = MOST_NUMBERS if in_order else GROUPS
    shown, more = (table[table["rank"].between(*ends).to_numpy()] for ends in ((1, most), (most + 1, MORE_GROUPS)))
    return drawn("groups", table=shown, more=more, total=len(table), **shared)


def left_out(analysis: Analysis, spell: Callable[[Option], str]) -> Markup:
    """The columns that were not compared, and why."""
    return drawn("left_out", reasons={name: worded(why, spell) for name, why in analysis.compared[1].items()})


def contrary(analysis: Analysis, rows: pd.DataFrame, *, live: bool = False) -> Markup:
    """Sentences that go against their review, with what makes the review positive or negative."""
    return drawn("contrary", rows=rows.join(analysis.by_id["rating"], on="id"), live=live)


def _typical(said: pd.DataFrame, count: int, name: str = "", each_review_once: bool = True) -> list[tuple[Any, str]]:
    """Some (id, quote): strong, of a good length, best if in a theme or with the name's words, and no two alike."""
    worth = np.tanh(said["contribution"].abs() / 2) + 0.5 * said["theme"].notna()
    worth -= 0.5 * np.abs(np.log((said["end"] - said["start"]).clip(lower=1) / _GOOD_LENGTH))
    for word in re.findall(r"\w{3,}", name):
        worth += said["text"].str.contains(word[:5], case=False, regex=False)
    said = said.loc[worth.sort_values(ascending=False, kind="stable").index[: 20 * count]]
    said = said.drop_duplicates("id").drop_duplicates("text") if each_review_once else said
    return list(zip(said["id"][:count].tolist(), said["text"][:count], strict=True))
