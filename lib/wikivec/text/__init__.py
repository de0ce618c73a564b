"""Scripts, segmenters and the title lexicon, in plain Python."""
