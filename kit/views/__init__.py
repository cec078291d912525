"""Charts and highlighted text: DataFrames to pictures. Nothing is computed here."""
