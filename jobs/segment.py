"""The segment stage alone, with the arguments of jobs/run.py."""

import sys

from wikivec.cli import main

main(["run", "--only", "segment", *sys.argv[1:]])
