"""Ways to shorten word-topic vectors: the values of `documents.reduce`."""
