"""How a set of scores was made, in words that a paper could quote."""

import kit
from kit.app.validation import Validation
from kit.findings.groups import ENOUGH
from kit.findings.headlines import LEAST_ODDS

_FOR_PATTERNS = (
    "Li, Laurent, Poncelet and Roche, Extraction of Unexpected Sentences: A Sentiment Classification Assessed Approach."
)
_FOR_STANZA = "Qi, Zhang, Zhang, Bolton and Manning (2020), Stanza, ACL System Demonstrations."


def methods_paragraph(scores: kit.Scores, checked: Validation | None) -> tuple[str, list[str]]:
    """The paragraph, and its references."""
    model, tagger = scores.model, scores.batches[0].tagger or ""
    described, references = model.describe()
    edits = f", with {model.about['edits']:,} phrases edited" if model.about.get("edits") else ""
    band = f", scores within {model.neutral:g} of zero being neutral" if model.neutral else ""
    verdict = (
        "Its prediction is the likeliest of negative, neutral and positive{}, and its sentiment is the probability "
        "of positive less that of negative. A review with no words"
        if scores.documents["p_neutral"].notna().any()
        else "Its sign gives the prediction{}, and its sentiment is the score over the sum of the contributions' "
        "sizes. A review with no known phrase"
    )
    foreign = "" if model.about.get("other_languages") else ", or not in English,"
    paragraph = (
        f"We scored {len(scores):,} reviews with Opinion Kit {kit.__version__}, using {described}{edits} "
        f"(model hash {model.digest}). A review's score is the sum of the contributions of its phrases. "
        f"{verdict.format(band)}{foreign} got neither. "
        f"{' '.join(checked.sentences) if checked else 'The predictions were not checked against any labels.'} "
        "Clauses that hold an opinion were credited to aspects by cue words and word vectors, with tags from the "
        f"tagger “{tagger}”, and were gathered into themes by those vectors and named from their own words. So every "
        "prediction, aspect and theme is model-labelled, and no person chose the quotes. A theme’s cost is its "
        "coefficient in a regression of the ratings on all the complaints’ themes, where there are ratings. A "
        f"difference or a change is reported only between sets of at least {ENOUGH} reviews, with odds {LEAST_ODDS} "
        "times apart, and by Fisher’s exact test at 5% with Bonferroni’s allowance for all the tests made. "
        "Intervals are 95%. Sentences that go against their review were ranked with the same model, and checked "
        "against class patterns at a support of 0.05% (Li, Laurent, Poncelet and Roche)."
    )
    return paragraph, sorted([*references, _FOR_PATTERNS, *[_FOR_STANZA] * tagger.startswith("stanza")])
