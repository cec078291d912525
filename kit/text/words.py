"""What a spelling stands for: its plain form, its word and its stem, and the closed word lists."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc
import snowballstemmer

from kit.arrays import Flags, to_numpy
from kit.text.escapes import ESCAPE, unescaped

APOSTROPHES = "'’‘`´ʼ\x92\ufffd"  # The last two are what a wrong encoding leaves of one.
EMOJI = "\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff"


def word_set(words: str) -> frozenset[str]:
    """A word list written as running text."""
    return frozenset(words.split())


NEGATIONS = word_set("not no never neither nor none nobody nothing nowhere without")

# No negation, intensifier or "but" belongs here: each changes the opinion next to it.
STOP_WORDS = word_set(
    """a an the this that these those each every either any some both another other such own same
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
    she her hers herself it its itself they them their theirs themselves what which who whom whose
    am is are was were be been being have has had having do does did doing
    will would shall should can could may might must 's 'm 're 've 'd 'll
    and or if because as until while than then when where why how there here also
    of at by for with about against between into onto through during before after above below
    to from up down in out on off over under upon"""
)

_STRAIGHT = str.maketrans({**dict.fromkeys(APOSTROPHES, "'"), "“": '"', "”": '"', "\ufe0f": None, "\xad": None})
# The halves of "don't", "dont", "can't" and "won't" read as the words that they shorten.
_HALVES, _WHOLES = pa.array(["n't", "nt", "ca", "wo"]), pa.array(["not", "not", "can", "will"])


def plain_forms(texts: pa.Array) -> pa.Array:
    """The spellings with escapes undone, quotes straightened and accents composed; case is kept."""
    odd = pc.match_substring_regex(texts, r"[^\x00-\x7f]|[&`\\]")
    plain = [
        unicodedata.normalize("NFC", ESCAPE.sub(unescaped, text)).translate(_STRAIGHT)
        for text in texts.filter(odd).to_pylist()
    ]
    return pc.replace_with_mask(texts, odd, pa.array(plain, texts.type))


def describe(texts: pa.Array) -> pa.Table:
    """A vocabulary for these spellings: ``text`` as written, its ``word``, and ``is_word`` (false for punctuation).

    >>> describe(pa.array(["N’T", "&amp;", "Café"])).to_pydict()
    {'text': ['N’T', '&amp;', 'Café'], 'word': ['not', '&', 'café'], 'is_word': [True, False, True]}
    """
    words = pc.utf8_lower(plain_forms(texts))
    words = pc.coalesce(_WHOLES.take(pc.index_in(words, _HALVES)), words)
    is_word = pc.or_(pc.ascii_is_alnum(words), pc.match_substring_regex(words, rf"[\pL\pN{EMOJI}]|^[:;=]-?[()/]"))
    return pa.table({"text": texts, "word": words, "is_word": is_word})


def stems(words: pa.Array) -> pa.Array:
    """The Snowball stem of each word.

    >>> stems(pa.array(["wonderful", "wonders"])).to_pylist()
    ['wonder', 'wonder']
    """
    unique = pc.dictionary_encode(words)
    # This is PyStemmer's compiled code where that is installed. One for each call, as threads cannot share one.
    stemmer = snowballstemmer.stemmer("english")
    stemmer.maxCacheSize = 0  # No word repeats.
    return pa.array(stemmer.stemWords(unique.dictionary.to_pylist()), pa.string()).take(unique.indices)


def among(words: pa.Array | pa.ChunkedArray, wanted: frozenset[str]) -> Flags:
    """True for each word that is in ``wanted``."""
    return to_numpy(pc.is_in(words, pa.array(list(wanted), pa.string())))
