"""Any Hugging Face sentiment classifier as a model. It judges each sentence, and a score is their weighted mean."""

from __future__ import annotations

import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Flags, Floats, bounds, owners, to_numpy
from kit.checks import listed
from kit.corpus.batches import Batch
from kit.notes import InputError, Option, Topic
from kit.scoring.model import Contents, Model, contribution_table
from kit.scoring.verdicts import CLASSES, three_chances
from kit.work import progress

_MEANINGS = {
    "negative": r"((very|somewhat) )?neg(ative)?|[12] stars?",
    "neutral": r"neu(tral)?|3 stars",
    "positive": r"((very|somewhat) )?pos(itive)?|[45] stars",
}
_FOREIGN_WORDS = ("nicht", "beaucoup", "mucho", "molto", "muito", "niet", "очень", "bardzo", "çok", "很", "です")
_NEVER = -40.0  # The logit of a class that the classifier does not have.
_AT_ONCE, _LONGEST = 32, 512
_ONE_AT_A_TIME = threading.Lock()  # PyTorch uses every core itself, and a tokeniser cannot be shared.


def transformer(
    name_or_folder: str | Path, *, labels: Sequence[str] | None = None, other_languages: bool | None = None
) -> Model:
    """A Hugging Face classifier with two classes, three, or one to five stars, of which three is neutral.

    ``labels`` says what each of its outputs means, in order, if their names do not: ``["negative", "positive"]``.
    Text that is not English is scored if the model's vocabulary has other languages, or with ``other_languages=True``.
    """
    try:
        import torch
        from transformers import AutoModelForSequenceClassification, AutoTokenizer
    except ImportError as error:
        raise ImportError("kit.transformer needs PyTorch and Transformers: pip install '.[transformers]'") from error
    name = str(Path(name_or_folder).expanduser()) if str(name_or_folder).startswith("~") else str(name_or_folder)
    network, loading = AutoModelForSequenceClassification.from_pretrained(name, output_loading_info=True)
    if loading["missing_keys"]:
        raise ValueError(f"{name} was never trained as a classifier, so its verdicts would be random")
    names = [label for _, label in sorted(network.config.id2label.items())]
    meanings = [_meaning(label) for label in labels or names]
    if len(meanings) != len(names) or not {"negative", "positive"} <= set(meanings) <= set(CLASSES):
        asked = (
            f"say which of negative, neutral and positive each of {listed(names, last='and')} means, in order, with "
        )
        raise InputError(Topic.LABELS, f"for {name}, {asked}", Option("labels"))
    tokeniser = AutoTokenizer.from_pretrained(name)
    if other_languages is None:
        pieces = tokeniser([f" {word}" for word in _FOREIGN_WORDS], add_special_tokens=False)["input_ids"]
        other_languages = any(len(word) == 1 and word != [tokeniser.unk_token_id] for word in pieces)
    about = {"method": "transformer", "name": name, "labels": meanings, "other_languages": other_languages}
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    return Transformer(network.float().to(device).eval(), tokeniser, about)


class Transformer(Model):
    """A sentence's weight is its log odds of positive to negative. It counts as far as it is not neutral."""

    clear = 2.0

    def __init__(self, network: Any, tokeniser: Any, about: dict[str, Any]) -> None:
        self.network, self.tokeniser, self.about = network, tokeniser, about

    def readable(self, batch: Batch) -> Flags:
        tokens = batch.tokens()
        says = to_numpy(pc.match_substring_regex(tokens.column("word"), r"[\pL\p{So}]")).take(tokens.types)
        return (np.diff(bounds(says)[tokens.sentences]) > 0) & (self.about["other_languages"] | super().readable(batch))

    def contributions(self, batch: Batch) -> pa.Table:
        tokens, wanted = batch.tokens(), np.flatnonzero(self.readable(batch))
        with _ONE_AT_A_TIME:
            negative, neutral, positive = self._logits(batch.sentences(wanted)["text"].to_pylist())
        document, opinion = owners(tokens.documents)[wanted], 1.001 - np.exp(neutral)
        share = opinion / np.bincount(document, opinion)[document]
        first, length = tokens.sentences[wanted], np.diff(tokens.sentences)[wanted]
        strength = (positive + negative - 2 * neutral) * share
        return contribution_table(tokens, first, length, positive - negative, share, share=share, strength=strength)

    def _logits(self, texts: list[str]) -> Floats:
        """Each class's log probability for each text. One that is too long is read in windows, which are averaged."""
        import torch

        totals, windows = np.zeros((len(texts), len(self.about["labels"]))), np.zeros((len(texts), 1))
        longest = min(self.tokeniser.model_max_length, self.network.config.max_position_embeddings, _LONGEST)
        options = {"max_length": longest, "truncation": True, "return_overflowing_tokens": True, "padding": True}
        order = np.argsort(list(map(len, texts)), kind="stable")
        groups = [order[first : first + _AT_ONCE] for first in range(0, len(order), _AT_ONCE)]
        for group in progress(groups, "Reading sentences") if len(groups) > 4 else groups:
            inputs = self.tokeniser([texts[row] for row in group], return_tensors="pt", **options)
            rows = group[inputs.pop("overflow_to_sample_mapping").numpy()]
            for some in np.array_split(np.arange(len(rows)), (len(rows) - 1) // _AT_ONCE + 1):
                with torch.inference_mode():
                    outputs = self.network(
                        **{key: value[some].to(self.network.device) for key, value in inputs.items()}
                    )
                np.add.at(totals, rows[some], outputs.logits.softmax(1).cpu().numpy())
            np.add.at(windows, rows, 1)
        chances = np.equal.outer(CLASSES, self.about["labels"]) @ (totals / windows).T
        return np.log(chances + np.exp(_NEVER))

    def probabilities(self, score: Floats, strength: Floats) -> Floats:
        return three_chances(score, strength, 0)

    def describe(self) -> tuple[str, list[str]]:
        citation = "Wolf and others (2020), Transformers: State-of-the-Art Natural Language Processing."
        return f"the transformer {self.about['name']}, run on each sentence (Wolf and others 2020)", [citation]

    def contents(self) -> Contents:
        arrays = {name: tensor.cpu().numpy() for name, tensor in self.network.state_dict().items()}
        settings = {name: self.about[name] for name in ("labels", "other_languages")}
        return Contents("transformer", settings, pa.table({"phrase": pa.array([], pa.string())}), arrays)

    def save(self, path: str | Path) -> None:
        raise ValueError(f"a transformer is kept by its name or folder; use kit.transformer({self.about['name']!r})")


def _meaning(label: str) -> str | None:
    plain = label.lower().replace("_", " ").strip()
    return next((meaning for meaning, pattern in _MEANINGS.items() if re.fullmatch(pattern, plain)), None)
