"""Times the making of puzzles, and the test of uniqueness beside OR-Tools CP-SAT. Prints Markdown tables.

    python3 benches/puzzles.py generate
    python3 benches/puzzles.py unique --cpsat PYTHON_WITH_ORTOOLS [--instances FOLDER]

Both use one thread. linefree's time is that of its whole process; CP-SAT's is that of its solver alone.

Generated puzzles yield to simple steps, which flatters any solver. So `unique` also blurs them: it gives random squares
to a neighbouring region, and keeps each change after which the solution is still unique. One more change then gives a
puzzle with several solutions, and moving a star's square gives one with none. A draft has n changes with no check,
and so as a rule many solutions.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Problem = dict[str, Any]
HERE = Path(__file__).parent
ANSWERS = ["unsolvable", "unique", "several"]


def run(options: argparse.Namespace, *arguments: str, text: str | None = None) -> tuple[list[Problem], float]:
    command = [options.linefree, "queens", *arguments, "--json", "--quiet", "--threads", "1"]
    start = time.perf_counter()
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], time.perf_counter() - start


def generate(options: argparse.Namespace, n: int, stars: int, level: str, seed: int) -> tuple[Problem, float]:
    kind = ["--stars", str(stars)] if stars else []
    [puzzle], seconds = run(options, "generate", str(n), *kind, "--level", level, "--seed", str(seed))
    return puzzle, seconds


def time_generating(options: argparse.Namespace) -> None:
    print("| puzzle | easy (s) | medium (s) | hard (s) |\n| --- | ---: | ---: | ---: |")
    for n, stars in [(9, 1), (12, 1), (10, 2), (14, 3), (12, 0)]:
        cells = [f"{n}x{n}, " + {0: "completion", 1: "regions"}.get(stars, f"{stars} stars")]
        for level in ("easy", "medium", "hard"):
            times = [generate(options, n, stars, level, seed)[1] for seed in range(1, options.seeds + 1)]
            cells.append(f"{statistics.median(times):.3f} ({max(times):.2f})")
        print(f"| {' | '.join(cells)} |", flush=True)


def decide(options: argparse.Namespace, problem: Problem) -> tuple[str, float]:
    found, seconds = run(options, "list", "-", "--limit", "2", text=json.dumps(problem))
    return ANSWERS[len(found)], seconds


def changed(problem: Problem, movable: list[int], rng: random.Random) -> Problem:
    """One square goes to the region beside it. A region may come apart, as the rules allow."""
    n, squares = problem["n"], list(problem["regions"]["squares"])
    while True:
        at, step = rng.choice(movable), rng.choice([-n, -1, 1, n])
        if 0 <= at + step < n * n and abs(at % n - (at + step) % n) <= 1 and squares[at] != squares[at + step]:
            squares[at] = squares[at + step]
            return {**problem, "regions": {**problem["regions"], "squares": squares}}


def seeded(options: argparse.Namespace, n: int, stars: int, seed: int) -> Iterator[tuple[str, Problem]]:
    puzzle, rng = generate(options, n, stars, "hard", seed)[0], random.Random(seed)
    problem, held = puzzle["problem"], [row * n + at for row, columns in enumerate(puzzle["columns"]) for at in columns]
    empty = [at for at in range(n * n) if at not in held]
    yield "generated", problem
    for _ in range(options.changes):
        if decide(options, other := changed(problem, empty, rng))[0] == "unique":
            problem = other
    yield "blurred", problem
    for answer, movable in [("several", empty), ("unsolvable", held)]:
        others = (changed(problem, movable, rng) for _ in range(1000))
        yield answer, next(other for other in others if decide(options, other)[0] == answer)
    for _ in range(n):
        problem = changed(problem, empty, rng)
    yield "draft", problem


def time_uniqueness(options: argparse.Namespace) -> None:
    groups: dict[str, list[Problem]] = {}
    for file in sorted(options.instances.iterdir()) if options.instances else []:
        groups[file.name] = [result["problem"] for result in run(options, "solve", str(file))[0]]
    for n, stars in [(10, 2), (14, 3)]:
        for seed in range(1, options.seeds + 1):
            for kind, problem in seeded(options, n, stars, seed):
                groups.setdefault(f"{n}x{n}, {stars} stars, {kind}", []).append(problem)
    print("| puzzles | linefree (s) | CP-SAT (s) | ratio of medians | linefree ahead |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, problems in groups.items():
        ours, theirs = [], []
        for problem in problems:
            answer, seconds = decide(options, problem)
            peer = [options.cpsat, str(HERE / "completion_cpsat.py"), "600", "1", "unique"]
            done = subprocess.run(peer, input=json.dumps(problem), stdout=subprocess.PIPE, text=True, check=True)
            if done.stdout.split()[0] != answer:
                sys.exit(f"{name}: linefree says {answer}, and CP-SAT says {done.stdout}")
            ours.append(seconds)
            theirs.append(float(done.stdout.split()[1]))
        spreads = [f"{statistics.median(times):.3f} ({max(times):.3f})" for times in (ours, theirs)]
        ratio = statistics.median(theirs) / statistics.median(ours)
        ahead = sum(mine < other for mine, other in zip(ours, theirs, strict=True))
        print(f"| {name} | {' | '.join(spreads)} | {ratio:.1f} | {ahead} of {len(ours)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["generate", "unique"])
    parser.add_argument("--cpsat", default=sys.executable, metavar="PYTHON", help="an interpreter that has ortools")
    parser.add_argument("--instances", type=Path, metavar="FOLDER", help="more region puzzles, with no given queens")
    parser.add_argument("--linefree", default=str(HERE.parent / "target/release/linefree"))
    parser.add_argument("--seeds", type=int, default=15, help="puzzles of each kind")
    parser.add_argument("--changes", type=int, default=600, help="changes that are tried in blurring a puzzle")
    options = parser.parse_args()
    (time_generating if options.job == "generate" else time_uniqueness)(options)
    print("\nEach time is the median, with the longest in brackets.")


if __name__ == "__main__":
    main()
