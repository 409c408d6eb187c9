"""Times `linefree stones solve` up to published records, with no option but the rule, and prints Markdown.

    python3 benches/records.py [--limits 10 60 600] [--only line:3 7^3] [--seeds 5] [--cpsat PYTHON]

A run is interrupted once its progress shows the target. Goals of ten minutes get one seed. The exit code is 1 if a goal
is met on fewer than four seeds of five. PYTHON has ortools; CP-SAT gets the same limit where the model is small enough.
"""

import argparse
import contextlib
import json
import math
import os
import pty
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from count import HERE, PROGRAM

LONGEST_WITH_SEEDS = 60
MOST_MODEL_BYTES = 100e6


class Goal(NamedTuple):
    board: str
    rule: str
    kept: int
    limit: int

    def words(self) -> list[str]:
        return [*self.board.split(), "--avoid", self.rule]


class Attempt(NamedTuple):
    kept: int
    seconds: float


def goals() -> list[Goal]:
    records = json.loads((HERE.parent / "tests/known/records.json").read_text())

    def published(board: str, rule: str, sizes: range | list[int], limit: int) -> list[Goal]:
        known = next(record["best_known"] for record in records if (record["board"], record["rule"]) == (board, rule))
        board = board.replace("nxnxn", "n^3")
        return [Goal(board.replace("n", str(n)), rule, known[str(n)], limit) for n in sizes]

    return [
        *published("3^n --torus", "progression:3", [7, 8], 10),
        *(Goal(f"{n}x{n}", "line:3", 2 * n, 10) for n in range(20, 33)),
        *published("nxn", "isosceles", [16, 27], 10),
        Goal("32x32", "isosceles", 56, 10),
        Goal("3^9 --torus", "progression:3", 1080, 60),
        Goal("7^3", "line:3", 74, 60),
        Goal("36x36", "line:3", 72, 60),
        Goal("3^8 --torus", "formula:a + c == 2 * b", 512, 60),
        Goal("32x32", "formula:det(a-b, c-b) == 0", 64, 60),
        Goal("32x32", "formula:dot(a-b, a-b) == dot(c-b, c-b)", 56, 60),
        Goal("9^3", "formula:det(b-a, c-a, d-a) == 0", 23, 60),
        Goal("40x40", "line:3", 80, 600),
        *published("nxn", "isosceles", [32, 64, 100], 600),
        *published("nxn", "circle:4", range(11, 21), 600),
        *published("nxnxn", "plane:4", range(9, 14), 600),
        *published("nxnxn", "sphere:5", range(5, 13), 600),
    ]


def attempt(goal: Goal, seed: int, options: argparse.Namespace) -> Attempt:
    """Progress is shown at once only on a terminal. The count is taken from the checked answer."""
    limits = [f"--time-limit={min(goal.limit, options.longest)}", f"--threads={options.threads}", f"--seed={seed}"]
    command = [options.linefree, "stones", "solve", *goal.words(), *limits, "--json"]
    (screen, terminal), began = pty.openpty(), time.perf_counter()
    with tempfile.TemporaryFile() as answer, open(screen, "rb", buffering=0) as progress:
        process = subprocess.Popen(command, stdout=answer, stderr=terminal, env={**os.environ, "TERM": "xterm"})
        os.close(terminal)
        is_met = False
        # Linux fails the read where other systems end the file.
        with contextlib.suppress(OSError):
            while text := progress.read(4096):
                if not is_met and any(int(kept) >= goal.kept for kept in re.findall(rb"kept (\d+),", text)):
                    is_met = True
                    process.send_signal(signal.SIGINT)
        process.wait()
        answer.seek(0)
        return Attempt(json.load(answer)["kept"], time.perf_counter() - began)


def cpsat(goal: Goal, options: argparse.Namespace) -> str:
    if not options.cpsat or goal.rule.startswith("formula:"):
        return "not run"
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.opb"
        export = [options.linefree, "export", "stones", *goal.words(), "-o", model]
        is_refused = subprocess.run(export, stderr=subprocess.DEVNULL, check=False).returncode != 0
        if is_refused or model.stat().st_size > MOST_MODEL_BYTES:
            return "model too large"
        limits = [str(min(goal.limit, options.longest)), options.threads]
        command = [options.cpsat, HERE / "stones_peer.py", "cpsat", model, *limits]
        removed = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["removed"]
        with model.open() as lines:
            cells = int(next(lines).split()[2])
    return "none" if removed is None else str(cells - removed)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--linefree", default=PROGRAM)
    parser.add_argument("--limits", nargs="+", type=int, default=[10, 60, 600], help="take the goals with these")
    parser.add_argument("--only", nargs="+", metavar="RULE|BOARD", help="take the goals with one of these")
    parser.add_argument("--longest", type=int, default=600, metavar="SECONDS", help="end any run after so long")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--threads", default="2")
    parser.add_argument("--cpsat", metavar="PYTHON")
    options = parser.parse_args()
    print("| board | rule | goal | limit (s) | kept, by seed | median (s) | CP-SAT |\n|" + " --- |" * 7)
    are_met = True
    for goal in goals():
        if goal.limit not in options.limits or (options.only and not {goal.rule, goal.words()[0]} & {*options.only}):
            continue
        seeds = options.seeds if goal.limit <= LONGEST_WITH_SEEDS else 1
        attempts = [attempt(goal, seed, options) for seed in range(seeds)]
        are_met &= sum(tried.kept >= goal.kept for tried in attempts) >= math.ceil(0.8 * seeds)
        kept = ", ".join(str(tried.kept) for tried in attempts)
        median = f"{statistics.median(tried.seconds for tried in attempts):.1f}"
        print("|", " | ".join([*map(str, goal), kept, median, cpsat(goal, options)]), "|", flush=True)
    return int(not are_met)


if __name__ == "__main__":
    sys.exit(main())
