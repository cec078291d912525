"""The second paper's tables and figures, and its sentences against people's labels."""

import pandas as pd

import kit
from kit.evaluation.validation import PAPER_SUPPORTS, PROTOCOLS
from tests.benchmarks.harness import labelled_sentences, report


def near(what, ours, theirs):
    report(f"{what}: {ours:,}; the paper has {theirs:,}. Off by", abs(ours / theirs - 1), most=0.25)


def counts(polarity):
    patterns = kit.mine_patterns(polarity, lengths=None, require=None)
    print("Table 1: sentences", patterns.attrs["sentences"])
    print("Fig. 1\n", pd.crosstab(patterns["length"], patterns["label"]))
    positive = patterns[patterns["label"] == "positive"]
    for column, value, theirs in [
        ("length", 2, 7013),
        ("length", 3, 3677),
        ("model", "V-ADJ", 507),
        ("model", "ADJ-N", 257),
    ]:
        near(f"Positive patterns at 0.05% of {column} {value}", (positive[column] == value).sum(), theirs)

    rows, models = {}, {}
    for support in PAPER_SUPPORTS:
        models[support] = kit.pattern_models(kit.mine_patterns(polarity, min_support=support))
        for length in (2, 3):
            patterns = kit.mine_patterns(polarity, min_support=support, lengths=length)
            opposed = kit.unexpected_patterns(patterns, kinds="opposition")
            found = kit.unexpected_sentences(polarity, opposed)
            tables = {
                "patterns": patterns,
                "unexpected": opposed,
                "sentences": found,
                "documents": found.drop_duplicates("id"),
            }
            rows[length, support] = pd.concat({name: table["label"].value_counts() for name, table in tables.items()})
    print("Figs. 2 to 5\n", pd.DataFrame(rows).T.sort_index().to_string())
    print(
        "Table 2\n", pd.concat({support: models[support].loc[2] for support in PAPER_SUPPORTS[::2]}, axis=1).to_string()
    )
    print("Table 3\n", models[0.0001].loc[3].head(10))


def against_people(polarity, data):
    corpus, gold = labelled_sentences(data)
    print(f"{gold.sum()} of {len(gold):,} sentences oppose their review")
    patterns = kit.mine_patterns(polarity)
    variants = {
        "opposition": {"kinds": "opposition"},
        "opposition, similar-to": {"kinds": "opposition", "similar": True},
        "negation": {"kinds": "negation"},
        "both": {},
        "both, phi=2": {"phi": 2},
    }
    for name, options in variants.items():
        found = kit.unexpected_sentences(corpus, kit.unexpected_patterns(patterns, **options))
        right = gold[pd.MultiIndex.from_frame(found[["id", "sentence"]])]
        print(f"{name}: {len(found)} found, precision {right.mean():.3f}, recall {right.sum() / gold.sum():.3f}")


def run(options):
    polarity = kit.datasets.polarity()
    counts(polarity)
    against_people(polarity, options.data)
    # The paper defines negation patterns too, but its experiments use antonyms alone.
    for protocol in PROTOCOLS:
        options = {"protocol": protocol, "min_support": PAPER_SUPPORTS, "kinds": "opposition"}
        table = pd.concat(
            {length: kit.validate_unexpected(polarity, lengths=length, **options) for length in (2, 3)},
            names=["length"],
        )
        print(f"\nFigs. 6 to 10, {protocol}\n{table.droplevel(1).round(4).to_string()}")
        overall = table[table["label"] == "all"].assign(clear=lambda rows: rows["delta_u_low"] > 0)
        groups = overall.groupby(["classifier", "pruned"])
        means = groups[["alpha_d", "delta_r", "delta_u", "alpha_u"]].mean().round(3)
        print(f"\nOver both lengths and all five supports\n{means.join(groups[['property_1', 'clear']].sum())}")
        both = kit.validate_unexpected(polarity, protocol=protocol).query("label == 'all' and not pruned")
        print(f"\nWith negation, at the defaults\n{both[['classifier', 'delta_r', 'delta_u', 'removed']].round(3)}")
