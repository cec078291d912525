"""The bundled corpora, already tagged. ``data/README.md`` credits them and gives their licences."""

from functools import cache

from kit.corpus.corpus import Corpus, load
from kit.resources import DATA

__all__ = ["polarity", "product_reviews", "pros_cons", "reuters"]


@cache
def polarity() -> Corpus:
    """1,000 negative and 1,000 positive film reviews, tokenised and in lower case (Pang and Lee 2004, CC BY 4.0).

    >>> len(polarity())
    2000
    """
    return load(DATA / "corpora" / "polarity")


@cache
def pros_cons() -> Corpus:
    """Short pros (positive) and cons (negative) from product reviews (Ganapathibhotla and Liu 2008, CC BY 4.0)."""
    return load(DATA / "corpora" / "pros_cons")


@cache
def product_reviews() -> Corpus:
    """Reviews of twelve products (Hu and Liu 2004; Ding, Liu and Yu 2008; CC BY 4.0).

    ``opinions`` holds, for each sentence, the sum of the strengths that those authors marked on it. The source has
    no stars, so ``label`` is the sign of their total.
    """
    return load(DATA / "corpora" / "product_reviews")


@cache
def reuters() -> Corpus:
    """1,000 "acq" and 1,000 "earn" stories from Reuters-21578, Distribution 1.0. For research only."""
    return load(DATA / "corpora" / "reuters")
