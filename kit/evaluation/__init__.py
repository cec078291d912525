"""Accuracy, significance and the papers' experiments: results to DataFrames."""
