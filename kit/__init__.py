"""Opinion Kit: what a pile of English reviews says, and which phrases say it. ``docs/api.md`` lists the names."""

from kit import datasets, mathjax
from kit.app import explore
from kit.app.export import export
from kit.corpus.corpus import Corpus, load, read
from kit.evaluation.bitag_experiments import background_experiment, heuristics_experiment, manual_experiment
from kit.evaluation.compare import compare, neutral_bands
from kit.evaluation.sampling import sample
from kit.evaluation.validation import validate_unexpected
from kit.findings.contrary import disagreeing_reviews, rank_unexpected
from kit.orientation.bitags import rank_bitags, select_bitags
from kit.orientation.patterns import MANUAL_PATTERNS
from kit.orientation.seeds import suggest_seeds
from kit.orientation.so_pmi import so_pmi
from kit.scoring.general import general_model
from kit.scoring.learning import learn, seed_stability
from kit.scoring.model import Model
from kit.scoring.scores import Scores, score
from kit.scoring.seeds import PAPER_SEEDS, REVIEW_SEEDS, Seeds
from kit.scoring.storage import load_model
from kit.scoring.transformer import transformer
from kit.text.taggers import tag
from kit.unexpected.matching import find_pattern, unexpected_sentences
from kit.unexpected.mining import mine_patterns, pattern_models
from kit.unexpected.opposition import unexpected_patterns
from kit.version import __version__

__all__ = [
    "MANUAL_PATTERNS",
    "PAPER_SEEDS",
    "REVIEW_SEEDS",
    "Corpus",
    "Model",
    "Scores",
    "Seeds",
    "__version__",
    "background_experiment",
    "compare",
    "datasets",
    "disagreeing_reviews",
    "explore",
    "export",
    "find_pattern",
    "general_model",
    "heuristics_experiment",
    "learn",
    "load",
    "load_model",
    "manual_experiment",
    "mine_patterns",
    "neutral_bands",
    "pattern_models",
    "rank_bitags",
    "rank_unexpected",
    "read",
    "sample",
    "score",
    "seed_stability",
    "select_bitags",
    "so_pmi",
    "suggest_seeds",
    "tag",
    "transformer",
    "unexpected_patterns",
    "unexpected_sentences",
    "validate_unexpected",
]

mathjax.leave_tables_as_typed()
