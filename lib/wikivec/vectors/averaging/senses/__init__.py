"""Word senses: cluster the contexts of each frequent word, and spell each cluster as a token of its own."""
