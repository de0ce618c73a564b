"""Scores on public benchmarks and on labelled files."""

CANDIDATES = 30_000  # by default, analogies are solved among this many of the commonest words
