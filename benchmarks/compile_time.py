#!/usr/bin/env python3
"""Measures what the plugin costs: time, growth with the module's size, and code size.

Run it in the environment that scripts/setup describes. Each figure is a ratio within this run.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

HEADER = (
    'target triple = "nvptx64-nvidia-cuda"\nattributes #0 = { "target-cpu"="sm_90" }\n'
)
TOOLS = ("opt", "llvm-link", "llc", "ptxas", "nvdisasm")
FILES = ("GPUPASSES_PLUGIN", "GPUPASSES_LIBDEVICE")
# The largest modules take seconds.
GROWTH_ROUNDS = 3
# Just past each limit, and far past it.
OVERSIZED = [
    ("frem", "<4097 x float>"),
    ("frem", "<1000000 x float>"),
    ("udiv", "i4097"),
    ("udiv", "i8000000"),
]


@dataclass(frozen=True)
class Cost:
    seconds: float
    kibibytes: float


def chains(functions: int, calls: int, callee: str, ty: str = "float") -> str:
    """Kernels that each apply `callee` to a value `calls` times."""
    lines = [HEADER, f"declare {ty} @{callee}({ty})"]
    for function in range(functions):
        lines += [f"define ptx_kernel void @k{function}(ptr %p) #0 {{"]
        lines += [f"  %x0 = load {ty}, ptr %p"]
        lines += (
            f"  %x{n + 1} = call {ty} @{callee}({ty} %x{n})" for n in range(calls)
        )
        lines += [f"  store {ty} %x{calls}, ptr %p", "  ret void", "}"]
    return "\n".join(lines)


def summing_loops(functions: int, callee: str, count: str) -> str:
    """Kernels that each add up `callee` over `count` elements of an array."""
    kernel = f"""(ptr noalias %out, ptr noalias readonly %in, i64 %n) #0 {{
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %address = getelementptr inbounds float, ptr %in, i64 %i
  %x = load float, ptr %address
  %term = call float @{callee}(float %x)
  %total = fadd float %sum, %term
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, {count}
  br i1 %more, label %loop, label %end
end:
  store float %total, ptr %out
  ret void
}}"""
    kernels = (f"define ptx_kernel void @sum{n}{kernel}" for n in range(functions))
    return "\n".join([HEADER, f"declare float @{callee}(float)", *kernels])


def stack_atomics(count: int) -> str:
    """One function with `count` slots, and between them atomics that may reach each."""
    steps = (
        f"  %slot{n} = alloca i32\n"
        f"  %p{n} = select i1 %which, ptr %slot{n}, ptr %other\n"
        f"  atomicrmw add ptr %p{n}, i32 1 monotonic"
        for n in range(count)
    )
    start = "define void @f(i1 %which, ptr %other) #0 {"
    return "\n".join([HEADER, start, *steps, "  ret void", "}"])


def wave_size_updates(count: int) -> str:
    """Unoptimized code that keeps the wave size in a variable, and updates it `count` times."""
    steps = (
        f"  store i32 %v{n}, ptr addrspace(5) %slot\n"
        f"  %old{n} = load i32, ptr addrspace(5) %slot\n"
        f"  %v{n + 1} = add i32 %old{n}, 1"
        for n in range(count)
    )
    start = """target triple = "amdgcn-amd-amdhsa"
declare i32 @llvm.amdgcn.wavefrontsize()
define i32 @f() "target-cpu"="gfx90a" {
  %slot = alloca i32, addrspace(5)
  %v0 = call i32 @llvm.amdgcn.wavefrontsize()"""
    return "\n".join([start, *steps, f"  ret i32 %v{count}", "}"])


GROWING: dict[str, Callable[[int], str]] = {
    "functions, built-in sin": lambda n: chains(n, 1, "llvm.sin.f32"),
    "functions, libdevice's erf": lambda n: chains(n, 1, "__nv_erf", "double"),
    "calls, built-in sin": lambda n: chains(1, n, "llvm.sin.f32"),
    "calls, libdevice's erf": lambda n: chains(1, n, "__nv_erf", "double"),
    "atomics on the stack": stack_atomics,
    "updates of the wave size": wave_size_updates,
}


def oversized(operation: str, ty: str) -> str:
    """One operation on a value of type `ty`."""
    body = (
        f"%x = load {ty}, ptr %p\n%r = {operation} {ty} %x, %x\nstore {ty} %r, ptr %p"
    )
    return f"{HEADER}define void @f(ptr %p) #0 {{\n{body}\nret void\n}}"


def with_libdevice_sine(ir: str) -> str:
    return ir.replace("llvm.sin.f32", "__nv_sinf")


def run(*commands: Command) -> Cost:
    """Each command is a cold process. The time is the sum, and the memory the peak."""
    start, peak = time.perf_counter(), 0
    for command in commands:
        child = os.posix_spawnp(command[0], tuple(command), os.environ)
        _, status, usage = os.wait4(child, 0)
        if status != 0:
            raise SystemExit(f"error: {' '.join(map(str, command))} failed")
        peak = max(peak, usage.ru_maxrss)
    return Cost(time.perf_counter() - start, peak)


def timed(command: Command, error: str = "") -> float:
    """Times a command, which must fail with `error`, or succeed if that is empty."""
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != bool(error) or error not in done.stderr:
        raise SystemExit(f"error: {' '.join(map(str, command))} gave: {done.stderr}")
    return time.perf_counter() - start


def fastest(routes: Sequence[Sequence[Command]], rounds: int) -> list[Cost]:
    """Runs the routes alternately, and keeps the best run of each: noise only adds time."""
    costs_by_round = [[run(*route) for route in routes] for _ in range(rounds)]
    return [
        min(costs, key=lambda cost: cost.seconds)
        for costs in zip(*costs_by_round, strict=True)
    ]


class Bench:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds
        self.output = folder / "output.bc"
        self.load = f"-load-pass-plugin={os.environ['GPUPASSES_PLUGIN']}"

    def bitcode(self, name: str, ir: str) -> Path:
        path = self.folder / f"{name}.bc"
        subprocess.run(["opt", "-o", path], input=ir, text=True, check=True)
        return path

    def opt(self, source: Path, *options: str) -> Command:
        return ["opt", *options, source, "-o", self.output]

    def link_by_hand(self, ir: str) -> tuple[Command, Path]:
        """The manual route's first step, and the file that it writes."""
        source = self.bitcode("unlinked", with_libdevice_sine(ir))
        linked, library = self.folder / "linked.bc", os.environ["GPUPASSES_LIBDEVICE"]
        options = ["--only-needed", "--internalize", "--suppress-warnings"]
        link: Command = ["llvm-link", *options, source, library, "-o", linked]
        run(link)
        return link, linked

    def first_kernel(self) -> None:
        ir = chains(1, 1, "llvm.sin.f32")
        link, linked = self.link_by_hand(ir)
        source = self.bitcode("sine", ir)
        by_hand = self.opt(linked, "-O3")
        plugin = self.opt(source, self.load, "-O3")
        from_library = self.bitcode("library", with_libdevice_sine(ir))
        routes = [
            [by_hand],
            [plugin],
            [self.opt(from_library, self.load, "-O3")],
            [link, by_hand],
        ]
        base, *others = fastest(routes, self.rounds)
        print(
            f"A first sin kernel, over opt -O3 on the linked module ({base.seconds * 1e3:.0f} ms):"
        )
        names = [
            "with the plugin",
            "with the plugin, as __nv_sinf",
            "llvm-link, then opt",
        ]
        for name, cost in zip(names, others, strict=True):
            print(f"  {name:34}{cost.seconds / base.seconds:.2f}x")

    def nothing_to_fix(self) -> None:
        print("A module with nothing to fix, over opt -O3 without the plugin:")
        modules = {
            "1 loop": summing_loops(1, "llvm.sqrt.f32", "%n"),
            "100 loops": summing_loops(100, "llvm.sqrt.f32", "%n"),
            "100 chains of calls": chains(100, 20, "llvm.sqrt.f32"),
        }
        for kind, ir in modules.items():
            source = self.bitcode("plain", ir)
            routes = [[self.opt(source, "-O3")], [self.opt(source, self.load, "-O3")]]
            base, cost = fastest(routes, self.rounds)
            name = f"{kind} ({base.seconds * 1e3:.0f} ms)"
            print(f"  {name:34}{cost.seconds / base.seconds:.2f}x")

    def growth(self) -> None:
        print("gpu-legalize on 10,000 over 1,000, where 10x is in proportion:")
        for name, module in GROWING.items():
            sources = [self.bitcode(str(n), module(n)) for n in (1000, 10000)]
            options = self.load, "-passes=gpu-legalize"
            routes = [[self.opt(path, *options)] for path in sources]
            small, large = fastest(routes, GROWTH_ROUNDS)
            print(
                f"  {name:34}time {large.seconds / small.seconds:.1f}x,"
                f" memory {large.kibibytes / small.kibibytes:.1f}x"
            )

    def refusals(self) -> None:
        print("Refusing what is past a limit, over opt reading and writing the module:")
        for operation, ty in OVERSIZED:
            source = self.bitcode("oversized", oversized(operation, ty))
            refuse = self.opt(source, self.load, "-passes=gpu-legalize")
            costs_by_round = [
                (timed(self.opt(source)), timed(refuse, "beyond the limit"))
                for _ in range(self.rounds)
            ]
            base, cost = map(min, zip(*costs_by_round, strict=True))
            print(f"  {f'{operation} {ty}':34}{cost / base:.2f}x")

    def sass_size(self, optimize: Command) -> int:
        ptx, cubin = self.folder / "output.ptx", self.folder / "output.cubin"
        llc: Command = ["llc", "-mcpu=sm_90", "-mattr=+ptx80", self.output, "-o", ptx]
        run(optimize, llc, ["ptxas", "-arch=sm_90", ptx, "-o", cubin])
        listing = subprocess.check_output(["nvdisasm", "-c", cubin], text=True)
        return len(
            re.findall(r"^\s+/\*[0-9a-f]{4,}\*/\s+(?!NOP)\S", listing, re.MULTILINE)
        )

    def unrolling(self) -> None:
        print("SASS instructions of a sum of sines, over libdevice linked before -O3:")
        for count in ("3", "8", "12", "32", "%n"):
            ir = summing_loops(1, "llvm.sin.f32", count)
            early = self.sass_size(self.opt(self.link_by_hand(ir)[1], "-O3"))
            optimize = self.opt(self.bitcode("sum", ir), self.load, "-O3")
            for options in ("no-optimize", ""):
                size = self.sass_size(
                    ["env", f"GPUPASSES_OPTIONS={options}", *optimize]
                )
                name = f"{count} iterations {options}"
                print(f"  {name:34}{size / early:.2f}x ({size} over {early})")


def missing() -> list[str]:
    """Checks for the tools at the start, since some are first used minutes later."""
    return [
        *(tool for tool in TOOLS if not shutil.which(tool)),
        *(f"${name}" for name in FILES if not Path(os.environ.get(name, "")).is_file()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rounds", type=int, default=200, help="runs of each short command"
    )
    rounds = parser.parse_args().rounds
    if rounds < 1:
        parser.error("--rounds must be at least 1")
    if absent := missing():
        raise SystemExit(
            f"error: cannot find {', '.join(absent)}; see docs/results/compile-time.md"
        )
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), rounds)
        bench.first_kernel()
        bench.nothing_to_fix()
        bench.growth()
        bench.refusals()
        bench.unrolling()


if __name__ == "__main__":
    main()
