"""Widgets and the command line, which put the rest together."""
