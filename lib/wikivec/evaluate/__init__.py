"""Scores on public benchmarks and on labelled files."""
