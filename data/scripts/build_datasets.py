"""Store the bundled corpora, from the plain files of the ``nltk_data`` collection.

python data/scripts/build_datasets.py FOLDER    # FOLDER is nltk_data/corpora
"""

import random
import re
import sys
from pathlib import Path

import pandas as pd

import kit
from kit.resources import DATA

_OPINION = re.compile(r"[\[{]([+-])(\d?)[\]}]")


def lines(path: Path, encoding: str = "utf-8") -> list[str]:
    """The lines of a file that are not blank, stripped."""
    return [line.strip() for line in path.read_text(encoding=encoding).split("\n") if line.strip()]


def polarity(folder: Path) -> pd.DataFrame:
    """The 2,000 film reviews, which come with a sentence on each line."""
    files = sorted((folder / "movie_reviews").glob("*/*.txt"))
    return pd.DataFrame({"text": lines(file), "label": file.parent.name, "file": file.name} for file in files)


def pros_cons(folder: Path) -> pd.DataFrame:
    """What reviewers typed into the Pros and Cons boxes of a product site."""
    return pd.DataFrame(
        {"text": re.sub(r"</?(Pros|Cons)>", "", line).strip(), "label": label}
        for name, label in (("Cons", "negative"), ("Pros", "positive"))
        for line in lines(folder / "pros_cons" / f"Integrated{name}.txt")
    )


def annotated_sentences(text: str) -> list[tuple[str, int]]:
    """Each sentence of a product review, with the sum of the opinion strengths marked on it."""
    marked = [line.split("##", 1) for line in text.split("\n") if "##" in line]
    return [
        (sentence.strip(), sum(int(sign + (strength or "1")) for sign, strength in _OPINION.findall(marks)))
        for marks, sentence in marked
        if sentence.strip()
    ]


def product_files(folder: Path) -> list[Path]:
    """A file for each product."""
    return [file for file in sorted(folder.glob("product_reviews_[12]/*.txt")) if file.name != "README.txt"]


def product_reviews(folder: Path) -> pd.DataFrame:
    """Reviews, labelled by the sign of their sentences' opinions. Two files mark no reviews, and are left out."""
    rows = []
    for file in product_files(folder):
        reviews = file.read_text(encoding="utf-8").split("[t]")[1:]
        for review in reviews if len(reviews) > 1 else []:
            if sentences := annotated_sentences(review):
                texts, opinions = map(list, zip(*sentences, strict=True))
                title = review.split("\n")[0].strip()
                rows.append(
                    {
                        "text": texts,
                        "label": None if not sum(opinions) else "positive" if sum(opinions) > 0 else "negative",
                        "product": file.stem.replace("_", " "),
                        "title": "" if "##" in title else title,
                        "opinions": opinions,
                    }
                )
    return pd.DataFrame(rows)


def reuters(folder: Path) -> pd.DataFrame:
    """As in the first paper: 1,000 stories drawn from each of ACQ and EARN, none of them in any other class."""
    classes = [line.split() for line in lines(folder / "reuters" / "cats.txt")]
    rows = []
    for label in ("acq", "earn"):
        for name in sorted(random.Random(0).sample([name for name, *labels in classes if labels == [label]], 1000)):
            headline, _, body = (folder / "reuters" / name).read_text(encoding="latin-1").partition("\n")
            paragraphs = [" ".join(part.split()) for part in [headline, *re.split(r"\n {4,}", body)]]
            rows.append({"text": "\n\n".join(filter(None, paragraphs)), "label": label, "file": name})
    return pd.DataFrame(rows)


if __name__ == "__main__":
    for build in (polarity, pros_cons, product_reviews, reuters):
        corpus = kit.read(build(Path(sys.argv[1])), text="text", label="label", store=DATA / "corpora" / build.__name__)
        print(build.__name__, corpus)
