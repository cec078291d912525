"""The teacher: RoBERTa, tuned on people's labels, stars and the written examples. It then labels many sentences."""

import random
import re
import time
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, get_linear_schedule_with_warmup

from data.scripts.general.sources import CLASSES, is_development, with_targets

BASE = "FacebookAI/roberta-base"
MOST_TOKENS, BATCH_TOKENS, LEARNING_RATE = 72, 900, 4e-5
# How many rows of each source it reads. A source with fewer is read again: those are the scarce and careful ones.
ROWS = {
    "dynasent_r1": 8000,
    "dynasent_r2": 1900,
    "tweets": 10_000,
    "reddit": 4000,
    "opinions": 9000,
    "restaurants": 5000,
    "products": 4000,
    "snippets": 5000,
    "plots": 1200,
    "pros_cons": 3500,
    "apps": 4500,
    "amazon": 1500,
    "cars": 1000,
    "hotels": 300,
    "written": 12_000,
    "templates": 4500,
}
EXAMPLES = ("implied", "informal", "negation", "plain")  # It needs far fewer than the student.
SHORT_REVIEW_WORDS = 40


def lessons(labelled: pd.DataFrame, reviews: pd.DataFrame) -> pd.DataFrame:
    """What the teacher reads, with each source's labels as near to equally common as they can be."""
    short = reviews[reviews["label"].isin(CLASSES) & (reviews["text"].str.split().str.len() <= SHORT_REVIEW_WORDS)]
    rows = pd.concat([labelled, with_targets(short).assign(sign_only=True)], ignore_index=True)
    parts = []
    for source, group in rows[~is_development(rows["text"], 10) | (rows["source"] == "written")].groupby("source"):
        rounds, rest = divmod(ROWS.get(source, 0), len(group))
        rarity = group.groupby("label")["text"].transform("size") ** -0.7
        order = np.argsort(np.random.default_rng(0).exponential(size=len(group)) / rarity.to_numpy())
        parts += [*[group] * rounds, group.iloc[order[:rest]]]
    return pd.concat(parts).sample(frac=1, random_state=0).reset_index(drop=True)


def loss_of(logits: torch.Tensor, targets: torch.Tensor, sign_only: torch.Tensor) -> torch.Tensor:
    """Each row's cross-entropy; where only the sign is known, between the two polar classes alone."""
    whole = -(targets * logits.log_softmax(1)).sum(1)
    polar = -(targets[:, ::2] * logits[:, ::2].log_softmax(1)).sum(1)
    return torch.where(sign_only, polar, whole)


def train(rows: pd.DataFrame, folder: Path) -> None:
    """One pass over the rows. The tuned model is saved in the folder."""
    torch.manual_seed(0)
    tokeniser = AutoTokenizer.from_pretrained(BASE)
    model = AutoModelForSequenceClassification.from_pretrained(
        BASE, num_labels=3, hidden_dropout_prob=0, attention_probs_dropout_prob=0
    )
    model.roberta.embeddings.requires_grad_(False)
    pieces = tokeniser(list(map(tidy, rows["text"])), truncation=True, max_length=MOST_TOKENS)["input_ids"]
    batches = by_length(pieces, BATCH_TOKENS)
    random.Random(0).shuffle(batches)
    targets = torch.tensor(rows[CLASSES].to_numpy(), dtype=torch.float32)
    sign_only = torch.tensor(rows["sign_only"].to_numpy(bool))
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], LEARNING_RATE, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 16, len(batches))
    started, losses = time.monotonic(), []
    for step, batch in enumerate(batches):
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(**tokeniser.pad({"input_ids": [pieces[row] for row in batch]}, return_tensors="pt")).logits
        loss = loss_of(logits.float(), targets[batch], sign_only[batch]).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            print(f"{step}/{len(batches)} {time.monotonic() - started:.0f} s {np.mean(losses[-50:]):.3f}", flush=True)
    model.save_pretrained(folder)
    tokeniser.save_pretrained(folder)


def label(texts: list[str], folder: Path) -> np.ndarray:
    """The teacher's three logits for each text."""
    tokeniser = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.bfloat16).eval()
    pieces = tokeniser(list(map(tidy, texts)), truncation=True, max_length=MOST_TOKENS)["input_ids"]
    logits = np.zeros((len(texts), 3), np.float32)
    with torch.inference_mode():
        for batch in by_length(pieces, 1500):
            inputs = tokeniser.pad({"input_ids": [pieces[row] for row in batch]}, return_tensors="pt")
            logits[batch] = model(**inputs).logits.float().numpy()
    return logits


def tidy(text: str) -> str:
    """The text as people type it, where a source had put spaces around its punctuation."""
    return re.sub(r" (?=[.,!?;)]|n't\b|'(?:s|m|d|re|ve|ll)\b)", "", " ".join(text.split()))


def by_length(pieces: list[list[int]], tokens: int) -> list[list[int]]:
    """Row numbers in batches of about so many tokens. Rows of like length share one, so that little is padding."""
    batches: list[list[int]] = [[]]
    for row in sorted(range(len(pieces)), key=lambda row: len(pieces[row])):
        if (len(batches[-1]) + 1) * max(len(pieces[row]), 10) > tokens:
            batches.append([])
        batches[-1].append(row)
    return batches
