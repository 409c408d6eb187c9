"""Compiles the OpenCL kernels for graphics cards, with no card, and prints a Markdown table of their inner loops.

    apt-get download libnvidia-nvvm4 && dpkg -x libnvidia-nvvm4_*.deb nvvm      # from Debian's non-free
    pip install nvidia-cuda-nvcc-cu12 nvidia-cuda-nvdisasm
    python3 benches/kernels.py --nvidia nvvm

    apt-get install clang-15 rocm-device-libs
    python3 benches/kernels.py --amd clang-15

`libnvidia-nvvm` is the compiler of NVIDIA's OpenCL driver. Where that is installed, give its folder.
The exit code is 1 if a kernel spills registers, or if the threads of a loop do not rejoin.
"""

import argparse
import ctypes
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

SOURCE = Path(__file__).resolve().parent.parent / "crates/count/src/device/kernels.cl"
# Shorter loops only fill and copy arrays.
LEAST_INSTRUCTIONS = 30


class Loop(NamedTuple):
    kernel: str
    instructions: int
    # Those that a turn skips unless a thread starts a new task, where that is known.
    for_a_task: int | None
    registers: int
    spilled_bytes: int
    rejoins: bool


def output_of(*command: str | Path) -> str:
    ended = subprocess.run(command, capture_output=True, text=True)
    if ended.returncode:
        sys.exit(ended.stderr)
    return ended.stdout + ended.stderr


def first(found: Iterator[Path], missing: str) -> Path:
    return next(found, None) or sys.exit(f"{missing} was not found; see --help")


def nvidia_tool(name: str) -> Path:
    on_path = shutil.which(name)
    return Path(on_path) if on_path else first(Path(sysconfig.get_path("purelib")).glob(f"nvidia/*/bin/{name}"), name)


def ptx(folder: Path, source: bytes, target: str) -> bytes:
    compiler = ctypes.CDLL(str(first(folder.resolve().rglob("libnvidia-nvvm.so*"), "libnvidia-nvvm")))
    options = f"-cl-std=CL1.2 -cl-nv-cstd=CL1.2 -cl-nv-arch {target} -nv-m64".encode()
    sources, lengths = (ctypes.c_char_p * 1)(source), (ctypes.c_size_t * 1)(len(source))
    log, code = ctypes.c_char_p(), ctypes.c_char_p()
    failed = compiler.NvCliCompileProgram(sources, 1, lengths, options, ctypes.byref(log), ctypes.byref(code))
    if failed or code.value is None:
        sys.exit((log.value or b"the kernels do not build").decode())
    return code.value


class MachineCode:
    """The instructions of one kernel for NVIDIA."""

    def __init__(self, listing: str) -> None:
        self.instructions: list[str] = []
        self.labels: dict[str, int] = {}
        for label, instruction in re.findall(r"^(\.L\w+):|/\*[0-9a-f]{4,}\*/\s+(.*?) *;", listing, re.MULTILINE):
            if label:
                self.labels[label] = len(self.instructions)
            else:
                self.instructions.append(instruction)

    def jumps(self, name: str, within: range) -> list[range]:
        """From each instruction of this name to its label."""
        found = ((at, re.search(rf"\b{name}\b.*\((\.L\w+)\)", self.instructions[at])) for at in within)
        return [range(at, self.labels[match[1]]) for at, match in found if match]

    def inner_loops(self) -> list[range]:
        ends: dict[int, int] = {}
        for jump in self.jumps("BRA", range(len(self.instructions))):
            if jump.stop < jump.start:
                ends[jump.stop] = jump.start + 1
        loops = [range(start, end) for start, end in ends.items() if end - start >= LEAST_INSTRUCTIONS]
        return [loop for loop in loops if not any(other != loop and other.start in loop for other in loops)]

    def rejoins(self, loop: range) -> bool:
        """Threads that part at a branch wait for each other only if it lies between a BSSY and its label."""
        barriers = [barrier for barrier in self.jumps("BSSY", loop) if barrier.stop in loop]
        parting = [jump for jump in self.jumps("BRA", loop[:-1]) if jump.stop in loop]
        return all(any(jump.start in barrier and jump.stop in barrier for barrier in barriers) for jump in parting)

    def for_a_task(self, loop: range) -> int:
        """The first stretch that a branch skips and that takes a number from a counter."""
        skipped = (jump for jump in self.jumps("BRA", loop) if jump.stop in loop)
        return next((len(jump) - 1 for jump in skipped if any("ATOMS.ADD" in self.instructions[at] for at in jump)), 0)


def nvidia_loops(folder: Path, source: Path, target: str, scratch: Path) -> Iterator[Loop]:
    (scratch / "kernels.ptx").write_bytes(ptx(folder, source.read_bytes(), target))
    binary = scratch / "kernels.cubin"
    report = output_of(nvidia_tool("ptxas"), "-v", "-arch", target, scratch / "kernels.ptx", "-o", binary)
    listings = re.split(r"^\.text\.(\w+):", output_of(nvidia_tool("nvdisasm"), "-c", binary), flags=re.MULTILINE)
    codes = {kernel: MachineCode(listing) for kernel, listing in zip(listings[1::2], listings[2::2], strict=True)}
    usage = r"entry function '(\w+)'.*?(\d+) bytes spill stores.*?Used (\d+) registers"
    for kernel, spilled, registers in re.findall(usage, report, re.DOTALL):
        code = codes[kernel]
        for loop in code.inner_loops():
            yield Loop(kernel, len(loop), code.for_a_task(loop), int(registers), int(spilled), code.rejoins(loop))


def amd_loops(clang: str, source: Path, target: str, scratch: Path) -> Iterator[Loop]:
    """AMD's threads share one counter of instructions and are masked out, so they always rejoin."""
    libraries = first(Path("/usr/lib").glob("*/amdgcn/bitcode"), "rocm-device-libs")
    options = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={target}", f"--rocm-device-lib-path={libraries}"]
    output_of(clang, "-cl-std=CL1.2", "-O3", "-S", *options, source, "-o", scratch / "kernels.s")
    usage = r"^(\w+):.*?\n(.*?)\.amdhsa_kernel \1.*?; NumVgprs: (\d+).*?; ScratchSize: (\d+)"
    for kernel, listing, registers, spilled in re.findall(usage, (scratch / "kernels.s").read_text(), re.M | re.S):
        # Clang says of each block which loop it belongs to.
        sizes: dict[str, int] = defaultdict(int)
        for block in re.split(r"^(?=\.LBB|; %bb)", listing, flags=re.MULTILINE):
            header = re.search(r"in Loop: Header=(BB\w+)|^\.L(BB\w+):(?=.*Loop Header)", block, re.DOTALL)
            if header:
                sizes[header[1] or header[2]] += len(re.findall(r"^\t[a-z]", block, re.MULTILINE))
        for size in sizes.values():
            if size >= LEAST_INSTRUCTIONS:
                yield Loop(kernel, size, None, int(registers), int(spilled), True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--nvidia", type=Path, metavar="FOLDER", help="where libnvidia-nvvm is, at any depth")
    parser.add_argument("--amd", metavar="CLANG", help="a Clang that matches rocm-device-libs")
    parser.add_argument("--targets", nargs="+", default=["sm_75", "sm_86", "sm_90", "gfx90a", "gfx1030"])
    parser.add_argument("--source", type=Path, default=SOURCE)
    options = parser.parse_args()
    if not (options.nvidia or options.amd):
        parser.error("give --nvidia or --amd")
    print("| target | kernel | instructions | only for a new task | registers | bytes spilled | threads rejoin |")
    print("|" + " --- |" * 7)
    sound = True
    with tempfile.TemporaryDirectory() as scratch:
        for target in options.targets:
            if target.startswith("sm_") and options.nvidia:
                loops = list(nvidia_loops(options.nvidia, options.source, target, Path(scratch)))
            elif target.startswith("gfx") and options.amd:
                loops = list(amd_loops(options.amd, options.source, target, Path(scratch)))
            else:
                continue
            if "search" not in (loop.kernel for loop in loops):
                sys.exit(f"the loop of `search` was not found in the code for {target}")
            for loop in sorted(loops, key=lambda loop: loop.kernel):
                sizes = f"{loop.instructions} | {loop.for_a_task or ''} | {loop.registers} | {loop.spilled_bytes}"
                print(f"| {target} | {loop.kernel} | {sizes} | {'yes' if loop.rejoins else 'no'} |")
                sound &= loop.rejoins and not loop.spilled_bytes
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
