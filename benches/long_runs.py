"""Holds the tools for long counts against real runs, and prints Markdown.

python3 benches/long_runs.py estimates 19 20 21     --estimate beside the count that it predicts
python3 benches/long_runs.py shards 20              the slowest of 16 shards beside their mean
python3 benches/long_runs.py books 30               the size of made-up books, and the cost of reading them
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import zlib
from pathlib import Path

from count import PROGRAM, STOPPED, repeat_in_turns, run


def estimates(count: list[str], sizes: list[int]) -> None:
    print("| n | seconds | predicted | MB | predicted | count | predicted |")
    print("|" + " --- |" * 7)
    for n in sizes:
        guess, real = json.loads(run([*count, str(n), "--estimate", "--json"]).output), run([*count, str(n)])
        measured = (real.seconds, real.megabytes, int(real.output))
        guessed = (guess["seconds"]["estimate"], guess["memory_bytes"] / 1e6, guess["solutions"]["estimate"])
        cells = (f"{truth:.4g} | {value / truth - 1:+.0%} |" for truth, value in zip(measured, guessed, strict=True))
        print(f"| {n} |", *cells, flush=True)


def shards(count: list[str], sizes: list[int], parts: int = 16) -> None:
    for n in sizes:
        commands = [[*count, str(n), f"--shard={part}/{parts}"] for part in range(1, parts + 1)]
        # Other work on the machine only adds time, so the least of each shard is the fairest.
        times = [min(one.seconds for one in runs) for runs in repeat_in_turns(commands, 5, 20)]
        mean = statistics.mean(times)
        print(f"n = {n}: {parts} shards take {mean:.3g} s on average, and the slowest {max(times) / mean - 1:.1%} more")


def make_up_books(checkpoint: Path) -> int:
    """Adds a record from a device for every unit but the last, with a count as long as a true one of n = 32."""
    header = checkpoint.read_text().splitlines()[0]
    units = int(dict(field.split("=") for field in header.split()[1:])["units"])
    seal = zlib.crc32(f"{header.rsplit(' ', 1)[0]}\n".encode())
    records = (f"unit={unit} count={10**14 + unit} device=0123abcd" for unit in range(units - 1))
    with checkpoint.open("w") as file:
        print(header, file=file)
        file.writelines(f"{record} crc={zlib.crc32(record.encode(), seal):08x}\n" for record in records)
    return units


def books(count: list[str], sizes: list[int]) -> None:
    print("| n | units | MB on disk | merge: seconds | MB | resume: MB | stopped while reading: seconds |")
    print("|" + " --- |" * 7)
    for n in sizes:
        with tempfile.TemporaryDirectory() as folder:
            checkpoint = Path(folder, "made-up.ckpt")
            resume = [*count, str(n), f"--checkpoint={checkpoint}"]
            subprocess.run([*resume, "--time-limit=1"], capture_output=True)
            units = make_up_books(checkpoint)
            merged = run([count[0], "merge", folder, "--quiet"], STOPPED)
            # The least memory for counting, so that the figure is that of the books.
            resumed = run([*resume, "--memory=34M", f"--time-limit={1.5 * merged.seconds + 1:.1f}"], STOPPED)
            stopped = run([*resume, "--time-limit=0.1"], STOPPED)
            sizes_and_costs = (checkpoint.stat().st_size / 1e6, merged.seconds, merged.megabytes, resumed.megabytes)
            print(f"| {n} | {units:,} |", *(f"{cell:.3g} |" for cell in (*sizes_and_costs, stopped.seconds)))


def main() -> None:
    benchmarks = {"estimates": estimates, "shards": shards, "books": books}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=list(benchmarks))
    parser.add_argument("sizes", nargs="+", type=int, metavar="N")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--linefree", default=PROGRAM)
    options = parser.parse_args()
    count = [options.linefree, "queens", "count", "--quiet", f"--threads={options.threads}"]
    benchmarks[options.what](count, options.sizes)


if __name__ == "__main__":
    main()
