"""Files, headers, columns and ratings: from anything that a user has to Arrow batches of documents."""
