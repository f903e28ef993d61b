"""Compiles a batch for an AMD processor, and runs it on the emulator of gpu-tests."""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "gpu-tests"))

import numpy as np
from batch import RUNS, Batch
from emulator import CodeObject, EmulatorError
from harness.retarget import for_amdgpu
from harness.target import Target
from processes import Failure, opt_with_plugin, output_of, run

TRIPLE = 'target triple = "amdgcn-amd-amdhsa"'


def _target(processor: str) -> Target:
    try:
        target = Target.named(processor)
    except ValueError as error:
        raise SystemExit(f"error: {error}") from error
    if not target.is_amd:
        raise SystemExit(f"error: {processor} is not an AMD processor")
    return target


def _compile(batch: Batch, passes: str, target: Target, folder: Path) -> Path:
    module = f"{TRIPLE}\n{for_amdgpu(batch.definitions() + batch.kernel())}"
    opt = [*opt_with_plugin(), f"-passes={passes}", *target.flags]
    lowered = output_of(run(*opt, source=module.encode()))
    code, linked = folder / "batch.o", folder / "batch.hsaco"
    output_of(run("llc", *target.flags, "-filetype=obj", "-o", code, source=lowered))
    output_of(run("ld.lld", "-shared", code, "-o", linked))
    return linked


def outputs_of(batch: Batch, passes: str, processor: str) -> bytes:
    target = _target(processor)
    inputs = np.array(batch.inputs, np.uint64)
    outputs = np.zeros(RUNS * batch.words, np.uint64)
    try:
        with tempfile.TemporaryDirectory() as folder:
            code_object = CodeObject(_compile(batch, passes, target, Path(folder)))
        code_object.launch("kernel", inputs, outputs, group_size=RUNS)
    except EmulatorError as error:
        raise Failure(str(error)) from error
    return outputs.tobytes()
