"""Which stages a call runs, and how their outputs are published. Nothing here imports Spark."""
