"""Times the proofs and the checker on published values, and prints Markdown. The exit code is 1 if one is wrong.

python3 benches/rules.py terms [--limit 60] [--only circle:4]    each sequence of records.json, until a proof fails
python3 benches/rules.py boards FILE                             each board as it is, and with one point more

FILE has a JSON object a line, with `shape`, `points` and a `rule` in words, such as "no 3 in line".
"""

import argparse
import itertools
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from count import HERE, PROGRAM, run

RULES = {
    "cap set": "progression:3 --torus",
    "no 3 in line": "line:3",
    "no 5 on a sphere or plane": "sphere:5",
    "no isosceles, flat ones forbidden": "isosceles",
}


def proved_terms(program: str, record: dict[str, Any], limit: str) -> bool:
    rule = [record["rule"]] if record["rule"].startswith("formula:") else record["rule"].split()
    last = None
    for n, term in enumerate(record["terms"], record["offset"]):
        if n == 0:
            continue
        board = record["board"].replace("n", str(n)).split()
        options = [f"--time-limit={limit}", "--threads=2", "--quiet", "--json"]
        solved = run([program, "stones", "solve", *board, "--avoid", *rule, *options])
        answer = json.loads(solved.output)
        if answer["status"] != "optimal":
            break
        if answer["kept"] != term:
            print(f"{record['rule']} on {board[0]}: {answer['kept']} is not {term}", file=sys.stderr)
            return False
        last = f"{n} | {term} | {solved.seconds:.2g}"
    print(f"| {record['board']} | `{record['rule']}` | {last} |", flush=True)
    return True


def terms(program: str, limit: str, only: list[str] | None) -> bool:
    records = json.loads((HERE.parent / "tests/known/records.json").read_text())
    # After a semicolon, a rule says that its terms are something else than the stones kept.
    chosen = [record for record in records if ";" not in record["rule"] and (not only or record["rule"] in only)]
    print("| board | rule | proved to n | kept | seconds |\n| --- | --- | --- | --- | --- |")
    wrong = [record for record in chosen if not proved_terms(program, record, limit)]
    return not wrong


def checked(program: str, board: dict[str, Any], points: list[list[int]]) -> tuple[int, float]:
    """The exit code and the seconds of `check`."""
    command = [program, "check", "-", "--avoid", *RULES[board["rule"]].split(), "--quiet"]
    text, began = json.dumps({"shape": board["shape"], "points": points}), time.perf_counter()
    code = subprocess.run(command, input=text, text=True, stdout=subprocess.DEVNULL, check=False).returncode
    return code, time.perf_counter() - began


def boards(program: str, file: Path) -> bool:
    print("| board | rule | stones | seconds to pass | seconds to fail |\n| --- | --- | --- | --- | --- |")
    are_right = True
    for board in map(json.loads, file.read_text().splitlines()):
        points, cells = board["points"], itertools.product(*map(range, board["shape"]))
        extra = next(list(cell) for cell in cells if list(cell) not in points)
        outcomes = [checked(program, board, points), checked(program, board, [*points, extra])]
        times = [f"{seconds:.2f}" if code == wanted else "WRONG" for wanted, (code, seconds) in enumerate(outcomes)]
        are_right &= "WRONG" not in times
        print("|", " | ".join(["x".join(map(str, board["shape"])), board["rule"], str(len(points)), *times]), "|")
    return are_right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--linefree", default=PROGRAM)
    verbs = parser.add_subparsers(dest="what", required=True)
    of_terms = verbs.add_parser("terms")
    of_terms.add_argument("--limit", default="60", metavar="SECONDS")
    of_terms.add_argument("--only", nargs="+", metavar="RULE")
    verbs.add_parser("boards").add_argument("file", type=Path, metavar="FILE")
    options = parser.parse_args()
    if options.what == "terms":
        return int(not terms(options.linefree, options.limit, options.only))
    return int(not boards(options.linefree, options.file))


if __name__ == "__main__":
    sys.exit(main())
