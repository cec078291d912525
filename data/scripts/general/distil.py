"""Training the student on the teacher's labels, people's labels, the written examples and reviews' own verdicts."""

import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import torch
from scipy.special import softmax
from torch import Tensor

from data.scripts.general import variations
from data.scripts.general.examples import from_templates
from data.scripts.general.sources import CLASSES, with_targets
from data.scripts.general.student import BUCKETS, FLOOR, Student, Texts
from data.scripts.general.vocabulary import SHARED_ROWS, speaking
from kit.arrays import Ints
from kit.scoring.network import letter_groups

# For each source and each of its two verdicts, how many reviews a pass reads. Middling ones are a quarter as many.
REVIEWS = {"imdb": 9000, "amazon": 9000, "apps": 9000, "cars": 4000, "hotels": 2500}
# How many times a pass reads each of these sources' rows.
REPEATS = {"written": 6, "dynasent_r1": 3, "dynasent_r2": 3, "tweets": 2}
DOUBT = 0.04
"""The belief that is moved from a written example's label to the other classes."""
OPINIONATED_WORDS = 20
"""A starred review this long is taken not to be neutral. A shorter one teaches only its sign."""


@dataclass(frozen=True)
class Settings:
    """Chosen on the development rows."""

    passes: int = 6
    """With three times as many, it learns the teacher's sentences by heart and reads new ones no better."""
    batch: int = 512
    learning_rate: float = 6e-3
    matrix_learning_rate: float = 0.008
    """For Muon, which fits so small a network much more closely than Adam does."""
    word_learning_rate: float = 1.5e-3
    """Any faster, and rare words' vectors learn the training reviews by heart."""
    forget: float = 0.15
    dropout: float = 0.12
    review_dropout: float = 0.2
    review_weight: float = 0.3
    clutter_weight: float = 0.0005
    fairness_weight: float = 1.5
    """It starts at a quarter of this."""
    pairs: int = 32
    variation: float = 0.3


@dataclass
class Material:
    """``short`` has a belief in each class for each text, and ``reviews`` a label. ``allowed`` drops the test cases."""

    short: pd.DataFrame
    reviews: pd.DataFrame
    allowed: Callable[[pd.DataFrame], pd.DataFrame]


def beliefs(distilled: pd.DataFrame, labelled: pd.DataFrame, written: pd.DataFrame) -> pd.DataFrame:
    """The teacher's probabilities, averaged with people's label where there is one, and then the written examples."""
    rows = distilled.assign(**dict(zip(CLASSES, softmax(distilled[CLASSES].to_numpy(), axis=1).T, strict=True)))
    given = labelled.drop_duplicates("text").set_index("text").reindex(rows["text"])
    theirs, own = given[CLASSES].to_numpy(), rows[CLASSES].to_numpy()
    sign_only = (given["sign_only"] == True).to_numpy()[:, None]  # noqa: E712, as most are missing
    theirs = np.where(sign_only, theirs * (1 - own[:, 1:2]) + own * [0, 1, 0], theirs)
    rows[CLASSES] = np.where(np.isnan(theirs), own, (theirs + own) / 2)
    return pd.concat([rows, softened(written)], ignore_index=True)[["source", "text", *CLASSES]]


def softened(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with a little doubt about their labels."""
    return rows.assign(
        **{name: rows[name] * (1 - DOUBT) + DOUBT * (0.8 if name == "neutral" else 0.1) for name in CLASSES}
    )


def short_texts(material: Material, settings: Settings, seed: int) -> pd.DataFrame:
    """One pass's short texts, some of them varied, and some after or before a plain fact."""
    chance, short = random.Random(seed), material.short
    rows = short.loc[short.index.repeat(short["source"].map(REPEATS).fillna(1))]
    rows = pd.concat([rows, softened(material.allowed(from_templates(len(rows) // 12_000, seed)))], ignore_index=True)
    facts = _facts(rows)

    def changed(text: str) -> str:
        text = variations.varied(text, chance) if chance.random() < settings.variation else text
        return "\n\n".join([*chance.sample(facts, chance.randint(1, 2)), text]) if chance.random() < 0.02 else text

    return rows.assign(text=list(map(changed, rows["text"])))


def _facts(rows: pd.DataFrame) -> list[str]:
    return rows["text"][(rows["neutral"] > 0.93) & rows["text"].str.contains(r" .* .*\.$")].tolist()


def whole_reviews(material: Material, share: float, seed: int) -> pd.DataFrame:
    """One pass's reviews, with as many of each verdict, so that the model assumes neither."""
    parts = []
    for (source, label), group in material.reviews.groupby(["source", "label"]):
        size = round(share * REVIEWS[source] / (4 if label == "mixed" else 1))
        parts.append(group.iloc[np.resize(np.random.default_rng(seed).permutation(len(group)), size)])
    return with_targets(pd.concat(parts, ignore_index=True))


def swapped_pairs(short: pd.DataFrame, count: int, seed: int) -> list[str]:
    """Pairs of texts, one after the other, that differ only in who is named, or in some facts before the text."""
    chance = random.Random(seed)
    texts = [text for text in short["text"].sample(frac=0.2, random_state=seed) if variations.names_a_person(text)]
    pairs = [
        variations.two_people(text, chance) if chance.random() < 0.75 else (text, variations.with_person(text, chance))
        for text in chance.choices(texts, k=count)
    ]
    facts = _facts(short)
    for place, text in zip(range(0, count, 8), short["text"].sample(count, random_state=seed), strict=False):
        pairs[place] = text, "\n\n".join([*chance.sample(facts, 2), text])
    return [text for pair in pairs for text in pair]


def started(vectors: np.ndarray, rows: dict[str, int]) -> Student:
    """A student whose groups of letters come as near to the vectors as they can. The words' own rows hold the rest."""
    torch.manual_seed(0)
    student, goal = Student(speaking(rows)), 0.3 * torch.tensor(vectors)
    groups = letter_groups(pa.array([word for word, row in rows.items() if row >= SHARED_ROWS]), BUCKETS)
    optimiser = torch.optim.AdamW([student.groups], 0.03, weight_decay=0.5)
    for _ in range(30):
        optimiser.zero_grad()
        ((student.spelled(*groups) - goal[SHARED_ROWS:]) ** 2).sum().backward()
        optimiser.step()
    goal[SHARED_ROWS:] -= student.spelled(*groups).detach()
    student.words.data, student.words.data[0] = goal, 0
    return student


def review_loss(logits: Tensor, targets: Tensor, opinionated: Tensor) -> Tensor:
    """The cross-entropy of the sign, and for a long enough review that of not being neutral."""
    sign = -(targets[:, ::2] * logits[:, ::2].log_softmax(1)).sum(1)
    return (sign + 0.3 * opinionated * (logits.logsumexp(1) - logits[:, ::2].logsumexp(1))).mean()


def unfairness(logits: Tensor) -> Tensor:
    """The mean difference in sentiment within the pairs."""
    return (logits.softmax(1) @ torch.tensor([-1.0, 0, 1])).view(-1, 2).diff().abs().mean()


def passes(student: Student, rows: dict[str, int], material: Material, settings: Settings) -> Iterator[None]:
    """Train, pausing after each pass. A step reads some short texts, some reviews and some swapped pairs."""
    tables = [student.words, student.groups]
    rest = [parameter for parameter in student.parameters() if all(parameter is not table for table in tables)]
    matrices = [parameter for parameter in rest if parameter.ndim == 2 and min(parameter.shape) > 8]
    groups: list[dict[str, Any]] = [
        {"params": tables, "lr": settings.word_learning_rate, "weight_decay": 0.03, "eps": 1e-5},
        {"params": [parameter for parameter in rest if all(parameter is not matrix for matrix in matrices)]},
    ]
    optimisers = [
        torch.optim.AdamW(groups, settings.learning_rate, betas=(0.9, 0.995), fused=True),
        torch.optim.Muon(matrices, settings.matrix_learning_rate, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
    ]
    rates = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    for number in range(settings.passes):
        began, chance = time.monotonic(), np.random.default_rng(number)
        short = short_texts(material, settings, number)
        reviews, steps = whole_reviews(material, min(len(short) / 600_000, 1), number), len(short) // settings.batch
        pairs = swapped_pairs(material.short, settings.pairs * steps, number)
        texts = Texts([*short["text"], *reviews["text"], *pairs], rows)
        targets = torch.tensor(pd.concat([short, reviews])[CLASSES].to_numpy(), dtype=torch.float32)
        opinionated = torch.tensor(texts.lengths >= OPINIONATED_WORDS)
        draws: list[list[Ints]] = [
            np.array_split(chance.permutation(len(short)), steps),
            np.array_split(len(short) + chance.permutation(len(reviews)), steps),
            np.array_split(len(targets) + np.arange(len(pairs)), steps),
        ]
        for step, (some, whole, paired) in enumerate(zip(*draws, strict=True)):
            progress = (number + step / steps) / settings.passes
            for group, rate in rates:
                group["lr"] = rate * min(progress * 100 + 0.01, 1 - progress)
            student.floor = FLOOR * min(max(progress * 3 - 1, 0), 1)  # It hinders learning, so it comes in late.
            logits, clutter = student(texts, np.concatenate([some, paired]), settings.forget, settings.dropout)
            of_short, of_pairs = logits.split([len(some), len(paired)])
            of_whole = student(texts, whole, settings.forget, settings.review_dropout).logits
            loss = (
                -(targets[some] * of_short.log_softmax(1)).sum(1).mean()
                + settings.clutter_weight * min(progress * 10, 1) * clutter[: len(some)].mean()
                + settings.review_weight * review_loss(of_whole, targets[whole], opinionated[whole])
                + settings.fairness_weight * (0.25 + 0.75 * progress**2) * unfairness(of_pairs)
            )
            student.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(rest, 1.0)
            for optimiser in optimisers:
                optimiser.step()
        print(f"pass {number + 1}: {texts.lengths.sum():,} tokens in {time.monotonic() - began:.0f} s", flush=True)
        yield
