"""Compiles a batch for an AMD processor, and runs it on the emulator of gpu-tests."""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "gpu-tests"))

import launch
import numpy as np
from batch import LAUNCH_WORD, Batch
from emulator import CodeObject, EmulatorError
from generator import THREADS
from harness.target import Target
from processes import Failure, opt_with_plugin, output_of, run


def _target(processor: str) -> Target:
    try:
        target = Target.named(processor)
    except ValueError as error:
        raise SystemExit(f"error: {error}") from error
    if not target.is_amd:
        raise SystemExit(f"error: {processor} is not an AMD processor")
    return target


def _compile(batch: Batch, passes: str, target: Target, folder: Path) -> Path:
    module = launch.for_amdgpu(batch)
    opt = [*opt_with_plugin(), f"-passes={passes}", *target.flags]
    lowered = output_of(run(*opt, source=module.encode()))
    code, linked = folder / "batch.o", folder / "batch.hsaco"
    output_of(run("llc", *target.flags, "-filetype=obj", "-o", code, source=lowered))
    output_of(run("ld.lld", "-shared", code, "-o", linked))
    return linked


def outputs_of(batch: Batch, passes: str, processor: str) -> bytes:
    target = _target(processor)
    inputs = np.array(batch.inputs, np.uint64)
    outputs = np.zeros(THREADS * batch.words, np.uint64)
    try:
        with tempfile.TemporaryDirectory() as folder:
            code_object = CodeObject(_compile(batch, passes, target, Path(folder)))
        for program in batch.programs:
            arguments = inputs, outputs, np.uint64(LAUNCH_WORD)
            code_object.launch(
                launch.kernel_name(program), *arguments, group_size=THREADS
            )
    except EmulatorError as error:
        raise Failure(str(error)) from error
    return outputs.tobytes()
