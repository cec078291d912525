"""Reading, storage, hit counts and concordances: arrays to tables."""
