"""Fails if the public Rust API has lost or changed anything since the released commit.

It lists each item that can be reached from the roots of the crates, by its public path and with its signature, from
rustdoc's JSON, and asks that the released list be part of today's. Unlike cargo-semver-checks, it follows re-exports
from one crate into another and takes an item that is hidden from the docs for still being there.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RELEASED = "10f6bea"
ROOT = Path(__file__).resolve().parents[1]
CRATES = ["linefree_model", "linefree", "linefree_cli"]
STABLE_AUTO_TRAITS = {"Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"}

Json = Any


def documented(checkout: Path) -> dict[str, Json]:
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"))
    flags = "-Z unstable-options --output-format json --document-hidden-items --cap-lints allow"
    # Otherwise Cargo may leave the other checkout's files in place.
    for crate in CRATES:
        (target / f"doc/{crate}.json").unlink(missing_ok=True)
    # The JSON is unstable. Only rustdoc gets the switch for it, or every dependency would be built again.
    rustdoc = target / "unstable-rustdoc"
    rustdoc.parent.mkdir(exist_ok=True)
    rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
    rustdoc.chmod(0o755)
    settings = {"RUSTDOC": str(rustdoc), "RUSTDOCFLAGS": flags, "CARGO_TARGET_DIR": str(target)}
    command = ["cargo", "doc", "--quiet", "--no-deps", "--lib", "--locked", "--workspace"]
    subprocess.run(command, cwd=checkout, env=os.environ | settings, check=True)
    return {crate: json.loads((target / f"doc/{crate}.json").read_text()) for crate in CRATES}


def spelt(value: Json) -> Json:
    """A signature without what callers cannot see: numbers of items, names of arguments, and the way to a type."""
    if isinstance(value, list):
        return [spelt(item) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {key: spelt(item) for key, item in value.items() if key not in {"id", "has_body"}}
    if isinstance(kept.get("path"), str):
        kept["path"] = kept["path"].split("::")[-1]
    if "is_c_variadic" in kept:
        kept["inputs"] = [kind for _, kind in kept["inputs"]]
    return kept


class Api:
    def __init__(self, checkout: Path) -> None:
        self.crates = documented(checkout)
        self.defined = {
            (*summary["path"], summary["kind"]): number
            for crate in self.crates.values()
            for number, summary in crate["paths"].items()
            if summary["crate_id"] == 0
        }

    def lines(self) -> set[str]:
        return {line for name, crate in self.crates.items() for line in self.walk(name, crate["root"], name)}

    def walk(self, crate: str, number: int | str, path: str) -> Iterator[str]:
        item = self.crates[crate]["index"].get(str(number))
        if item is None:
            summary = self.crates[crate]["paths"][str(number)]
            if summary["path"][0] in self.crates:
                yield from self.walk(summary["path"][0], self.defined[(*summary["path"], summary["kind"])], path)
            else:
                yield f"{path} = {'::'.join(summary['path'])}"
            return
        [(kind, inner)] = item["inner"].items()
        if kind == "use":
            yield from self.walk(crate, inner["id"], path if inner["is_glob"] else f"{path}::{inner['name']}")
        elif kind == "module" or (kind == "impl" and inner["trait"] is None):
            yield from self.members(crate, inner["items"], path)
        elif kind == "impl":
            is_promised = not inner["is_synthetic"] or inner["trait"]["path"].split("::")[-1] in STABLE_AUTO_TRAITS
            if is_promised and inner["blanket_impl"] is None and not inner["is_negative"]:
                yield f"{path}: impl {json.dumps(spelt([inner['trait'], inner['for']]))}"
        elif kind in {"struct", "enum", "variant"}:
            yield from self.data(crate, item, path)
        else:
            yield f"{path}: {kind} {json.dumps(spelt(inner['type'] if 'const' in kind else inner))}"

    def members(self, crate: str, numbers: list[int], path: str) -> Iterator[str]:
        for number in numbers:
            item = self.crates[crate]["index"][str(number)]
            named = "use" not in item["inner"] and item["name"]
            yield from self.walk(crate, number, f"{path}::{item['name']}" if named else path)

    def data(self, crate: str, item: Json, path: str) -> Iterator[str]:
        """A type that users can build or match in full must also gain no member."""
        [(kind, inner)] = item["inner"].items()
        form = inner.get("kind", {})
        fields: Json = next(iter(form.values()), {}) if isinstance(form, dict) else {}
        numbers = inner.get("variants") or (fields if isinstance(fields, list) else fields.get("fields", []))
        has_private = None in numbers or (isinstance(fields, dict) and fields.get("has_stripped_fields"))
        yield f"{path}: {kind} {json.dumps(spelt(inner.get('generics')))}"
        if not has_private and "non_exhaustive" not in json.dumps(item["attrs"]):
            yield f"{path}: has exactly {len(numbers)} members"
        yield from self.members(crate, [number for number in numbers if number is not None], path)
        yield from self.members(crate, inner.get("impls", []), path)


def main() -> int:
    with tempfile.TemporaryDirectory() as released:
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "--extract", "--touch", "--directory", released], input=archive, check=True)
        before = Api(Path(released)).lines()
    lost = sorted(before - Api(ROOT).lines())
    print(*(f"lost or changed: {line[:300]}" for line in lost), sep="\n")
    print(f"{len(before) - len(lost)} of the {len(before)} facts about the API of {RELEASED} still hold")
    return int(bool(lost) or not any(line.startswith("linefree::stones::solve:") for line in before))


if __name__ == "__main__":
    sys.exit(main())
