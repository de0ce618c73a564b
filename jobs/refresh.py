"""The monthly refresh: spark-submit jobs/refresh.py WIKI --root DIR, as for `wikivec refresh`."""

import sys

from wikivec.cli import main

main(["refresh", *sys.argv[1:]])
