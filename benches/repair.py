"""Times `queens repair` on seeded drafts, and counts the squares that it moves. Prints a table.

    python3 benches/repair.py [--sizes 9/1 10/2] [--level hard] [--beside OTHER_LINEFREE]

A draft is of one of two kinds. *Grown* regions spread at random from random squares, as a first sketch might, and
have many solutions or none. An *edited* draft is a generated puzzle in which n squares have gone to a region beside
them, so moving n would do. Drafts that have one solution are passed over. Each time is that of the whole process.
"""

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from itertools import count, islice

from puzzles import HERE, Problem, decide, generate, run


def beside(at: int, n: int) -> list[int]:
    row, column = divmod(at, n)
    steps = [(row > 0, -n), (column > 0, -1), (column < n - 1, 1), (row < n - 1, n)]
    return [at + step for is_inside, step in steps if is_inside]


def is_connected(squares: list[int], region: int, n: int) -> bool:
    left = {at for at, own in enumerate(squares) if own == region}
    edge = [left.pop()] if left else []
    was_there = bool(edge)
    while edge:
        reached = left.intersection(beside(edge.pop(), n))
        left -= reached
        edge += reached
    return was_there and not left


def grown(n: int, rng: random.Random) -> list[int]:
    squares = dict(zip(rng.sample(range(n * n), n), range(n), strict=True))
    while len(squares) < n * n:
        at = rng.choice(list(squares))
        squares.setdefault(rng.choice(beside(at, n)), squares[at])
    return [squares[at] for at in range(n * n)]


def edited(squares: list[int], n: int, rng: random.Random) -> list[int]:
    now = list(squares)
    while sum(old != new for old, new in zip(squares, now, strict=True)) < n:
        at = rng.randrange(n * n)
        old, now[at] = now[at], now[rng.choice(beside(at, n))]
        if not is_connected(now, old, n):
            now[at] = old
    return now


def drafts(program: str, kind: str, n: int, stars: int) -> Iterator[tuple[Problem, str]]:
    for seed in count(1):
        rng = random.Random(seed)
        if kind == "grown":
            squares = grown(n, rng)
        else:
            squares = edited(generate(program, n, stars, "medium", seed)[0]["problem"]["regions"]["squares"], n, rng)
        draft = {"n": n, "stars": stars, "regions": {"labels": list(map(str, range(n))), "squares": squares}}
        if (answer := decide(program, draft)[0]) != "unique":
            yield draft, answer


def repaired(program: str, draft: Problem, level: str | None) -> tuple[int, float]:
    [puzzle], seconds = run(program, "repair", "-", *(["--level", level] if level else []), text=json.dumps(draft))
    n, squares = draft["n"], puzzle["problem"]["regions"]["squares"]
    if decide(program, puzzle["problem"])[0] != "unique" or not all(is_connected(squares, own, n) for own in range(n)):
        raise SystemExit(f"this is no repair: {puzzle['problem']}")
    return sum(old != new for old, new in zip(draft["regions"]["squares"], squares, strict=True)), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", nargs="+", default=["9/1", "12/1", "10/2"], metavar="SIDE/STARS")
    parser.add_argument("--level", choices=["easy", "medium", "hard"])
    parser.add_argument("--linefree", default=str(HERE.parent / "target/release/linefree"))
    parser.add_argument("--beside", metavar="PROGRAM", help="another build of linefree, run on the same drafts")
    parser.add_argument("--drafts", type=int, default=15, help="drafts of each kind")
    options = parser.parse_args()
    print("| drafts | with no solution | seconds | squares moved |\n| --- | ---: | ---: | ---: |")
    for n, stars in (map(int, size.split("/")) for size in options.sizes):
        for kind in ["grown", "edited"]:
            chosen = list(islice(drafts(options.linefree, kind, n, stars), options.drafts))
            unsolvable = f"{sum(answer == 'unsolvable' for _, answer in chosen)} of {len(chosen)}"
            for at, build in enumerate(filter(None, [options.linefree, options.beside])):
                moved, times = zip(*(repaired(build, draft, options.level) for draft, _ in chosen), strict=True)
                name = "the other build" if at else f"{n}x{n}, {stars} {'star' if stars == 1 else 'stars'}, {kind}"
                seconds = f"{statistics.median(times):.2f} ({max(times):.2f})"
                squares = f"{statistics.mean(moved):.1f} ({max(moved)})"
                print(f"| {name} | {unsolvable} | {seconds} | {squares} |", flush=True)
    print("\nSeconds are the median and squares the mean, with the most in brackets.")


if __name__ == "__main__":
    main()
