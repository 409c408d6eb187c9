"""Times the making of puzzles, and the test of uniqueness beside OR-Tools CP-SAT or another build. Prints tables.

    python3 benches/puzzles.py generate [--beside OTHER_LINEFREE]
    python3 benches/puzzles.py unique --cpsat PYTHON_WITH_ORTOOLS [--instances FOLDER]
    python3 benches/puzzles.py unique --beside OTHER_LINEFREE [--instances FOLDER]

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


def run(program: str, *arguments: str, text: str | None = None) -> tuple[list[Problem], float]:
    command = [program, "queens", *arguments, "--json", "--quiet", "--threads", "1"]
    start = time.perf_counter()
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], time.perf_counter() - start


def generate(program: str, n: int, stars: int, level: str, seed: int) -> tuple[Problem, float]:
    kind = ["--stars", str(stars)] if stars else []
    [puzzle], seconds = run(program, "generate", str(n), *kind, "--level", level, "--seed", str(seed))
    return puzzle, seconds


def time_generating(options: argparse.Namespace) -> None:
    builds = [options.linefree, options.beside] if options.beside else [options.linefree]
    totals = [0.0 for _ in builds]
    print("| puzzle | easy (s) | medium (s) | hard (s) |\n| --- | ---: | ---: | ---: |")
    for n, stars in [(9, 1), (12, 1), (10, 2), (14, 3), (12, 0)]:
        for at, build in enumerate(builds):
            kind = {0: "completion", 1: "regions"}.get(stars, f"{stars} stars")
            cells = ["the other build" if at else f"{n}x{n}, {kind}"]
            for level in ("easy", "medium", "hard"):
                times = [generate(build, n, stars, level, seed)[1] for seed in range(1, options.seeds + 1)]
                cells.append(f"{statistics.median(times):.3f} ({max(times):.2f})")
                totals[at] += sum(times)
            print(f"| {' | '.join(cells)} |", flush=True)
    print("\nTotal:", ", and for the other build ".join(f"{total:.2f} s" for total in totals))


def decide(program: str, problem: Problem) -> tuple[str, float]:
    found, seconds = run(program, "list", "-", "--limit", "2", text=json.dumps(problem))
    return ANSWERS[len(found)], seconds


def decide_by_peer(options: argparse.Namespace, problem: Problem) -> tuple[str, float]:
    if options.beside:
        return decide(options.beside, problem)
    command = [options.cpsat, str(HERE / "completion_cpsat.py"), "600", "1", "unique"]
    done = subprocess.run(command, input=json.dumps(problem), stdout=subprocess.PIPE, text=True, check=True)
    answer, seconds = done.stdout.split()
    return answer, float(seconds)


def changed(problem: Problem, movable: list[int], rng: random.Random) -> Problem:
    """One square goes to the region beside it. A region may come apart, as the rules allow."""
    n, squares = problem["n"], list(problem["regions"]["squares"])
    while True:
        at, step = rng.choice(movable), rng.choice([-n, -1, 1, n])
        if 0 <= at + step < n * n and abs(at % n - (at + step) % n) <= 1 and squares[at] != squares[at + step]:
            squares[at] = squares[at + step]
            return {**problem, "regions": {**problem["regions"], "squares": squares}}


def seeded(options: argparse.Namespace, n: int, stars: int, seed: int) -> Iterator[tuple[str, Problem]]:
    puzzle, rng = generate(options.linefree, n, stars, "hard", seed)[0], random.Random(seed)
    problem, held = puzzle["problem"], [row * n + at for row, columns in enumerate(puzzle["columns"]) for at in columns]
    empty = [at for at in range(n * n) if at not in held]
    yield "generated", problem
    for _ in range(options.changes):
        if decide(options.linefree, other := changed(problem, empty, rng))[0] == "unique":
            problem = other
    yield "blurred", problem
    for answer, movable in [("several", empty), ("unsolvable", held)]:
        others = (changed(problem, movable, rng) for _ in range(1000))
        yield answer, next(other for other in others if decide(options.linefree, other)[0] == answer)
    for _ in range(n):
        problem = changed(problem, empty, rng)
    yield "draft", problem


def time_uniqueness(options: argparse.Namespace) -> None:
    groups: dict[str, list[Problem]] = {}
    for file in sorted(options.instances.iterdir()) if options.instances else []:
        groups[file.name] = [result["problem"] for result in run(options.linefree, "solve", str(file))[0]]
    for n, stars in [(10, 2), (14, 3)]:
        for seed in range(1, options.seeds + 1):
            for kind, problem in seeded(options, n, stars, seed):
                groups.setdefault(f"{n}x{n}, {stars} stars, {kind}", []).append(problem)
    peer, our_total, their_total = "the other build" if options.beside else "CP-SAT", 0.0, 0.0
    print(f"| puzzles | linefree (s) | {peer} (s) | ratio of medians | linefree ahead |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, problems in groups.items():
        ours, theirs = [], []
        for problem in problems:
            answer, seconds = decide(options.linefree, problem)
            their_answer, their_seconds = decide_by_peer(options, problem)
            if their_answer != answer:
                sys.exit(f"{name}: linefree says {answer}, and {peer} says {their_answer}")
            ours.append(seconds)
            theirs.append(their_seconds)
        our_total, their_total = our_total + sum(ours), their_total + sum(theirs)
        spreads = [f"{statistics.median(times):.3f} ({max(times):.3f})" for times in (ours, theirs)]
        ratio = statistics.median(theirs) / statistics.median(ours)
        ahead = sum(mine < other for mine, other in zip(ours, theirs, strict=True))
        print(f"| {name} | {' | '.join(spreads)} | {ratio:.1f} | {ahead} of {len(ours)} |", flush=True)
    print(f"\nTotal: {our_total:.2f} s, and for {peer} {their_total:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["generate", "unique"])
    parser.add_argument("--cpsat", default=sys.executable, metavar="PYTHON", help="an interpreter that has ortools")
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of linefree, in place of CP-SAT")
    parser.add_argument("--instances", type=Path, metavar="FOLDER", help="more region puzzles, with no given queens")
    parser.add_argument("--linefree", default=str(HERE.parent / "target/release/linefree"))
    parser.add_argument("--seeds", type=int, default=15, help="puzzles of each kind")
    parser.add_argument("--changes", type=int, default=600, help="changes that are tried in blurring a puzzle")
    options = parser.parse_args()
    (time_generating if options.job == "generate" else time_uniqueness)(options)
    print("\nEach time but a total is the median, with the longest in brackets.")


if __name__ == "__main__":
    main()
