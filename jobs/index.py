"""The index stage alone, with the arguments of jobs/run.py."""

from wikivec.cli.job import run_job

run_job("run", "--only", "index")
