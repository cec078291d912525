"""What each method says of each document, in one form: the kit's scores, and other tools' numbers or labels."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from kit.checks import listed
from kit.corpus.corpus import documents_of
from kit.corpus.labelled import by_id, signs_of
from kit.measures import SIGNS, by_sign
from kit.scoring.scores import Scores
from kit.scoring.taught import text_hashes
from kit.scoring.verdicts import likeliest


def guesses(result: Any, ids: pd.Index, name: str) -> pd.DataFrame:
    """By id: the guess against ``two`` classes and against ``three``, two clues, and whether it was ``taught``.

    The clues, ``positive`` and ``negative``, are probabilities if there are any. For a text whose label the model
    learned from, all of these are from cross-validation, and if there was none the row is ``unfair``.
    """
    if isinstance(result, Scores):
        table = _of_scores(result)
        table = table.reindex(by_id(table.index.to_series(), ids, name))
    else:
        three = _of_series(by_id(result, ids, name).infer_objects(), name)
        table = pd.DataFrame({"two": by_sign(three), "three": three, "positive": np.nan, "negative": np.nan})
    table = table.set_axis(ids).reindex(columns=["two", "three", "positive", "negative", "taught", "unfair"])
    clues = {label: table[label].fillna((table["three"] == SIGNS[label]) * 1.0) for label in ("positive", "negative")}
    return table.assign(**clues, taught=table["taught"].eq(True), unfair=table["unfair"].eq(True))


def _of_scores(scores: Scores) -> pd.DataFrame:
    documents, model = scores.documents.set_index("id"), scores.model
    # Against two classes, a model with three is judged by its sign. Only a user's band leaves a score undecided.
    two = by_sign(documents["score"].where(documents["prediction"].notna()).to_numpy(), model.neutral)
    three, positive, negative = documents["prediction"].map(SIGNS), documents["p_positive"], documents["p_negative"]
    table = pd.DataFrame({"two": two, "three": three.astype(float), "positive": positive, "negative": negative})
    if not len(model.taught):
        return table
    hashes = np.concatenate([text_hashes(batch.documents(["text"])["text"].to_pylist()) for batch in scores.batches])
    row = pd.Series(pd.Index(model.taught["text"]).get_indexer(hashes), documents_of(scores.batches, ["id"])["id"])
    row = row[table.index].to_numpy()
    score, neutral = (model.taught[name][row].astype(float) for name in ("score", "p_neutral"))
    positive = (1 - neutral) * (1 + np.tanh(score / 2)) / 2
    negative, two, three = 1 - neutral - positive, by_sign(score), likeliest(score, neutral)
    fair = pd.DataFrame({"two": two, "three": three, "positive": positive, "negative": negative}, table.index)
    table.loc[(row >= 0) & documents["prediction"].notna()] = fair
    return table.assign(taught=row >= 0, unfair=(row >= 0) & np.isnan(score))


def _of_series(values: pd.Series, name: str) -> Any:
    given = values.dropna()
    if not pd.api.types.is_numeric_dtype(values) or {*given} == {0, 1} or pd.api.types.is_bool_dtype(values):
        signs = signs_of(values)
        if len(given) and np.isnan(signs).all():
            raise ValueError(f"{name!r} holds {listed(given.unique(), last='and', most=3)}, not scores or polarities")
        return signs
    if len(given) >= 20 and given.min() >= 0:
        warnings.warn(f"no score in {name!r} is below 0; if they are probabilities, subtract 0.5", stacklevel=4)
    return np.sign(values.to_numpy(float, na_value=np.nan))
