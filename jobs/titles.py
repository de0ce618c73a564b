"""The titles stage alone, with the arguments of jobs/run.py."""

import sys

from wikivec.cli import main

main(["run", "--only", "titles", *sys.argv[1:]])
