"""From contributions to what is said of a document or a sentence: its score, probabilities and prediction."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, owners, run_starts, to_numpy
from kit.corpus.batches import Batch
from kit.scoring.model import Model

CLASSES = ("negative", "neutral", "positive")
_ROUNDING = 1e-9  # Contributions that cancel leave about this much at most, which is no ground for a prediction.


def three_chances(score: Floats, strength: Floats, neutral: float) -> Floats:
    """The probabilities of ``CLASSES``, whose logits are the summed criticism, ``neutral`` and the summed praise."""
    logits = np.stack([(strength - score) / 2, np.full(len(score), neutral), (strength + score) / 2])
    odds = np.exp(logits - logits.max(axis=0))
    return odds / odds.sum(axis=0)


def likeliest(score: Floats, p_neutral: Floats) -> Floats:
    """The prediction as 1, -1 or 0, from the log odds of positive to negative and the probability of neutral."""
    return np.where(p_neutral > (1 - p_neutral) / (1 + np.exp(-np.abs(score))), 0, np.sign(score))


def of_documents(model: Model, batch: Batch, table: pa.Table) -> pa.Table:
    """The rows of ``Scores.documents``."""
    tokens = batch.tokens()
    readable = np.bincount(owners(tokens.documents), model.readable(batch), batch.size) > 0
    words = np.diff(tokens.words_before[tokens.document_tokens]).astype(np.int64)
    found = _verdicts(model, table, "document", readable)
    columns = {
        "id": batch.documents(["id"])["id"],
        **{name: found.pop(name) for name in ("score", "prediction", "evidence")},
    }
    columns |= {"words": words, **{name: found.pop(name) for name in ("positive_sum", "negative_sum")}}
    return pa.table(columns | {"score_per_word": columns["score"] / np.where(words > 0, words, np.nan)} | found)


def of_sentences(model: Model, batch: Batch, table: pa.Table) -> pa.Table:
    """The rows of ``Scores.sentences``. A sentence's score is its part of its document's, but it is judged alone."""
    found = _verdicts(model, table, "sentence", model.readable(batch))
    return pa.table(batch.sentences() | found).drop_columns(["positive_sum", "negative_sum"])


def _verdicts(model: Model, table: pa.Table, unit: str, readable: Flags) -> dict[str, Any]:
    owner, count = to_numpy(table[unit]), len(readable)
    contribution, share, strength = (to_numpy(table[name]) for name in ("contribution", "share", "strength"))

    def total(values: Any) -> Floats:
        return np.bincount(owner, values, count).astype(float)

    score, praise, criticism = map(total, (contribution, contribution.clip(min=0), contribution.clip(max=0)))
    entry = to_numpy(pc.dictionary_encode(table["entry"].combine_chunks()).indices)
    pairs = np.sort(owner.astype(np.int64) << 32 | entry)
    evidence = np.bincount(pairs[run_starts(pairs)] >> 32, minlength=count)

    lean, force = (
        (score, total(strength)) if unit == "document" else (total(contribution / share), total(strength / share))
    )
    chances, side = model.probabilities(lean, force), np.where(lean > 0, 2, 0)
    is_level = np.abs(lean) <= max(model.neutral, _ROUNDING)
    if chances is None:  # With no evidence, or evidence that cancels, a table is undecided and not neutral.
        undecided = (evidence == 0) | (is_level & (model.neutral == 0))
        chances, sentiment = (
            np.full((3, count), np.nan),
            score / np.where(evidence, (praise - criticism).clip(min=_ROUNDING), np.nan),
        )
    else:
        undecided, is_level = ~readable, is_level | (chances.argmax(axis=0) == 1)
        chances[:, undecided] = np.nan
        sentiment = chances[2] - chances[0]

    sentence, alone = to_numpy(table["sentence"]), contribution / share
    sides = [total((np.bincount(sentence, part.clip(min=0)) >= model.clear)[sentence]) > 0 for part in (alone, -alone)]
    return {
        "score": score,
        "prediction": pa.array(CLASSES).take(pa.array(np.where(is_level, 1, side), mask=undecided)),
        "evidence": evidence,
        "positive_sum": praise,
        "negative_sum": criticism,
        **{f"p_{name}": chance for name, chance in zip(CLASSES, chances, strict=True)},
        "sentiment": sentiment,
        "mixed": sides[0] & sides[1],
    }
