"""How a student does on the rows that were set aside from the training splits. Settings are chosen by these alone."""

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import balanced_accuracy_score, f1_score

from data.scripts.general.sources import CLASSES
from data.scripts.general.student import Student, Texts


@torch.no_grad()
def logits_of(student: Student, rows: dict[str, int], texts: list[str]) -> np.ndarray:
    """The three logits of each text."""
    tokenised, batches = Texts(texts, rows), np.array_split(np.arange(len(texts)), len(texts) // 200 + 1)
    return torch.cat([student(tokenised, batch).logits for batch in batches]).numpy()


def figures(student: Student, rows: dict[str, int], short: pd.DataFrame, reviews: pd.DataFrame) -> dict[str, float]:
    """By source: macro F1 on short texts, and balanced accuracy by sign on reviews."""
    short = short.assign(guess=np.array(CLASSES)[logits_of(student, rows, short["text"].tolist()).argmax(1)])
    logits = logits_of(student, rows, reviews["text"].tolist())
    reviews = reviews.assign(guess=np.where(logits[:, 2] > logits[:, 0], "positive", "negative"))
    found = {name: f1_score(group["label"], group["guess"], average="macro") for name, group in short.groupby("source")}
    found |= {
        name: balanced_accuracy_score(group["label"], group["guess"]) for name, group in reviews.groupby("source")
    }
    return {name: round(float(figure), 3) for name, figure in found.items()}
