"""One file per stage, and the frame that runs them. The only code that imports pyspark."""
