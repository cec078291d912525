"""Bi-tags, seeds, SO-PMI and learning: tables to phrase weights to scores."""
