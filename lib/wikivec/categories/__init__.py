"""The graph of categories, their vectors, and suggesting them for a text."""
