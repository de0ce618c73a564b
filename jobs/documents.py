"""The documents stage alone, with the arguments of jobs/run.py."""

import sys

from wikivec.cli import main

main(["run", "--only", "documents", *sys.argv[1:]])
