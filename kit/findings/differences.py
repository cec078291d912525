"""How often something is said in each group or period, and where that differs by more than chance."""

import numpy as np
import pandas as pd

from kit.measures import wilson

CHANCE = 0.05
"""The most that the chance may be of marking any difference at all, in a table where there is none."""
MOST_GROUPS = 1000


def by_groups(said: pd.DataFrame, items: pd.Index, groups: pd.Series, looks: int = 1) -> pd.DataFrame:
    """By item and group: n, reviews, share, share_low, share_high and differs.

    ``said`` has an ``item`` and a ``document`` in each row, and ``groups`` is by document. ``differs`` is "more" or
    "less" if Fisher's exact test against all other groups says so, with Bonferroni's allowance for ``looks`` tables
    of this size.
    """
    from scipy.stats import hypergeom

    sizes = groups.value_counts(dropna=False, sort=False).sort_index()
    sizes = sizes[sizes > 0]
    if len(sizes) > MOST_GROUPS:
        raise ValueError(f"{groups.name!r} has {len(sizes):,} groups; choose a column with at most {MOST_GROUPS:,}")
    said, counts = said[said["item"].isin(items)].drop_duplicates(), np.zeros((len(items), len(sizes)), int)
    np.add.at(counts, (items.get_indexer(said["item"]), sizes.index.get_indexer(groups[said["document"]])), 1)
    n, chances = (
        np.broadcast_to(sizes, counts.shape),
        hypergeom(len(groups), counts.sum(axis=1)[:, None], sizes.to_numpy()),
    )
    # Between two groups there is one difference, which each of them shows.
    limit = CHANCE / 2 / max(looks * len(items) * (len(sizes) if len(sizes) > 2 else 1), 1)
    differs = np.select([chances.sf(counts - 1) < limit, chances.cdf(counts) < limit], ["more", "less"], "")
    share, low, high = wilson(counts / n, n)
    columns = {"n": n, "reviews": counts, "share": share, "share_low": low, "share_high": high, "differs": differs}
    index = pd.MultiIndex.from_product([items, sizes.index], names=[items.name, groups.name or "group"])
    return pd.DataFrame({name: values.ravel() for name, values in columns.items()}, index)


def explained(groups: pd.Series) -> str:
    """The note that goes with such a table."""
    return (
        f"A share is of the reviews in that {groups.name or 'group'}, with a 95% interval. A difference from all the "
        "others is marked only if it is more than chance, allowing for how many were looked at."
    )
