"""The live controls of the course. Each works on any corpus."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import pandas as pd

from kit.app.panel import Panel, View, box, counter, menu, percent_slider, range_slider, slider
from kit.app.typed import phrases_in, seeds_in
from kit.arrays import largest
from kit.corpus.corpus import Corpus, documents_of
from kit.evaluation.compare import compare
from kit.evaluation.distribution import binned
from kit.evaluation.sampling import sample
from kit.evaluation.shares import FEWEST
from kit.notes import counted
from kit.orientation.bitags import HEURISTICS, rank_bitags, top
from kit.orientation.so_pmi import AGGREGATIONS, so_pmi
from kit.scoring.learning import learn
from kit.scoring.model import Model
from kit.scoring.scores import Scores, score
from kit.scoring.seeds import REVIEW_SEEDS, Seeds
from kit.text.taggers import tag
from kit.text.tokenise import tokenise
from kit.unexpected.matching import unexpected_sentences
from kit.unexpected.mining import KEEPS, mine_patterns, pattern_models
from kit.unexpected.opposition import KINDS, unexpected_patterns
from kit.views import charts, text


def hits_panel(corpus: Corpus, *, phrase: str = "special effects", near: str = "great, excellent") -> Panel:
    """A query and a window; the result is the hit count."""

    def view(phrase: str, near: str, window: int) -> View:
        if not phrase.strip():
            raise ValueError("Type a word or phrase in the box “Phrase”, and press Enter.")
        phrases_in(corpus, [phrase], "Phrase")
        words = phrases_in(corpus, near.split(","), "Near") or None
        counts = corpus.hit_table([phrase], near={"near": words, "all": None}, window=window).iloc[0]
        summary = f"{counts['all']:,} of {len(corpus):,} documents hold “{phrase}”"
        others = " or ".join(f"“{word}”" for word in words or [])
        summary += f"; in {counts['near']:,} it is within {counted(window, 'word')} of {others}." if words else "."
        if any(" " in word for word in words or []):
            summary += " Words with no comma between them are taken as one phrase."
        passages = corpus.concordance(phrase, near=words, window=window, limit=6)
        return int(counts["near"]), [text.note(summary), text.passages(passages)]

    return Panel(view, phrase=box("Phrase", phrase), near=box("Near", near), window=slider("Window", 10, 1, 30))


def bitags_panel(backgrounds: Mapping[str, Corpus]) -> Panel:
    """A heuristic, a background corpus and k; the result is the chosen bi-tags."""
    ranked = cache(lambda name: rank_bitags(backgrounds[name]))

    def view(by: str, background: str, k: int) -> View:
        chosen = top(ranked(background), by=by, k=k)
        title = f"By {by.upper()}, {background} ranks {chosen[0]} first" if chosen else f"{background} has no bi-tags"
        return chosen, [charts.bars(ranked(background).loc[chosen, by], title=title, x=by.upper(), y="Bi-tag")]

    heuristics = [(name.upper(), name) for name in HEURISTICS]
    return Panel(
        view,
        by=menu("Heuristic", heuristics),
        background=menu("Background", list(backgrounds)),
        k=slider("k", 5, 1, 15),
    )


def scoring_panel(corpus: Corpus, *, query: Corpus | None = None, seeds: Seeds = REVIEW_SEEDS) -> Panel:
    """Seeds, window and aggregation; the result is the corpus's ``Scores``."""
    labels = documents_of(corpus.shards, ["label"])["label"]
    labelled = labels.isin(["positive", "negative"]).any()

    def view(positive: str, negative: str, window: int, aggregation: str) -> View:
        typed = seeds_in(query or corpus, positive, negative)
        model = so_pmi(query or corpus, seeds=typed, window=window, aggregation=aggregation)
        scores = score(corpus, model)
        documents = scores.documents
        title = f"{documents['prediction'].notna().mean():.1%} of documents get a prediction"
        if labelled:
            title += f"; accuracy is {compare({'': scores}, corpus)['accuracy'].iloc[0]:.1%}"
        groups: pd.Series = labels if labelled else documents["prediction"]
        x = "Score, coloured by true label" if labelled else "Score"
        return scores, [charts.histogram(binned(documents["score"], groups), title=title, x=x)]

    return Panel(
        view,
        **_seed_boxes(seeds),
        window=slider("Window", 10, 1, 30),
        aggregation=menu("Aggregation", AGGREGATIONS),
    )


def patterns_panel(corpus: Corpus) -> Panel:
    """Support, lengths and which patterns to keep; the result is the class patterns."""

    def view(percent: float, lengths: tuple[int, int], keep: str) -> View:
        patterns = mine_patterns(
            corpus, min_support=percent / 100, lengths=range(lengths[0], lengths[1] + 1), keep=keep
        )
        if patterns.empty:
            return patterns, [text.note("No pattern is that frequent. Lower the support, or shorten the lengths.")]
        models = pattern_models(patterns).droplevel("length")
        models = models.loc[largest(models.sum(axis=1), 8).index]
        title = f"{len(patterns):,} patterns, most often of the model {models.index[0]}"
        commonest = patterns.groupby("label").head(4)
        return patterns, [
            charts.grouped_bars(models, title=title, x="Patterns", y="Model"),
            text.table(commonest, index=False),
        ]

    return Panel(
        view,
        percent=percent_slider("Support", 0.05),
        lengths=range_slider("Lengths", (2, 3), 1, 5),
        keep=menu("Keep", KEEPS, value="closed"),
    )


def unexpected_panel(corpus: Corpus) -> Panel:
    """A browser of unexpected sentences, each in its review; the result is all of them, in the order shown."""
    texts = documents_of(corpus.shards, ["id", "text"]).set_index("id")["text"]

    @lru_cache(maxsize=1)
    def found(percent: float, kinds: tuple[str, ...], similar: bool) -> pd.DataFrame:
        opposed = unexpected_patterns(mine_patterns(corpus, min_support=percent / 100), kinds=kinds, similar=similar)
        # Shuffled, so that the first ten are a fair sample and not the commonest swap ten times.
        return unexpected_sentences(corpus, opposed).sample(frac=1, random_state=0)

    place = counter("Sentence")

    def view(percent: float, kinds: tuple[str, ...], similar: bool, number: int) -> View:
        sentences = found(percent, kinds, similar)
        place.max = max(len(sentences), 1)
        if sentences.empty:
            return sentences, [text.note("No sentence is unexpected. Lower the support.")]
        number = min(number, len(sentences))
        row = sentences.iloc[number - 1]
        return sentences, [
            text.note(f"Sentence {number:,} of {len(sentences):,}"),
            text.contradiction(texts[row["id"]], row),
        ]

    return Panel(
        view,
        percent=percent_slider("Support", 0.05),
        kinds=menu("Kinds", [("opposition", KINDS[:1]), ("negation", KINDS[1:]), ("both", KINDS)]),
        similar=menu("Opposites", [("antonyms", False), ("also similar-to", True)]),
        number=place,
    )


def text_panel(
    model: Model | None = None, *, sample: str = "The seats are not bad, but the engine is sooo noisy 😡"
) -> Panel:
    """A box to type in; the result is the explanation of its score."""

    def view(typed: str) -> View:
        explanation = score([typed], model).explain(0)
        return explanation, [explanation._repr_html_()]

    return Panel(view, typed=box("Your text", sample, wide=True))


def learning_panel(corpus: Corpus, *, seeds: Seeds = REVIEW_SEEDS) -> Panel:
    """Seeds and a prior; the result is the model that ``learn`` makes of them."""

    def view(positive: str, negative: str, prior: str) -> View:
        typed = seeds_in(corpus, positive, negative)
        model = learn(corpus, seeds=typed, prior="general" if prior == "general" else None)
        learned = model.weights["learned"]
        ends = pd.concat([learned.nlargest(8), learned.nsmallest(8)[::-1]])
        title = "What the corpus taught most strongly"
        return model, [charts.bars(ends, title=title, x="Weight added by learning", y="Phrase", signed=True)]

    # To a menu, None means that nothing is chosen, so it cannot be an option's value.
    priors = [("the general model", "general"), ("seeds alone", "seeds")]
    return Panel(view, **_seed_boxes(seeds), prior=menu("Start from", priors))


def _seed_boxes(seeds: Seeds) -> dict[str, Any]:
    return {
        pole: box(f"{pole.title()} seeds", ", ".join(getattr(seeds, pole)), wide=True)
        for pole in ("positive", "negative")
    }


def taggers_panel(
    taggers: Sequence[str], *, sample: str = "the acting is wooden but the score sounds haunting"
) -> Panel:
    """A box to type in; the result has each tagger's tag for each token."""

    def view(typed: str) -> View:
        words = tokenise([typed]).values("text")
        if not len(words):
            raise ValueError("Type a sentence, and press Enter.")
        tags = pd.DataFrame({name: tag([words], tagger=name)[0] for name in taggers}, index=words)
        return tags, [text.table(tags.T)]

    return Panel(view, typed=box("Your sentence", sample, wide=True))


def aspects_panel(scores: Scores, *, names: str = "price, size") -> Panel:
    """A box for aspects of one's own; the result is their table."""

    def view(typed: str) -> View:
        wanted = [name.strip() for name in typed.split(",") if name.strip()]
        if not wanted:
            raise ValueError("Type some aspects, with commas between them, and press Enter.")
        aspects = scores.aspects(wanted)
        counts = aspects[["praised", "criticised"]]
        silent = counts.index[counts.sum(axis=1) == 0]
        shown: list[Any] = [text.note(f"⚠ No opinion is about “{name}”. Check its spelling.") for name in silent]
        if len(silent) < len(counts):
            title = f"Of these, “{counts['criticised'].idxmax()}” is criticised in the most reviews"
            shown += [charts.grouped_bars(counts, title=title, x="Reviews", y="Aspect")]
            shown += [text.table(aspects.drop(silent)[["words", "criticism_example"]])]
        return aspects, shown

    return Panel(view, typed=box("Aspects", names, wide=True))


def sample_panel(scores: Scores, corpus: Corpus, labels: pd.Series) -> Panel:
    """Draws random samples of these labels, of any size; the result is two estimates of the negative share."""
    truth = (labels == "negative").mean()

    def view(n: int, draw: int) -> View:
        drawn = labels[sample(corpus, n=n, seed=draw - 1)["id"]]
        shares = compare({"model": scores}, corpus, labels=drawn).shares
        if shares is None or "negative" not in set(drawn):
            raise ValueError("No share can be estimated from that sample. Change its size, or draw another.")
        row = shares.loc[("model", "negative")]
        estimates = pd.DataFrame(
            [row[[name, f"{name}_low", f"{name}_high"]].tolist() for name in ("sample", "share")],
            index=["The labels alone", "The labels and the model"],
            columns=["share", "low", "high"],
        )
        held = ((estimates["low"] <= truth) & (truth <= estimates["high"])).sum()
        title = f"{['Neither interval holds', 'One interval holds', 'Both intervals hold'][held]} the true {truth:.2f}"
        return estimates, [charts.intervals(estimates, "share", title=title, x="Negative share", y="Estimate")]

    return Panel(view, n=slider("Labels", 200, FEWEST, 500), draw=counter("Draw"))
