"""A word space, and the words inside its tokens."""
