"""Checks, times and profiles one OpenCL device in under ten minutes, and prints Markdown.

    python3 benches/device.py --device 0

It counts boards of growing size in full, compares each total with the OEIS, and estimates the record sizes.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import defaultdict
from typing import Any, NamedTuple

from count import HERE, PROGRAM, STOPPED

# What the authors of pnqueens report for one RTX 5090, in seconds.
PNQUEENS = {22: 8.6, 24: 282, 26: 3.1 * 3600, 28: 125 * 3600, 29: 1637 * 3600}
ESTIMATED = (26, 28, 29, 30)
# A board takes at most about this many times as long as the one before.
GROWTH = 9


class Count(NamedTuple):
    result: dict[str, Any] | None
    seconds: float
    profile: list[dict[str, str]]


def count(command: list[str], limit: float) -> Count:
    """There is no result if the time ran out."""
    began = time.perf_counter()
    command = [*command, f"--time-limit={limit:.1f}"]
    ended = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "LINEFREE_PROFILE": "1"})
    if ended.returncode not in (0, STOPPED):
        sys.exit(ended.stderr)
    lines = [line.split()[1:] for line in ended.stderr.splitlines() if line.startswith("profile ")]
    profile = [dict(field.split("=") for field in line) for line in lines]
    return Count(None if ended.returncode else json.loads(ended.stdout), time.perf_counter() - began, profile)


def print_time(n: int, how: str, seconds: float) -> None:
    peer = f"{PNQUEENS[n]:.4g} | {PNQUEENS[n] / seconds:.3g}" if n in PNQUEENS else " | "
    print(f"| {n} | {how} | {seconds:.4g} | {peer} |", flush=True)


def print_profile(n: int, profile: list[dict[str, str]]) -> None:
    by_kernel = defaultdict(list)
    for line in profile:
        by_kernel[line["kernel"], int(line["queens"])].append(line)
    total = sum(float(line["seconds"]) for line in profile)
    print(f"\n| kernel at n = {n} | queens in its quarter | share | launches | longest, ms |\n|" + " --- |" * 5)
    for (kernel, queens), lines in sorted(by_kernel.items()):
        share = sum(float(line["seconds"]) for line in lines) / total
        launches, longest = sum(int(line["launches"]) for line in lines), max(float(line["longest"]) for line in lines)
        if share >= 0.005:
            print(f"| {kernel} | {queens} | {share:.0%} | {launches} | {1000 * longest:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--device", default="gpu", help="a number from `linefree devices` [default: every GPU]")
    parser.add_argument("--seconds", type=float, default=540, help="the time for everything")
    parser.add_argument("--linefree", default=PROGRAM)
    options = parser.parse_args()
    sequences = json.loads((HERE.parent / "tests/known/sequences.json").read_text())
    known = next(sequence["terms"] for sequence in sequences if sequence["id"] == "A000170")
    command = [options.linefree, "queens", "count", "--quiet", "--json", f"--device={options.device}"]
    subprocess.run([options.linefree, "devices"], check=True)
    print("\n| n | how | seconds | pnqueens on an RTX 5090 | ratio |\n|" + " --- |" * 5)

    # Half of the time goes to whole counts, and half to estimates.
    left, profiles = options.seconds / 2, {}
    for n in range(14, min(ESTIMATED)):
        whole = count([*command, str(n)], left)
        left -= whole.seconds
        if whole.result is None:
            break
        if whole.result["count"] != known[n]:
            sys.exit(f"n = {n} gave {whole.result['count']}, and A000170 has {known[n]}")
        print_time(n, "counted, and equal to A000170", whole.seconds)
        profiles = {n: whole.profile}
        if GROWTH * whole.seconds > 2 * left:
            break
    for n in ESTIMATED:
        guess = count([*command, str(n), "--estimate"], options.seconds / 2 / len(ESTIMATED))
        if guess.result is None:
            print(f"| {n} | too few samples in the time | | | |", flush=True)
            continue
        seconds = guess.result["seconds"]
        print_time(n, f"estimated, {seconds['low']:.3g} to {seconds['high']:.3g}", seconds["estimate"])
        profiles[n] = guess.profile
    for n, profile in profiles.items():
        print_profile(n, profile)


if __name__ == "__main__":
    main()
