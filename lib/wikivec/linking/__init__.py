"""Entity linking: find the names in a text, and choose a page for each."""
