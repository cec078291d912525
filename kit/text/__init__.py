"""Tokens, sentences, stems, lemmas and taggers: strings to arrays."""
