"""Runs `linefree stones solve` beside HiGHS, CP-SAT and WMaxCDCL, on k in a row and on other rules.

    python3 benches/stones.py --highs PYTHON --cpsat PYTHON --wmaxcdcl PYTHON [--rows 6x7x6 12x12:3 square]
    python3 benches/stones.py --beside OTHER_LINEFREE [--rows 6x7x6 12x12:3 square]

Each PYTHON has that peer: highspy, ortools or hermax. An entry is "board / bound (seconds)" in stones removed, and the
seconds are those of the whole process. For a peer that is not given, the figures of tests/known/stones.csv stand in
where it has some. The exit code is 1 if linefree's board is worse than the best known, if it leaves open a row that it
should prove, or if on an open row its bound is not stronger than every peer's. Another build of linefree is
only shown, and is no peer.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
PEERS = {"highs": "HiGHS", "cpsat": "CP-SAT", "wmaxcdcl": "WMaxCDCL"}
# For each sequence: the largest n to prove, and an open one.
SEQUENCES = {
    "A227133": (10, 20),
    "A240443": (8, 12),
    "A300131": (9, 12),
    "A271906": (8, 15),
    "A272651": (12,),
    "A003002": (60,),
}


class Outcome(NamedTuple):
    removed: int | None
    bound: int
    note: str

    def __str__(self) -> str:
        return f"{'none' if self.removed is None else self.removed} / {self.bound} ({self.note})"


class Row(NamedTuple):
    board: str
    option: str
    rule: str
    best: int
    to_prove: bool
    recorded: dict[str, Outcome]


def rows_of_k() -> list[Row]:
    def recorded(line: dict[str, str], peer: str) -> Outcome:
        board = line[f"{peer}_board"]
        return Outcome(int(board) if board else None, int(line[f"{peer}_bound"] or 0), "recorded")

    lines = csv.DictReader((ROOT / "tests/known/stones.csv").read_text().splitlines())
    return [
        Row(
            line["board"],
            "-k",
            line["k"],
            int(line["best"]),
            bool(line["proved"]),
            {peer: recorded(line, peer) for peer in ("highs", "cpsat")},
        )
        for line in lines
    ]


def rows_of_rules() -> list[Row]:
    entries = {entry["id"]: entry for entry in json.loads((ROOT / "tests/known/patterns.json").read_text())}
    rows = []
    for name, sizes in SEQUENCES.items():
        entry = entries[name]
        for n in sizes:
            kept = entry.get("best_known", {}).get(str(n)) or entry["terms"][n - entry["offset"]]
            board, cells = (str(n), n) if name == "A003002" else (f"{n}x{n}", n * n)
            rows.append(Row(board, "--avoid", entry["rule"].split()[1], cells - int(kept), n == sizes[0], {}))
    return rows


def run(*command: object) -> Outcome:
    start = time.perf_counter()
    output = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout
    seconds, result = time.perf_counter() - start, json.loads(output)
    return Outcome(result["removed"], result["lower_bound"], f"{seconds:.2f} s")


def solve(program: str, row: Row, options: argparse.Namespace) -> Outcome:
    limits = ["--threads", options.threads, "--time-limit", options.seconds]
    return run(program, "stones", "solve", row.board, row.option, row.rule, "--json", "--quiet", *limits)


def peer(name: str, row: Row, options: argparse.Namespace) -> Outcome:
    if not (python := getattr(options, name)):
        return row.recorded.get(name, Outcome(None, 0, "not run"))
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / ("model.wcnf" if name == "wmaxcdcl" else "model.opb")
        words = ["export", "stones", row.board, row.option, row.rule, "-o", str(model)]
        subprocess.run([options.linefree, *words], stderr=subprocess.DEVNULL, check=True)
        return run(python, ROOT / "benches/stones_peer.py", name, model, options.peer_seconds, options.threads)


def table(rows: list[Row], options: argparse.Namespace) -> list[str]:
    """Prints it, and gives the rows that fall short."""
    titles = ["the other build"] if options.beside else list(PEERS.values())
    print(f"| board | {rows[0].option} | best known | linefree | {' | '.join(titles)} |")
    print("| --- " * (4 + len(titles)) + "|")
    faults = []
    for row in rows:
        ours = solve(options.linefree, row, options)
        peers = [peer(name, row, options) for name in PEERS]
        shown = [solve(options.beside, row, options)] if options.beside else peers
        print(f"| {row.board} | {row.rule} | {row.best} | {ours} | {' | '.join(map(str, shown))} |", flush=True)
        wanted = row.best if row.to_prove else min(row.best, 1 + max(outcome.bound for outcome in peers))
        if ours.removed is None or ours.removed > row.best or ours.bound < wanted:
            faults.append(f"{row.board} with {row.option} {row.rule} falls short")
    print()
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--linefree", default=ROOT / "target/release/linefree")
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of linefree, shown in place of the peers")
    for name, title in PEERS.items():
        parser.add_argument(f"--{name}", metavar="PYTHON", help=f"an interpreter that has {title}")
    parser.add_argument(
        "--rows", nargs="+", metavar="NAME", help="only these: a BOARD, a RULE, BOARD:K, `k` or `avoid`"
    )
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=10, help="linefree's time limit")
    parser.add_argument("--peer-seconds", type=float, default=30, help="each peer's time limit")
    options = parser.parse_args()

    def is_chosen(row: Row) -> bool:
        names = {row.board, row.rule, f"{row.board}:{row.rule}", row.option.lstrip("-")}
        return not options.rows or bool(names & {*options.rows})

    tables = [chosen for rows in (rows_of_k(), rows_of_rules()) if (chosen := list(filter(is_chosen, rows)))]
    if not tables:
        parser.error("no row has such a name")
    faults = [fault for rows in tables for fault in table(rows, options)]
    print(*faults or ["No row falls short."], sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
