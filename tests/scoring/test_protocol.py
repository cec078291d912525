"""A model from outside the kit needs only the protocol to get every summary."""

import numpy as np
import pandas as pd

import kit
from kit.scoring.model import contribution_table


class Shouting(kit.Model):
    """Each word in capitals counts -2."""

    about = weights = contents = edit = describe = None

    def contributions(self, batch):
        tokens = batch.tokens()
        first = np.flatnonzero([text.isupper() for text in tokens.values("text")])
        return contribution_table(
            tokens, first, np.ones(len(first), int), np.full(len(first), -2.0), np.ones(len(first))
        )


def test_a_model_of_ones_own():
    reviews = pd.DataFrame({"text": ["The soup is COLD. Fine.", "One COLD, DARK room", "Fine"], "label": "positive"})
    scores = kit.score(reviews, Shouting())
    assert scores.documents["score"].tolist() == [-2, -4, 0]
    assert scores.sentences["score"].tolist() == [-2, 0, -4, 0]
    assert scores.totals()["documents"].to_dict() == {"cold": 2, "dark": 1}
    assert scores.passages("dark")["match"].tolist() == ["DARK"]
    assert kit.rank_unexpected(reviews, Shouting())["why"][0] == "“cold” -2, “dark” -2"
