"""What a model is; the reader, phrase tables and learning; and the scores that they give."""
