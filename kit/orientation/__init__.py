"""Bi-tags, seeds and SO-PMI: tables to phrase weights to scores."""
