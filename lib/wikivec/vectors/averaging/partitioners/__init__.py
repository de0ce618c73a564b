"""Ways to partition a vocabulary: the values of `partition.method`."""
