"""Times `linefree queens solve` on constrained boards, beside OR-Tools CP-SAT or another build. Prints a table.

    python3 benches/completion.py --cpsat PYTHON_WITH_ORTOOLS [--instances FOLDER]
    python3 benches/completion.py --beside OTHER_LINEFREE [--instances FOLDER]

The boards are those of FOLDER, and seeded random ones near the threshold where solutions run out. A file of
excluded diagonals gives two boards, one on each side of its threshold. linefree's time is that of its whole
process; CP-SAT's is that of its solver alone. A run that meets the time limit counts as the limit.
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Problem = dict[str, Any]
HERE = Path(__file__).parent


def blocked(n: int, free: int, rng: random.Random, torus: bool = False) -> Problem:
    squares = [[row, column] for row in range(n) for column in range(n)]
    return {"n": n, "torus": torus, "blocked": sorted(rng.sample(squares, n * n - free))}


def diagonals(n: int, excluded: int, rng: random.Random) -> Problem:
    every = [{kind: number} for kind in ("sum", "difference") for number in range(2 * n - 1)]
    return {"n": n, "diagonals": rng.sample(every, excluded)}


def placed(n: int, given: int, rng: random.Random) -> Problem:
    """Random queens that attack no other, each on a square that is still free."""
    queens: list[tuple[int, int]] = []
    free = [(row, column) for row in range(n) for column in range(n)]
    while free and len(queens) < given:
        row, column = rng.choice(free)
        queens.append((row, column))
        free = [(r, c) for r, c in free if r != row and c != column and abs(r - row) != abs(c - column)]
    return {"n": n, "torus": False, "queens": queens}


def regions(n: int, rng: random.Random) -> Problem:
    """Regions grown at different speeds, from one square in each row and column. Those squares may touch."""
    owner = {(row, column): row for row, column in enumerate(rng.sample(range(n), n))}
    speeds = [rng.random() ** 4 + 0.002 for _ in range(n)]
    grown = list(owner)
    while len(grown) < n * n:
        row, column = rng.choice(grown)
        down, right = rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        square = (row + down, column + right)
        if square not in owner and 0 <= min(square) <= max(square) < n and rng.random() < speeds[owner[row, column]]:
            owner[square] = owner[row, column]
            grown.append(square)
    squares = [owner[square] for square in sorted(owner)]
    return {"n": n, "regions": {"labels": [str(region) for region in range(n)], "squares": squares}}


def seeded(seeds: range) -> Iterator[tuple[str, Problem]]:
    for seed in seeds:
        rng = random.Random(seed)
        yield f"blocked 46, 325 free, seed {seed}", blocked(46, 325, rng)
        yield f"diagonals 21, 20 excluded, seed {seed}", diagonals(21, 20, rng)
        yield f"placed 160, 131 given, seed {seed}", placed(160, 131, rng)
        yield f"torus 25, 290 free, seed {seed}", blocked(25, 290, rng, torus=True)
        yield f"regions 30, seed {seed}", regions(30, rng)


def solve(program: str, options: argparse.Namespace, *words: str, text: str | None = None) -> tuple[Problem, float]:
    """linefree's result and seconds. The result is empty where the file is no board."""
    command = [program, "queens", "solve", *words, "--json", "--quiet", "--engine", options.engine]
    command += ["--threads", str(options.threads), "--time-limit", str(options.time_limit)]
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode == 2 and text is None:
        print(f"skipped: {done.stderr.strip()}", file=sys.stderr)
        return {}, seconds
    return json.loads(done.stdout), seconds


def from_folder(options: argparse.Namespace) -> Iterator[tuple[str, Problem]]:
    files = sorted(options.instances.iterdir()) if options.instances else []
    for file in (file for file in files if file.suffix != ".md" and not file.name.startswith(".")):
        problem = solve(options.linefree, options, str(file))[0].get("problem", {})
        listed = problem.get("diagonals", [])
        if problem and not listed:
            yield file.name, problem
        for count in range(1, len(listed) + 1):
            if solve(options.linefree, options, str(file), "--diagonals", str(count))[0]["status"] != "solved":
                for taken in (count - 1, count):
                    yield f"{file.name}, first {taken}", {**problem, "diagonals": listed[:taken]}
                break


def solve_by_peer(options: argparse.Namespace, text: str) -> tuple[str, float]:
    """The peer's status and seconds."""
    if options.beside:
        result, seconds = solve(options.beside, options, "-", text=text)
        return result["status"], seconds
    command = [options.cpsat, str(HERE / "completion_cpsat.py"), str(options.time_limit), str(options.threads)]
    status, spent = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    return status, float(spent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    peers = parser.add_mutually_exclusive_group(required=True)
    peers.add_argument("--cpsat", metavar="PYTHON", help="an interpreter that has ortools")
    peers.add_argument("--beside", metavar="PROGRAM", help="another build of linefree")
    parser.add_argument("--instances", type=Path, metavar="FOLDER", help="boards in any format that linefree reads")
    parser.add_argument("--linefree", default=str(HERE.parent / "target/release/linefree"))
    parser.add_argument("--engine", default="auto", help="linefree's")
    parser.add_argument("--seeds", type=int, default=3, help="random boards of each kind")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1, help="for both programs")
    parser.add_argument("--time-limit", type=float, default=15, metavar="SECONDS", help="for each run")
    options = parser.parse_args()

    peer = "the other build" if options.beside else "CP-SAT"
    print(f"| board | answer | linefree (s) | {peer} (s) | ratio |\n| --- | --- | ---: | ---: | ---: |")
    times: list[tuple[float, float]] = []
    for name, problem in [
        *from_folder(options),
        *seeded(range(options.first_seed, options.first_seed + options.seeds)),
    ]:
        text = json.dumps(problem)
        result, ours = solve(options.linefree, options, "-", text=text)
        status, seconds = solve_by_peer(options, text)
        if {status, result["status"]} == {"solved", "unsolvable"}:
            sys.exit(f"{name}: linefree says {result['status']}, and {peer} says {status}")
        theirs, more = (options.time_limit, "> ") if status == "unknown" else (seconds, "")
        times.append((ours, theirs))
        print(
            f"| {name} | {result['status']} | {ours:.3f} | {more}{theirs:.3f} | {more}{theirs / ours:.1f} |", flush=True
        )
    ours, theirs = (sum(column) for column in zip(*times, strict=True))
    print(f"| total | | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f} |")
    hard = [mine > other for mine, other in times if other > 1]
    print(f"\nOn {len(hard)} boards {peer} takes over a second; linefree is slower on {sum(hard)} of them.")


if __name__ == "__main__":
    main()
