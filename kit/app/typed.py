"""Words typed into a widget's box. A slip is named in the box's terms, so that it never passes for a count of zero."""

from collections.abc import Iterable
from difflib import get_close_matches

from kit.corpus.corpus import Corpus
from kit.scoring.seeds import PAPER_SEEDS, REVIEW_SEEDS, Seeds


def phrases_in(corpus: Corpus, typed: Iterable[str], box: str) -> list[str]:
    """The typed words or phrases, tidied, once it is known that the corpus has each of them."""
    phrases = [" ".join(phrase.split()) for phrase in typed if phrase.strip()]
    for phrase in phrases:
        if not corpus.hits(phrase):
            raise ValueError(f"No document has “{phrase}”, from the box “{box}”. {_advice(corpus, phrase, box)}")
    return phrases


def seeds_in(corpus: Corpus, positive: str, negative: str) -> Seeds:
    """The seeds in the two boxes."""
    boxes = {"Positive seeds": positive, "Negative seeds": negative}
    for box, typed in boxes.items():
        if not typed.replace(",", "").strip():
            raise ValueError(f"Type at least one word in the box “{box}”, and press Enter.")
    seeds = Seeds(positive, negative)
    if seeds not in (PAPER_SEEDS, REVIEW_SEEDS):  # A small corpus may lack one of the kit's own, which is no slip.
        for box, typed in boxes.items():
            phrases_in(corpus, typed.split(","), box)
    return seeds


def _advice(corpus: Corpus, phrase: str, box: str) -> str:
    unknown = [word for word in phrase.lower().replace(",", " ").split() if not corpus.hits(word)]
    if not unknown:
        return "Its words are never side by side." if box == "Phrase" else "Put a comma between separate words."
    commonest = corpus.sql(
        "select word from tokens where is_word group by word order by count(*) desc, word limit 10000"
    )
    close = get_close_matches(unknown[0], commonest["word"].tolist(), 3, 0.75)
    return f"Did you mean {' or '.join(f'“{word}”' for word in close)}?" if close else "Try another word."
