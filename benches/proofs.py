"""Times proofs of optimal boards, and prints Markdown.

python3 benches/proofs.py replay 6x6x6 6x7x6 [--against OTHER]    the search, its replay, and another build's search
python3 benches/proofs.py dask 6x6x6                              two Dask workers beside one; needs linefree[dask]
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from count import PROGRAM, Run, run


def proof(program: str, board: str) -> Run:
    solved = run([program, "stones", "solve", *board.split(), "--time-limit=2h", "--threads=1", "--quiet", "--json"])
    if json.loads(solved.output)["status"] != "optimal":
        sys.exit(f"{program} does not prove {board} in time")
    return solved


def replay(program: str, result: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "result.json").write_text(result)
        return run([program, "check", f"{folder}/result.json", "--replay", "--strict", "--threads=1", "--quiet"])


def replays(boards: list[str], program: str, against: str | None) -> None:
    columns = ["board", "search", "replay", "ratio", "replay's MB"]
    if against:
        columns += ["the other's search", "ratio"]
    print("|", " | ".join(columns), "|")
    print("|" + " --- |" * len(columns))
    for board in boards:
        with ThreadPoolExecutor() as beside:
            other = beside.submit(proof, against, board) if against else None
            solved = proof(program, board)
            replayed = replay(program, solved.output)
        ours, again = solved.processor_seconds, replayed.processor_seconds
        cells = [ours, again, again / ours, replayed.megabytes]
        if other:
            theirs = other.result().processor_seconds
            cells += [theirs, theirs / ours]
        print(f"| {board} |", *(f"{cell:.3g} |" for cell in cells), flush=True)


def on_dask(board: str, workers: int) -> tuple[float, float]:
    """The seconds of the search and of its replay, on a cluster that has started already."""
    import distributed

    import linefree.dask

    dashboard = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": dashboard}
    dask: Any = distributed
    with (
        dask.LocalCluster(n_workers=workers, threads_per_worker=1, **loopback) as cluster,
        dask.Client(cluster) as client,
    ):
        linefree.dask.solve_stones("6x7", client)
        began = time.perf_counter()
        answer = linefree.dask.solve_stones(board, client, time_limit=None)
        solved = time.perf_counter()
        if not linefree.dask.replay(answer, client).verified:
            sys.exit(f"the replay of {board} is not verified")
        return solved - began, time.perf_counter() - solved


def workers_compared(boards: list[str], rounds: int = 5) -> None:
    print("| board | work | one worker | two workers | ratio |")
    print("|" + " --- |" * 5)
    for board in boards:
        times = [[on_dask(board, workers) for workers in (1, 2)] for _ in range(rounds)]
        for column, work in enumerate(["search", "replay"]):
            one, two = (statistics.median(pair[size][column] for pair in times) for size in (0, 1))
            print(f"| {board} | {work} | {one:.3g} | {two:.3g} | {one / two:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["replay", "dask"])
    parser.add_argument("boards", nargs="+", metavar="BOARD", help="a size; for replay, with any options in quotes")
    parser.add_argument("--against", metavar="OTHER", help="another build of linefree, which runs at the same time")
    parser.add_argument("--linefree", default=PROGRAM)
    options = parser.parse_args()
    if options.what == "dask":
        workers_compared(options.boards)
    else:
        replays(options.boards, options.linefree, options.against)


if __name__ == "__main__":
    main()
