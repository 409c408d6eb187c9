"""Kills each long engine at 70% of its time, runs the same command again, and prints in Markdown what was lost.

    python3 benches/resuming.py
    python3 benches/resuming.py sweep torus --beside OTHER_LINEFREE

"Lost" is the time before the kill, plus that of the second run, less that of a run that is left alone. "Cost" is what
the checkpoint adds to such a run. Another build gets the same commands, and no figure where it refuses them.
"""

import argparse
import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from count import PROGRAM, run

KILLED_AT = 0.7
CASES = {
    "cliques": "stones solve 10x11 --avoid right-isosceles --kept",
    "dolls": "stones solve 80x1 --avoid progression:3 --kept",
    "sweep": "stones solve 14x14 -k 3 --kept",
    "tree": "stones solve 13x13 -k 4 --kept",
    "stones-count": "stones count 13x13 -k 3",
    "visits": "stones count 8x8 --avoid line:3",
    "range": "queens count 4..20",
    "torus": "queens count 25 --torus",
    "blocked": "queens count 15 --block 1,1",
}


def megabytes(folder: str) -> float:
    return sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6


def lost(command: list[str]) -> tuple[float, float, float] | None:
    """The seconds of a whole run, those lost, and the megabytes that the kill leaves."""
    with tempfile.TemporaryDirectory() as alone, tempfile.TemporaryDirectory() as killed:
        try:
            whole = run([*command, f"--checkpoint={alone}/c"])
        except SystemExit:
            return None
        again = [*command, f"--checkpoint={killed}/c"]
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(again, capture_output=True, timeout=KILLED_AT * whole.seconds)
        size, rest = megabytes(killed), run(again)
    if rest.output != whole.output:
        raise SystemExit(f"{command} gives another answer after the kill")
    return whole.seconds, rest.seconds - (1 - KILLED_AT) * whole.seconds, size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", default=list(CASES), metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of linefree")
    parser.add_argument("--linefree", default=PROGRAM)
    options = parser.parse_args()
    os.environ["LINEFREE_CHECKPOINT_AFTER"] = "never"
    print("| command | seconds | cost | lost, seconds | MB |" + " the other build loses |" * bool(options.beside))
    print("|" + " --- |" * (5 + bool(options.beside)))
    for words in (CASES[case] for case in options.cases):
        arguments = [*words.split(), "--quiet", "--time-limit=1d", f"--threads={options.threads}"]
        bare, own = run([options.linefree, *arguments]), lost([options.linefree, *arguments])
        if own is None:
            raise SystemExit(f"{words} takes no checkpoint")
        seconds, loss, size = own
        cells = [f"`{words}`", f"{seconds:.0f}", f"{seconds / bare.seconds - 1:+.0%}", f"{loss:.1f}", f"{size:.2g}"]
        if options.beside:
            other = lost([options.beside, *arguments])
            cells.append("" if other is None else f"{other[1]:.1f} of {other[0]:.0f}")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
