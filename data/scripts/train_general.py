"""Train the general model: a teacher, its labels for many sentences, and from those the student that the kit runs.

python -m data.scripts.train_general DATA NLTK WORK

DATA holds the Parquet files that docs/model-card.md lists, and NLTK is nltk_data/corpora. Each step leaves its result
in the folder WORK, and is skipped if that is there already. It takes about two hours on two cores.
"""

import json
import sys
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path

import numpy as np
import pandas as pd
import torch

from data.scripts.general import distil, examples, pool, teacher, vocabulary
from data.scripts.general.development import figures
from data.scripts.general.sources import CLASSES, Sources, is_development, with_targets
from data.scripts.general.student import Student
from kit.corpus.corpus import as_batches
from kit.evaluation.overlap import fingerprints
from kit.files import replacing
from kit.resources import DATA
from kit.scoring.kernels import SIZE
from kit.scoring.reader import Reader

CASES = DATA.parent / "tests" / "scoring" / "files" / "texts.csv"
CHUNK = 25_000


class Training:
    """The steps, each of which asks for those that it needs."""

    def __init__(self, sources: Sources, work: Path) -> None:
        self.sources, self.work = sources, work
        (work / "distilled").mkdir(parents=True, exist_ok=True)
        self.hard = examples.read_examples(examples.FOLDER / "development.tsv").assign(source="hard")
        cases = pd.read_csv(CASES, keep_default_na=False, encoding="utf-8")
        self.allowed = partial(examples.unlike, cases=cases["text"].tolist())
        self.labelled, self.reviews = self.kept("labelled", sources.labelled), self.kept("reviews", sources.reviews)

    def kept(self, name: str, make: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """A table, which is made only once."""
        path = self.work / f"{name}.parquet"
        if not path.exists():
            with replacing(path) as draft:
                make().to_parquet(draft)
        return pd.read_parquet(path)

    def taught(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows with the teacher's logits."""
        folder = self.work / "teacher"
        if not (folder / "tokenizer.json").exists():
            own = self.allowed(
                pd.concat([examples.written(teacher.EXAMPLES), examples.from_templates(10, 0)], ignore_index=True)
            )
            teacher.train(self.allowed(teacher.lessons(pd.concat([self.labelled, own]), self.reviews)), folder)
        return rows.assign(**dict(zip(CLASSES, teacher.label(rows["text"].tolist(), folder).T, strict=True)))

    def distilled(self) -> pd.DataFrame:
        """The pool with the teacher's logits."""
        rows = self.kept("pool", partial(pool.draw, self.labelled, self.reviews))
        rows = pd.concat([rows, pool.recombined(self.labelled)], ignore_index=True)
        chunks = {f"distilled/{first:07}": rows[first : first + CHUNK] for first in range(0, len(rows), CHUNK)}
        return pd.concat(self.kept(name, partial(self.taught, chunk)) for name, chunk in chunks.items())

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each known word's row."""
        counts = self.kept("counts", lambda: vocabulary.word_counts([*self.reviews["text"], *self.labelled["text"]]))
        lexicon = self.sources.lexicon()["text"]
        wanted = vocabulary.word_counts(
            [*examples.written()["text"], *examples.from_templates(60, 0)["text"], *lexicon]
        )
        return vocabulary.choose_rows(counts, wanted.index.tolist(), set(lexicon), self.sources.peoples())

    def student(self, distilled: pd.DataFrame, settings: distil.Settings) -> Student:
        """Train it, and print its figures on the development rows after each pass."""
        tested = self.labelled[self.labelled["source"].isin(["dynasent_r1", "dynasent_r2", "tweets"])]
        tested = tested[is_development(tested["text"], 10)]
        rated = self.reviews.dropna(subset="label")
        aside = is_development(rated["text"], 16)
        echoed = distilled[distilled["source"].isin(["amazon", "hotels", "cars"])].head(4000)
        tested = pd.concat([tested, echoed.assign(source="teacher", label=echoed[CLASSES].idxmax(axis=1))])
        distilled = distilled[~distilled["text"].isin([*tested["text"], *rated["text"][aside]])]
        words = with_targets(self.sources.lexicon()).assign(source="lexicon")
        short = distil.beliefs(distilled, self.labelled, pd.concat([examples.written(), words]))
        material = distil.Material(self.allowed(short), rated[~aside], self.allowed)
        checked = pd.concat([tested, self.hard]), rated[aside & (rated["label"] != "mixed")]

        vectors = self.kept(
            "vectors", lambda: pd.DataFrame(vocabulary.starting_vectors(self.rows, SIZE)).rename(columns=str)
        )
        student = distil.started(vectors.to_numpy(), self.rows)
        for _ in distil.passes(student, self.rows, material, settings):
            print(json.dumps(figures(student, self.rows, *checked)), flush=True)
            torch.save(student.state_dict(), self.work / "student.pt")
        return student

    def bundle(self, student: Student) -> None:
        """Write the model, and the hashes by which ``kit.compare`` knows the text that it was trained on."""
        about = {"method": "general", "trained_on": sorted({*self.labelled["source"], *self.reviews["source"]})}
        Reader.of(student.exported(self.rows), about).save(examples.FOLDER / "model.parquet")
        texts = pd.concat([self.labelled, self.reviews.dropna(subset="label")])["text"]
        seen = np.unique(np.concatenate([fingerprints(batch) for batch in as_batches(texts)]))
        np.savez_compressed(examples.FOLDER / "seen.npz", sentences=seen)


if __name__ == "__main__":
    data, nltk, work = map(Path, sys.argv[1:])
    training = Training(Sources(data, nltk), work)
    distilled = training.distilled()
    training.bundle(training.student(distilled, distil.Settings()))
