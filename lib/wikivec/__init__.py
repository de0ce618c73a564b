"""Vectors for every word, title and article of a Wikipedia dump."""

__version__ = "0.1.0"
