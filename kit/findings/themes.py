"""What people keep saying, how many say it, and how many stars go with it."""

import numpy as np
import pandas as pd

from kit.arrays import Floats
from kit.checks import choose, whole_number
from kit.corpus.corpus import documents_of
from kit.findings.clauses import sentiment_alone
from kit.findings.differences import by_groups, explained
from kit.findings.grouping import FEWEST_IN_ALL
from kit.findings.opinions import SIDES
from kit.measures import Z
from kit.noted import Noted, noted
from kit.notes import counted
from kit.scoring.scores import Scores
from kit.text.words import STOP_WORDS

QUOTES = 5
_COLUMNS = ["aspect", "reviews", "share", "stars", "stars_low", "stars_high", "examples"]
_WHAT = {"negative": "complaint", "positive": "compliment"}


def themes(scores: Scores, polarity: str, k: int, groups: pd.Series | None) -> Noted:
    """See ``Scores.themes``."""
    choose("polarity", polarity, SIDES)
    whole_number("k", k)
    side, opinions, what = SIDES[polarity], scores.opinions, _WHAT[polarity]
    opinions.prepare([side])
    (names, members), rows = opinions.themes(side), opinions.clauses.rows
    rows = rows[rows["side"] == side]
    if not names:
        return _each_alone(scores, rows, k, what)

    table = members.groupby("theme")["document"].nunique().to_frame("reviews")
    table["share"] = table["reviews"] / len(scores)
    table[["stars", "stars_low", "stars_high"]] = _stars(scores, members, len(names))
    rated = table["stars"].notna().any()
    weight = side * table["share"] * table["stars"] if rated else table["share"]
    table = table.loc[weight.fillna(0).sort_values(ascending=False, kind="stable").index[:k]]
    unplaced, members = 1 - len(members) / len(rows), members[members["theme"].isin(table.index)]
    index = pd.Index([names[theme] for theme in table.index], name="theme")
    notes = [f"Of {counted(len(rows), what)}, {unplaced:.0%} fit no theme: bare verdicts, and things that few say."]
    if groups is not None:
        said = pd.DataFrame({"item": members["theme"].map(pd.Series(names)), "document": members["document"]})
        return noted(by_groups(said, index, groups), [*notes, explained(groups)], no_theme=unplaced)

    about = members.join(opinions.aspects(None)[1].set_index("clause")["aspect"]).groupby(["theme", "aspect"]).size()
    usual = about[about > members["theme"].value_counts()[about.index.get_level_values("theme")].to_numpy() / 3]
    table["aspect"] = usual.sort_values(kind="stable").reset_index().groupby("theme")["aspect"].last()
    table["examples"] = _examples(scores, members, names, side)
    if rated:
        notes.append(
            "stars is the difference in rating that goes with a theme, other themes held equal, with a 95% interval. "
            "It is an association: putting the thing right may not win it back. Themes are ranked by stars times share."
        )
    return noted(table.set_axis(index)[_COLUMNS], notes, no_theme=unplaced)


def _each_alone(scores: Scores, rows: pd.DataFrame, k: int, what: str) -> Noted:
    """With too few for themes, the clauses themselves, strongest first."""
    strongest = rows["lean"].abs().sort_values(ascending=False, kind="stable").index[: max(k, 3 * FEWEST_IN_ALL)]
    quotes = scores.opinions.clauses.quoted(strongest.to_numpy())
    quotes["aspect"] = scores.opinions.aspects(None)[1].drop_duplicates("clause").set_index("clause")["aspect"]
    quotes["examples"] = list(zip(quotes["id"].tolist(), quotes["text"], strict=True))
    same = quotes.groupby(quotes["text"].rename("theme"), sort=False)
    table = same.agg(aspect=("aspect", "first"), reviews=("id", "nunique"), examples=("examples", list))
    table = table.assign(share=table["reviews"] / max(len(scores), 1)).reindex(columns=_COLUMNS)
    few = len(scores) < FEWEST_IN_ALL
    reason = (
        f"With {counted(len(scores), 'review')}, there are too few" if few else f"The {what}s are too few or too varied"
    )
    table = table if few else table.head(k)
    return noted(table, [f"{reason} for themes, so these are {what}s as they were written."], no_theme=1.0)


def _stars(scores: Scores, members: pd.DataFrame, count: int) -> Floats:
    """For each theme, its coefficient in a regression of the ratings on all of them, and the ends of its interval."""
    found = np.full((count, 3), np.nan)
    if "rating" not in scores.batches[0].columns:
        return found
    ratings = documents_of(scores.batches, ["rating"])["rating"].to_numpy(float)
    design = np.zeros((len(ratings), count + 1), np.float32)
    design[members["document"], members["theme"]], design[:, count] = 1, 1
    rated = scores.kept & ~np.isnan(ratings)
    used = design[rated].sum(axis=0) >= 2
    design, ratings = design[rated][:, used].astype(float), ratings[rated]
    if len(ratings) <= 2 * used.sum() or not np.ptp(ratings):
        return found
    parts = design @ np.linalg.pinv(design.T @ design, rcond=1e-10, hermitian=True)
    stars, leverage = ratings @ parts, (parts * design).sum(axis=1)
    # MacKinnon and White's HC3, since ratings spread more widely with some themes than with others.
    reach = Z * np.sqrt(((ratings - design @ stars) / (1 - leverage).clip(min=1e-3)) ** 2 @ parts**2)
    found[used[:count]] = np.column_stack([stars, stars - reach, stars + reach])[:-1]
    return found


def _examples(scores: Scores, members: pd.DataFrame, names: list[str], side: int) -> pd.Series:
    """By theme, some (id, quote): typical, with the name's words, plainly meant even alone, and no two alike."""
    rows = scores.opinions.clauses.rows.loc[members.index]
    length = (rows["end"] - rows["start"]).clip(lower=1)
    worth = members["fit"] + 0.1 * np.tanh(rows["lean"].abs() / 3) - 0.12 * np.abs(np.log(length / 38))

    def best(table: pd.DataFrame, count: int, unlike: str) -> pd.DataFrame:
        table = table.sort_values("worth", ascending=False, kind="stable").drop_duplicates(["theme", unlike])
        return table.groupby("theme").head(count)

    quotes = best(members.assign(worth=worth), 30 * QUOTES, "document")
    quotes = quotes.join(scores.opinions.clauses.quoted(quotes.index.to_numpy()))
    roots = [[word[:4] for word in name.split() if word not in STOP_WORDS] for name in names]
    said = zip(quotes["text"].str.lower(), quotes["theme"], strict=True)
    quotes["worth"] += [0.2 * np.mean([root in text for root in roots[theme]]) for text, theme in said]
    quotes = best(
        quotes.assign(plain=quotes["text"].str.lower().str.replace(r"\W+", "", regex=True)), 5 * QUOTES, "plain"
    )
    quotes["worth"] += 0.4 * np.nan_to_num(side * sentiment_alone(quotes["text"], scores.model))
    quotes = best(quotes, QUOTES, "plain")
    pairs = pd.Series(list(zip(quotes["id"].tolist(), quotes["text"], strict=True)), quotes.index)
    return pairs.groupby(quotes["theme"]).agg(list)
