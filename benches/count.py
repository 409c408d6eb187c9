"""Times `linefree queens count` beside other counters, in turns, and prints a Markdown table.

    python3 benches/count.py 17 18 19
    python3 benches/count.py 16 17 --against 'other-counter -n {n}' --simd avx2 --threads 1 2
    python3 benches/count.py 17 18 --beside OTHER_LINEFREE
    python3 benches/count.py 28 29 --beside OTHER_LINEFREE --estimate 200 --threads 1

Without --against or --beside, the peer is baseline/colour_split.c, compiled for this processor. A peer must
print the count somewhere in its output. Times are the median wall time of whole processes.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
PROGRAM = str(HERE.parent / "target/release/linefree")
# The exit code of a count that is not complete.
STOPPED = 3


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float
    processor_seconds: float


def run(command: list[str], exit_code: int = 0) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != exit_code:
        sys.exit(f"{shlex.join(command)} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(output, time.perf_counter() - began, megabytes, usage.ru_utime + usage.ru_stime)


def repeat_in_turns(commands: list[list[str]], rounds: int, patience: float) -> list[list[Run]]:
    """A command sits out the later rounds once it has had `patience` seconds."""
    runs: list[list[Run]] = [[] for _ in commands]
    for _ in range(rounds):
        for command, earlier in zip(commands, runs, strict=True):
            if sum(past.seconds for past in earlier) < patience:
                earlier.append(run(command))
    return runs


def build_baseline(folder: str) -> str:
    program = str(Path(folder, "colour_split"))
    compiler = os.environ.get("CC", "cc")
    subprocess.run([compiler, "-O3", "-march=native", HERE / "baseline/colour_split.c", "-o", program], check=True)
    return f"{shlex.quote(program)} {{n}}"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[17, 18, 19], metavar="N")
    parser.add_argument("--against", action="append", metavar="'COMMAND {n}'", help="a peer; may be repeated")
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of linefree, which gets the same options")
    parser.add_argument("--simd", nargs="+", default=[None], help="vector paths [default: the fastest]")
    parser.add_argument("--threads", nargs="+", type=int, default=[1, 2])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--patience", type=float, default=20, help="seconds after which a command is not repeated")
    parser.add_argument("--estimate", type=float, metavar="SECONDS", help="let the builds estimate, both at once")
    parser.add_argument("--linefree", default=PROGRAM)
    return parser.parse_args()


def counting(program: str, n: int, simd: str | None, threads: int) -> list[str]:
    vectors = [f"--simd={simd}"] if simd else []
    return [program, "queens", "count", str(n), "--quiet", f"--threads={threads}", *vectors]


def estimates(builds: list[str], sizes: list[int], settings: list[tuple[str | None, int]], seconds: float) -> None:
    print("| n | path | threads | build | days | 95% interval | MB | ratio |\n|" + " --- |" * 8)
    for n, (simd, threads) in itertools.product(sizes, settings):
        options = ["--estimate", "--json", "--seed=1", f"--time-limit={seconds}"]
        with ThreadPoolExecutor() as pool:
            runs = list(pool.map(run, [counting(build, n, simd, threads) + options for build in builds]))
        results = [json.loads(one.output) for one in runs]
        for name, result in zip(["this", "the other"], results, strict=False):
            days, low, high = (result["seconds"][end] / 86400 for end in ("estimate", "low", "high"))
            ratio = result["seconds"]["estimate"] / results[0]["seconds"]["estimate"]
            figures = f"{days:.4g} | {low:.4g} to {high:.4g} | {result['memory_bytes'] / 1e6:.0f} | {ratio:.2f}"
            print(f"| {n} | {simd or 'fastest'} | {threads} | {name} | {figures} |", flush=True)


def main() -> None:
    options = arguments()
    settings = [(simd, threads) for simd in options.simd for threads in options.threads]
    builds = [options.linefree, options.beside] if options.beside else [options.linefree]
    if options.estimate:
        estimates(builds, options.sizes, settings, options.estimate)
        return
    with tempfile.TemporaryDirectory() as folder:
        peers: list[str] = options.against or ([] if options.beside else [build_baseline(folder)])
        names = ["the other build's" for _ in builds[1:]] + [Path(shlex.split(peer)[0]).name for peer in peers]
        print("| n | path | threads | seconds | MB |", *(f"{name} seconds | MB | ratio |" for name in names))
        print("|" + " --- |" * (5 + 3 * len(names)))
        for n in options.sizes:
            commands = [counting(build, n, *setting) for setting in settings for build in builds]
            first_peer = len(commands)
            commands += [shlex.split(peer.replace("{n}", str(n))) for peer in peers]
            runs = repeat_in_turns(commands, options.rounds, options.patience)
            expected = runs[0][0].output.strip()
            for command, repeats in zip(commands, runs, strict=True):
                if any(
                    expected not in re.findall(r"\d+", f"{one.output} {one.output.replace(',', '')}") for one in repeats
                ):
                    sys.exit(f"{shlex.join(command)} did not print {expected}")
            medians = [statistics.median(one.seconds for one in repeats) for repeats in runs]
            figures = list(zip(medians, (max(one.megabytes for one in repeats) for repeats in runs), strict=True))
            for at, (simd, threads) in zip(range(0, first_peer, len(builds)), settings, strict=True):
                (seconds, memory), *others = figures[at : at + len(builds)] + figures[first_peer:]
                against = (f"{theirs:.3g} | {megabytes:.0f} | {theirs / seconds:.2f} |" for theirs, megabytes in others)
                print(f"| {n} | {simd or 'fastest'} | {threads} | {seconds:.3g} | {memory:.0f} |", *against, flush=True)


if __name__ == "__main__":
    main()
