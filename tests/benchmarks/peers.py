"""The other tools, each as its users run it: a function from texts to a ``score`` and a three-class ``prediction``."""

import numpy as np
import pandas as pd
from textblob import TextBlob
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

CLASSES = np.array(["negative", "neutral", "positive"])
TRANSFORMERS = {
    "DistilBERT": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "nlptown": "nlptown/bert-base-multilingual-uncased-sentiment",
}
# Which of negative, neutral and positive each of a transformer's labels counts towards.
SIDES = {"NEGATIVE": 0, "POSITIVE": 2, "1 star": 0, "2 stars": 0, "3 stars": 1, "4 stars": 2, "5 stars": 2}


def banded(values, *, cut=0.0):
    """Neutral is within 0.05 of zero, as VADER's authors advise."""
    values = np.array(values)
    return pd.DataFrame({"score": values - cut, "prediction": CLASSES[1 + (values >= 0.05) - (values <= -0.05)]})


def lexicons():
    vader = SentimentIntensityAnalyzer()
    return {
        "VADER": lambda texts: banded([vader.polarity_scores(text)["compound"] for text in texts]),
        "TextBlob": lambda texts: banded([TextBlob(text).sentiment.polarity for text in texts], cut=0.1),  # Beats 0.
    }


def transformer(name):
    from transformers import pipeline

    classify = pipeline("sentiment-analysis", model=TRANSFORMERS[name], device="cpu", truncation=True, top_k=None)

    def judge(texts):
        chances = np.array(
            [np.bincount([SIDES[c["label"]] for c in row], [c["score"] for c in row], 3) for row in classify(texts)]
        )
        return pd.DataFrame({"score": chances[:, 2] - chances[:, 0], "prediction": CLASSES[chances.argmax(axis=1)]})

    return judge
