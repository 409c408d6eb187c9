"""Runs `linefree stones solve` on each board for which tests/known/patterns.json has a best published one.

    python3 benches/best_boards.py [--limits 10 60 600] [--only A240443 A227133:22] [--keep FOLDER]

A board gets each time limit in turn until it is equalled or beaten. The exit code is 1 if one never is.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--linefree", default=ROOT / "target/release/linefree")
    parser.add_argument("--limits", nargs="+", default=["10", "60", "600"], metavar="SECONDS")
    parser.add_argument("--only", nargs="+", metavar="SEQUENCE[:N]")
    parser.add_argument("--threads", default="2")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="store the results that beat the published board")
    options = parser.parse_args()
    print("| sequence | n | published | linefree | limit (s) |\n| --- | --- | --- | --- | --- |")
    short = 0
    for entry in json.loads((ROOT / "tests/known/patterns.json").read_text()):
        for n, published in entry.get("best_known", {}).items():
            if options.only and not {entry["id"], f"{entry['id']}:{n}"} & {*options.only}:
                continue
            for limit in options.limits:
                words = ["stones", "solve", f"{n}x{n}", *entry["rule"].split(), "--time-limit", limit]
                words += ["--threads", options.threads, "--max-cases", "20", "--json"]
                result = subprocess.run([options.linefree, *words, "-q"], stdout=subprocess.PIPE, check=True).stdout
                kept = int(n) ** 2 - json.loads(result)["removed"]
                if kept >= published:
                    break
            print(f"| {entry['id']} | {n} | {published} | {kept} | {limit} |", flush=True)
            short += kept < published
            if options.keep and kept > published:
                file = options.keep / f"{entry['id'].lower()}-{n}.json"
                file.write_bytes(result)
                file.with_suffix(".cmd").write_text(f"linefree {' '.join(words)} > {file.name}\n")
    return int(short > 0)


if __name__ == "__main__":
    sys.exit(main())
