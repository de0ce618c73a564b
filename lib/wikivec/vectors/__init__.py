"""The maths: training, title vectors, partitions and document vectors."""
