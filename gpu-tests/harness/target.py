"""The GPU that this process compiles for and runs on: GPUPASSES_TEST_ARCH."""

import os
import re
from dataclasses import dataclass

NAME = re.compile(r"(?P<processor>sm_\d+[af]?|gfx[0-9a-f]+)(-wave(?P<size>32|64))?")


@dataclass(frozen=True)
class Target:
    processor: str
    wave_size: int

    @classmethod
    def named(cls, name: str) -> "Target":
        """`name` is like sm_90, gfx90a or gfx1100-wave64."""
        if not (parts := NAME.fullmatch(name)):
            raise ValueError(f"{name} is not like sm_90, gfx90a or gfx1100-wave64")
        processor = parts["processor"]
        if processor.startswith("sm_"):
            sizes = [32]
        else:
            sizes = [32, 64] if len(processor) == len("gfx1100") else [64]
        if (size := int(parts["size"] or sizes[0])) not in sizes:
            raise ValueError(f"{processor} has no waves of {size} lanes")
        return cls(processor, size)

    @property
    def is_amd(self) -> bool:
        """AMD's processors are emulated, and NVIDIA's are real."""
        return self.processor.startswith("gfx")

    @property
    def name(self) -> str:
        return self.processor + (f"-wave{self.wave_size}" if self.is_amd else "")

    @property
    def features(self) -> str:
        return f"+wavefrontsize{self.wave_size}" if self.is_amd else "+ptx80"

    @property
    def flags(self) -> tuple[str, str]:
        """For `opt` and `llc`."""
        return f"-mcpu={self.processor}", f"-mattr={self.features}"


try:
    TARGET = Target.named(os.environ.get("GPUPASSES_TEST_ARCH") or "sm_90")
except ValueError as error:
    raise SystemExit(f"error: GPUPASSES_TEST_ARCH: {error}") from error
