"""Measures how long commands go on after their time limit and after Ctrl-C, and prints a Markdown table.

    python3 benches/limits.py
    python3 benches/limits.py OLDER_LINEFREE --only torus --moments 0.5

Each command is stopped at several moments, so that the stop falls in different phases. The table has the worst of them.
A command that is refused, or ends before the moment, counts as 0.
"""

import argparse
import json
import os
import random
import shlex
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from count import PROGRAM

CASES = """
stones solve 500x500 --torus --avoid line:3 --directions queen
stones solve 2000x2000 --symmetry mirror -k 4
stones solve 65536x1 --torus --avoid line:3
stones solve sets.json
stones solve 280x280 --avoid square
stones solve 66x66 --avoid right-isosceles
stones solve 4000x1 --torus --avoid progression:3
stones solve 1500x1500 --avoid line:4 --directions queen
stones solve 11x11x11 --torus --avoid right-isosceles
stones solve 100x100x100 --symmetry all -k 4
stones solve 2x2x2x2x2x2x2x2 --avoid any-square
stones solve 3x2000000 --avoid line:3 --directions axes
stones solve 2003x2003 --torus
stones solve 1000x1000 --avoid shape:OO./.OO --method model
stones solve 2896x2896 -k 2 --method model
stones solve 7x7x7x7x7 -k 3
stones solve 1000x1000 --period 997x997
stones solve holes.txt
stones count 26000x10 -k 3
stones count 500x500 --symmetry mirror -k 4
stones list 256x256 -k 2 --method crystal
stones list 6x6x6x6 -k 3 --unique
stones cell --dims 8 -k 3
stones cell --dims 2 --period 997x997
export stones 2000x2000 -o model.lp
export stones sets.json -o model.mps
queens solve 10000000
queens solve given.json
queens list 290
queens count 24
queens count 29 --torus
queens most 32x32x32
queens generate 26 --stars 6
""".strip().splitlines()


def write_inputs(folder: Path) -> None:
    rng = random.Random(0)
    sets = [[[rng.randrange(1000), rng.randrange(1000)] for _ in range(3)] for _ in range(2_000_000)]
    (folder / "sets.json").write_text(json.dumps({"shape": [1000, 1000], "avoid": [{"rule": "sets", "sets": sets}]}))
    rows = ("".join(rng.choices("O.", [20, 1], k=2000)) for _ in range(2000))
    (folder / "holes.txt").write_text("\n".join(rows))
    (folder / "given.json").write_text(json.dumps({"n": 100_000, "queens": [[row, 2 * row] for row in range(30_000)]}))


def processor_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def overshoot(command: list[str], moment: float, by_signal: bool, options: argparse.Namespace) -> float:
    limit = [] if by_signal else [f"--time-limit={moment}"]
    began = time.perf_counter()
    process = subprocess.Popen([*command, *limit], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    time.sleep(moment)
    spent = processor_seconds(process.pid) if options.processor_time else 0
    if os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
        process.wait()
        return 0
    if by_signal:
        os.kill(process.pid, signal.SIGINT)
    killer = threading.Timer(options.patience, os.kill, [process.pid, signal.SIGKILL])
    killer.start()
    _, process.returncode, usage = os.wait4(process.pid, 0)
    killer.cancel()
    return usage.ru_utime + usage.ru_stime - spent if options.processor_time else time.perf_counter() - began - moment


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("baseline", nargs="?", help="another build of linefree")
    parser.add_argument("--only", default="", metavar="TEXT", help="the commands that hold this text")
    parser.add_argument("--moments", nargs="+", type=float, default=[0.5, 2, 6], metavar="SECONDS")
    parser.add_argument("--patience", type=float, default=20, help="seconds after which a late command is killed")
    parser.add_argument("--processor-time", action="store_true", help="in place of wall time, for a busy Linux machine")
    parser.add_argument("--linefree", default=PROGRAM)
    return parser.parse_args()


def main() -> None:
    options = arguments()
    # In the background of a script Ctrl-C is ignored, which the commands would inherit.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    programs = [os.path.abspath(program) for program in (options.linefree, options.baseline) if program]
    print("| command | past the limit | past Ctrl-C |", "baseline: limit | Ctrl-C |" if options.baseline else "")
    print("|" + " --- |" * (1 + 2 * len(programs)))
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        os.chdir(folder)
        for case in (case for case in CASES if options.only in case):
            words = shlex.split(case) + ([] if case.startswith("export") else ["--threads=1"])
            worst = (
                max(overshoot([program, *words], moment, by_signal, options) for moment in options.moments)
                for program in programs
                for by_signal in (False, True)
            )
            print(f"| `{case}` |", *(f"{seconds:.2f} |" for seconds in worst), flush=True)


if __name__ == "__main__":
    main()
