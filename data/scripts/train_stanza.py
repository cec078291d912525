"""Train the compact Stanza tagger and lemmatiser on the English Web Treebank, with Stanza's own trainers.

python data/scripts/train_stanza.py ewt-train.conllu.gz ewt-dev.conllu.gz

Use the oldest Stanza that the kit supports: later ones read its files, but it cannot read theirs.
"""

import gzip
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

import torch
from stanza.models import lemmatizer, tagger

from kit.resources import DATA

FOLDER = DATA / "stanza"
LOWER_CASE_SHARE = 0.2

TAGGER = """--no_pretrain --share_hid --num_layers 1 --hidden_dim 128 --char_hidden_dim 96 --char_emb_dim 32
    --word_emb_dim 64 --word_cutoff 2 --transformed_dim 96 --deep_biaff_hidden_dim 128 --dropout 0.25
    --word_dropout 0.15 --batch_size 32 --max_steps 6000 --eval_interval 300 --fix_eval_interval
    --max_steps_before_stop 6000 --log_step 300"""
LEMMATISER = """--hidden_dim 96 --emb_dim 32 --pos_dim 32 --num_epoch 6 --lr 0.003 --dropout 0.2 --emb_dropout 0.1
    --log_step 1000"""


def prepare(source: Path, target: Path, lower_case_share: float) -> None:
    """Plain words with no morphological features, which the kit does not use; some sentences also in lower case."""
    rng, blocks = random.Random(0), []
    for block in gzip.decompress(source.read_bytes()).decode("utf-8").strip().split("\n\n"):
        rows = [row for row in (line.split("\t") for line in block.split("\n")) if row[0].isdigit()]
        for spell in (str, str.lower)[: 1 + (rng.random() < lower_case_share)]:
            lines = (
                "\t".join([row[0], spell(row[1]), spell(row[2]), *row[3:5], "_", *row[6:8], "_", "_"]) for row in rows
            )
            blocks.append("\n".join(lines) + "\n\n")
    target.write_text("".join(blocks), encoding="utf-8")


def distinct_words(path: Path) -> None:
    """Cut a file down to each (word, UPOS) once, with its commonest lemma.

    The lemmatiser sees one word at a time, and the rare words are those that teach it what to do with new ones.
    """
    rows = [tuple(line.split("\t")[1:4]) for line in path.read_text(encoding="utf-8").split("\n") if line]
    lemmas: dict[tuple[str, str], str] = {}
    for (word, lemma, upos), _ in Counter(rows).most_common():
        lemmas.setdefault((word, upos), lemma)
    lines = (f"1\t{word}\t{lemma}\t{upos}\t_\t_\t0\troot\t_\t_\n\n" for (word, upos), lemma in lemmas.items())
    path.write_text("".join(lines), encoding="utf-8")


def forget_paths(model: Path) -> None:
    """Stanza saves its arguments with a model, and the folders among them mean nothing on another machine."""
    saved = torch.load(model, weights_only=True)
    saved["config"] |= dict.fromkeys(["train_file", "eval_file", "output_file", "save_dir"])
    torch.save(saved, model)


def main(train: Path, dev: Path) -> None:
    """Write tagger.pt, lemmatiser.pt, and the list of resources that a pipeline insists on."""
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "resources.json").write_text(json.dumps({"en": {"lang_name": "English"}}) + "\n", encoding="utf-8")
    with tempfile.TemporaryDirectory() as scratch:
        files = {name: Path(scratch) / f"{name}.conllu" for name in ("train", "eval", "output")}
        prepare(train, files["train"], LOWER_CASE_SHARE)
        prepare(dev, files["eval"], 0)
        shared = [
            "--shorthand=en_ewt",
            f"--save_dir={FOLDER}",
            *(f"--{name}_file={file}" for name, file in files.items()),
        ]
        tagger.main([*shared, "--lang=en", "--save_name=tagger.pt", *TAGGER.split()])
        distinct_words(files["train"])
        distinct_words(files["eval"])
        lemmatizer.main([*shared, "--save_name=lemmatiser.pt", *LEMMATISER.split()])
    for model in FOLDER.glob("*.pt"):
        forget_paths(model)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
