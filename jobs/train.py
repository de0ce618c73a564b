"""The train stage alone, with the arguments of jobs/run.py."""

import sys

from wikivec.cli import main

main(["run", "--only", "train", *sys.argv[1:]])
