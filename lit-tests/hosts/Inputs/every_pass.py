"""Usage: opt --print-passes | every_pass.py PLUGIN IR

Runs each listed pass through the C API in a child process, with and without a
target machine, and prints those that end the process.
"""

import ctypes
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

# By the first word of a heading in the list.
ADAPTORS = {
    "Module": ["{}"],
    "CGSCC": ["cgscc({})"],
    "Function": ["function({})"],
    "Loop": ["function(loop({}))", "function(loop-mssa({}))"],
    "LoopNest": ["function(loop({}))", "function(loop-mssa({}))"],
    "Machine": ["{}"],
}
TARGETS = [(b"nvptx64-nvidia-cuda", None), (b"amdgcn-amd-amdhsa", b"gfx90a")]
# Exit statuses that LLVM does not use.
RAN, ERROR = 40, 41


def pipelines(listing: Iterable[str]) -> Iterator[str]:
    heading = ""
    for line in listing:
        name = line.strip()
        if not line.startswith(" "):
            heading = name
            continue
        if "with params" in heading:
            name = name[: name.rindex("<")]
        if "analyses" in heading:
            name = f"require<{name}>"
        # These start a graph viewer.
        if not name.startswith("view-"):
            yield from (each.format(name) for each in ADAPTORS[heading.split()[0]])


def load_llvm() -> ctypes.CDLL:
    question = [os.environ["LLVM_CONFIG"], "--link-shared", "--libfiles"]
    path = subprocess.check_output(question, text=True).strip()
    llvm = ctypes.CDLL(path, ctypes.RTLD_GLOBAL)
    for part in ("TargetInfo", "Target", "TargetMC"):
        llvm[f"LLVMInitializeAMDGPU{part}"]()
    llvm.LLVMContextCreate.restype = c_void_p
    llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy.restype = c_void_p
    llvm.LLVMCreateTargetMachine.restype = c_void_p
    return llvm


def parse(llvm: ctypes.CDLL, ir: bytes, triple: bytes) -> c_void_p:
    copy = llvm.LLVMCreateMemoryBufferWithMemoryRangeCopy(ir, c_size_t(len(ir)), b"")
    context, module, error = c_void_p(llvm.LLVMContextCreate()), c_void_p(), c_char_p()
    if llvm.LLVMParseIRInContext(context, c_void_p(copy), byref(module), byref(error)):
        sys.exit(str(error.value))
    llvm.LLVMSetTarget(module, triple)
    return module


def create_machine(llvm: ctypes.CDLL, triple: bytes, cpu: bytes) -> c_void_p:
    target, error = c_void_p(), c_char_p()
    if llvm.LLVMGetTargetFromTriple(triple, byref(target), byref(error)):
        sys.exit(str(error.value))
    return c_void_p(llvm.LLVMCreateTargetMachine(target, triple, cpu, b"", 2, 0, 0))


def status_of(
    plugin: ctypes.CDLL, module: c_void_p, machine: c_void_p | None, pipeline: str
) -> int:
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    error = plugin.gpupasses_run(module, machine, pipeline.encode(), None)
    os._exit(ERROR if error else RAN)


def main() -> None:
    llvm, plugin = load_llvm(), ctypes.CDLL(sys.argv[1])
    plugin.gpupasses_run.restype = c_char_p
    listed = list(pipelines(sys.stdin))
    statuses: Counter[int] = Counter()
    for triple, cpu in TARGETS:
        module = parse(llvm, Path(sys.argv[2]).read_bytes(), triple)
        machine = create_machine(llvm, triple, cpu) if cpu else None
        for pipeline in listed:
            status = status_of(plugin, module, machine, pipeline)
            statuses[status] += 1
            if status not in (RAN, ERROR):
                print(f"{pipeline} ended the process with {status} on {triple!r}")
    print(f"{statuses[RAN]} ran, {statuses[ERROR]} were errors")


if __name__ == "__main__":
    main()
