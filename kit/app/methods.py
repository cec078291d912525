"""How a set of scores was made, in words that a paper could quote."""

import kit

_GENERAL = (
    "its general model, a table of phrase weights trained on public labelled reviews (Hu and Liu 2004; Pang and Lee "
    "2004, 2005; Ding, Liu and Yu 2008; Ganapathibhotla and Liu 2008)"
)
_REFERENCES = [
    "Ding, Liu and Yu (2008), A Holistic Lexicon-Based Approach to Opinion Mining, WSDM.",
    "Ganapathibhotla and Liu (2008), Mining Opinions in Comparative Sentences, Coling.",
    "Hu and Liu (2004), Mining and Summarizing Customer Reviews, KDD.",
    "Li, Laurent, Poncelet and Roche, Extraction of Unexpected Sentences: "
    "A Sentiment Classification Assessed Approach.",
    "Pang and Lee (2004), A Sentimental Education, ACL.",
    "Pang and Lee (2005), Seeing Stars, ACL.",
]
_FOR_SO_PMI = [
    "Mukras, Wiratunga and Lothian, Selecting Bi-Tags for Sentiment Analysis of Text.",
    "Turney (2002), Thumbs Up or Thumbs Down?, ACL.",
]
_FOR_STANZA = ["Qi, Zhang, Zhang, Bolton and Manning (2020), Stanza, ACL System Demonstrations."]


def methods_paragraph(scores: kit.Scores) -> tuple[str, list[str]]:
    """The paragraph, and its references."""
    model = scores.model
    edits = f", with {model.about['edits']:,} phrases edited" if model.about.get("edits") else ""
    band = f", scores within {model.neutral:g} of zero being neutral" if model.neutral else ""
    paragraph = (
        f"We scored {len(scores):,} reviews with Opinion Kit {kit.__version__}, using {_described(model)}{edits} "
        f"(model hash {model.digest}). A review's score is the sum of the contributions of its phrases, and its sign "
        f"gives the prediction{band}; a review with no known phrase, or not in English, got none. Intervals are 95%. "
        f"Opinions were credited to nouns by part-of-speech tags, from the tagger “{scores.batches[0].tagger}”. "
        "Sentences that go against their review were ranked "
        f"with the general model (hash {kit.general_model().digest}) and checked against class patterns at a support "
        "of 0.05% (Li, Laurent, Poncelet and Roche)."
    )
    return paragraph, sorted(
        _REFERENCES
        + _FOR_SO_PMI * (model.about["method"] == "SO-PMI")
        + _FOR_STANZA * (scores.batches[0].tagger or "").startswith("stanza")
    )


def _described(model: kit.Model) -> str:
    about = model.about
    if about["method"] == "general":
        return _GENERAL
    seeds = f"the seed words {', '.join(about['positive_seeds'])} against {', '.join(about['negative_seeds'])}"
    if about["method"] == "SO-PMI":
        return (
            "semantic orientation by pointwise mutual information (Turney 2002; Mukras, Wiratunga and Lothian), with "
            f"hits counted in {about['query_documents']:,} documents, a window of {about['window']} words, smoothing "
            f"of {about['smoothing']} and {seeds}"
        )
    start = f"{_GENERAL}, adapted to" if about["prior"] else "phrase weights learned from"
    sample = f" (sampled from {about['sampled_from']:,})" if "sampled_from" in about else ""
    return f"{start} the text of {about['documents']:,} reviews{sample}, without their labels or ratings, from {seeds}"
