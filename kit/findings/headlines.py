"""The few differences between groups, and changes over time, that are worth a headline."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from kit.findings.differences import CHANCE
from kit.findings.groups import ENOUGH, is_over_time

LEAST_ODDS = 1.25
"""A smaller ratio of odds is no news, however sure a large corpus makes it."""
MOST = 3
"""So many differences, and as many changes."""
_COLUMNS = ["subject", "column", "group", "timed", "since", "reviews", "n", "others", "others_n"]


def headlines(marks: pd.DataFrame, groupings: Sequence[pd.Series], *, two_sided: str) -> pd.DataFrame:
    """The clearest claims that some reviews have a mark more or less often than the others that have a group.

    ``marks`` has a column of flags for each ``subject``, and each of the groupings has its index. In a claim,
    ``reviews`` of ``n`` have the mark, against ``others`` of ``others_n``. It is of one ``group``, or of all periods
    ``since`` that one. Only for the subject ``two_sided``, and for a lasting change, is "less often" news.

    Each is Fisher's exact test, with Bonferroni's allowance for every test on all of the columns.
    """
    if not groupings:
        return pd.DataFrame(columns=_COLUMNS)
    from scipy.stats import hypergeom

    tests = pd.concat([_contrasts(marks, groups) for groups in groupings], ignore_index=True)
    tests = tests[(tests["n"] >= ENOUGH) & (tests["others_n"] >= ENOUGH)]
    has, n, others, rest = (tests[name].to_numpy() for name in ("reviews", "n", "others", "others_n"))
    cells = np.array([has, n - has, others, rest - others]) + 0.5
    odds = np.log(cells[0] * cells[3] / (cells[1] * cells[2]))
    chances = hypergeom(n + rest, has + others, n)
    sure = np.where(odds > 0, chances.sf(has - 1), chances.cdf(has)) < CHANCE / 2 / max(len(tests), 1)
    news = (odds > 0) | tests["since"] | (tests["subject"] == two_sided)
    tests = tests.assign(more=odds > 0, clearness=np.abs(has * rest - others * n) / (n + rest))
    tests["clearness"] /= np.sqrt((n * rest * (has + others) * (n + rest - has - others) + 1.0) / (n + rest) ** 3)
    tests = tests[sure & news & (np.abs(odds) >= np.log(LEAST_ODDS))]
    tests = tests.sort_values(["clearness", "more"], ascending=[False, True], kind="stable")

    # Say each thing once: a subject's clearest change, and its clearest group on each side, unless there are only two.
    tests = tests[~(tests.duplicated(["subject", "timed"]) & tests["timed"])]
    tests = tests[~tests.assign(size=tests["clearness"].round(6)).duplicated(["subject", "column", "size"])]
    tests = tests.drop_duplicates(["subject", "timed", "more"])
    # Each column has its turn before any has a second, and likewise each of its groups.
    tests = tests.assign(again=tests.groupby(["column", "group"], sort=False).cumcount()).sort_values(
        "again", kind="stable"
    )
    tests = tests.assign(turn=tests.groupby("column").cumcount()).sort_values(["timed", "turn"], kind="stable")
    return tests.groupby("timed").head(MOST)[_COLUMNS].reset_index(drop=True)


def _contrasts(marks: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """For each subject: each group against the rest, and the periods from each one onwards against those before."""
    each = marks.loc[groups.index].groupby(groups, observed=True)
    counts, sizes, timed = each.sum(), each.size(), is_over_time(groups)
    parts = []
    for since in (True, False) if timed else (False,):
        inside, n = (table[::-1].cumsum()[::-1] if since else table for table in (counts, sizes))
        columns = {"column": groups.name, "group": counts.index.astype(object), "timed": timed, "since": since}
        for subject, reviews in inside.items():
            inner = {"subject": subject, "reviews": reviews.to_numpy(int), "n": n.to_numpy(int)}
            outer = {"others": counts[subject].sum() - inner["reviews"], "others_n": sizes.sum() - inner["n"]}
            parts.append(pd.DataFrame(columns | inner | outer))
    return pd.concat(parts, ignore_index=True)
