"""The whole pipeline: spark-submit jobs/run.py INPUT... --out DIR, with the options of `wikivec run`."""

import sys

from wikivec.cli import main

main(["run", *sys.argv[1:]])
