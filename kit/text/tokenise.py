"""Raw texts to tokens with offsets.

The rules are a regular expression, which is slow, but text repeats itself. So the batch is first cut at white space
into chunks, the rules run once on each distinct chunk, and NumPy copies the result to wherever the chunk occurs.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kit.arrays import Ints, bounds, owner_of, owners, ranges, to_numpy
from kit.text.pieces import cut
from kit.text.sentences import LINE, PARAGRAPH, sentence_openings
from kit.text.tokens import Tokens
from kit.text.words import describe

_BLANK = r"^(?:[\pZ\pC]+|</?[a-z]\w* ?/?>|)$"
_PARAGRAPH = r"\n[^\n]*\n|\r[^\r]*\r|\x{2029}|^</?(?:br|p|div|li|ul|ol|h)"


def tokenise(texts: pa.Array | list[str], breaks: pa.Array | None = None) -> Tokens:
    """The tokens and sentences of each text.

    ``breaks`` holds, for each text that is already split, the offsets at which its sentences start.

    >>> tokens = tokenise(["I don't mind.Good!"])
    >>> tokens.values("word"), tokens.starts.tolist(), tokens.sentences.tolist()
    (['i', 'do', 'not', 'mind', '.', 'good', '!'], [0, 2, 4, 8, 12, 13, 17], [0, 5, 7])
    """
    chunks, document_chunks = _chunks(pa.array(texts, pa.large_string()))
    encoded = pc.dictionary_encode(chunks)
    chunk = encoded.indices.to_numpy()

    # Once for each distinct chunk: its tokens, their offsets, and the breaks in layout before and after them.
    chunk_width = to_numpy(pc.utf8_length(encoded.dictionary))
    pieces = pa.array(cut("\0".join([*encoded.dictionary.to_pylist(), ""])), pa.string())
    piece_start = bounds(to_numpy(pc.utf8_length(pieces)))[:-1]
    spellings = pc.dictionary_encode(pieces)
    vocabulary = describe(spellings.dictionary)
    blank, spacing = _blanks(vocabulary["word"].combine_chunks())
    piece_type = spellings.indices.to_numpy()
    matters = np.flatnonzero((~blank | (spacing > 0))[piece_type])
    chunk_start = bounds(chunk_width + 1)
    chunk_pieces = np.searchsorted(piece_start[matters], chunk_start)
    piece_offset = (piece_start[matters] - chunk_start[owners(chunk_pieces)]).astype(np.int32)

    # For each occurrence: copy them, and make the offsets count from the start of the document.
    offset = bounds(chunk_width.take(chunk))
    offset = (offset[:-1] - np.repeat(offset[document_chunks[:-1]], np.diff(document_chunks))).astype(np.int32)
    size = np.diff(chunk_pieces).take(chunk)
    piece = ranges(chunk_pieces.take(chunk), size)
    types = piece_type[matters].take(piece)
    starts = piece_offset.take(piece) + np.repeat(offset, size)

    # Line and paragraph breaks came along as pieces; now each becomes a mark on the token after it.
    is_break = blank.take(types)
    at = np.flatnonzero(is_break)
    document_tokens = bounds(size)[document_chunks]
    document_tokens -= np.searchsorted(at, document_tokens)
    layout = np.zeros(len(types) - len(at) + 1, np.int8)
    np.maximum.at(layout, at - np.arange(len(at)), spacing[types[at]])
    layout[document_tokens] = PARAGRAPH
    types = (np.cumsum(~blank, dtype=np.int32) - 1).take(types[~is_break])
    starts, vocabulary = starts[~is_break], vocabulary.filter(~blank)

    sentences: Ints = np.flatnonzero(sentence_openings(vocabulary, types, starts, layout[:-1]))
    documents: Ints = np.searchsorted(sentences, document_tokens)
    if breaks is not None:
        sentences, documents = _as_given(breaks, starts, document_tokens, sentences)
    return Tokens(vocabulary, types, starts, np.append(sentences, len(types)), documents)


def _chunks(texts: pa.Array) -> tuple[pa.Array, Ints]:
    """The texts cut before each word, with no copy of their bytes, and the bounds of each text's chunks."""
    _, offset_buffer, byte_buffer = texts.buffers()
    edges = np.frombuffer(offset_buffer, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    data = np.frombuffer(byte_buffer or b"", np.uint8)[edges[0] : edges[-1]]
    edges = edges - edges[0]
    space = data <= ord(" ")
    opens = np.zeros(len(data) + 1, bool)
    opens[1:-1] = space[:-1] & ~space[1:] & (data[1:] != ord("/"))  # The slash keeps "<br />" whole.
    opens[edges] = True
    cuts = np.flatnonzero(opens)
    chunks = pa.LargeStringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(data))
    return chunks, np.searchsorted(cuts, edges)


def _blanks(words: pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """Which spellings are white space or markup, and how strong a break each of those is."""
    others = np.flatnonzero(~to_numpy(pc.ascii_is_alnum(words)))
    blank, spacing = np.zeros(len(words), bool), np.zeros(len(words), np.int8)
    words = words.take(others)
    blank[others] = to_numpy(pc.match_substring_regex(words, _BLANK))
    spacing[others[to_numpy(pc.match_substring_regex(words, r"[\r\n\x{2028}]"))]] = LINE
    spacing[others[to_numpy(pc.match_substring_regex(words, _PARAGRAPH))]] = PARAGRAPH
    return blank, spacing


def _as_given(breaks: pa.Array, starts: Ints, document_tokens: Ints, found: Ints) -> tuple[Ints, Ints]:
    """Sentence starts and document bounds, with the given sentences (empty ones too) in place of those found."""
    given_document = to_numpy(pc.list_parent_indices(breaks)).astype(np.int64)
    place = owners(document_tokens).astype(np.int64) << 32 | starts
    given = np.searchsorted(place, given_document << 32 | to_numpy(breaks.flatten()))
    found_document = owner_of(document_tokens, found)
    unsplit = to_numpy(breaks.is_null())[found_document]
    document = np.concatenate([given_document, found_document[unsplit]])
    order = np.argsort(document, kind="stable")
    return np.concatenate([given, found[unsplit]])[order], bounds(np.bincount(document, minlength=len(breaks)))
