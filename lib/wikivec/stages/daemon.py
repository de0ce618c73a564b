"""Spark's daemon for Python workers, from the installed PySpark.

Spark puts its zipped copy first on the path, and Python compiles a zipped module anew at every start.
"""

import runpy
import sys

if __name__ == "__main__":
    sys.path.sort(key=lambda entry: entry.endswith((".zip", ".jar")))
    runpy.run_module("pyspark.daemon", run_name="__main__")
