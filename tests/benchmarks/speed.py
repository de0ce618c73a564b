"""Run each stage beside its peer, on the same input and cores, and print ratios and peak memory.

pip install ".[benchmark]" && python tests/benchmarks/speed.py [WORK...]
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

from measuring import DATA

# Each is a script here that prints its rows as a last line of JSON, and whether its peer is installed apart.
WORKS = {"extract": True, "segment": False, "train": False, "documents": False, "end_to_end": True}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"any of {', '.join(WORKS)}; by default all")
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument(
        "--peer-python", default=sys.executable, help="where the benchmark extra is installed"
    )
    options = parser.parse_args()
    if unknown := set(options.works) - set(WORKS):
        parser.error(f"no such work: {', '.join(unknown)}")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    print("| Work | Peer | Ours (s) | Peer (s) | Ratio | Ours (MB) | Peer (MB) | Note |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    for work in options.works or WORKS:
        command = [sys.executable, Path(__file__).with_name(f"{work}.py"), "--data", options.data]
        command += ["--peer-python", options.peer_python] if WORKS[work] else []
        *remarks, last = subprocess.check_output(command, env=environment, text=True).splitlines()
        print(*remarks, sep="\n", file=sys.stderr)
        for row in json.loads(last):
            ratio = row["peer_seconds"] / row["ours_seconds"]
            print(
                "| {work} | {peer} | {ours_seconds:.1f} | {peer_seconds:.1f} | {ratio:.1f}× "
                "| {ours_peak_mb:,.0f} | {peer_peak_mb:,.0f} | {note} |".format(ratio=ratio, **row),
                flush=True,
            )


if __name__ == "__main__":
    main()
