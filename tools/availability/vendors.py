"""The processors of each back end, and what one of them needs to compile a kernel."""

import bisect
import re
import subprocess
from abc import ABC, abstractmethod

import libllvm
from back_end import BackEnd, Target, generate

ALWAYS = 0
"""The condition under which a processor has an intrinsic, if there is none. Any other is a PTX
version, such as 81 for 8.1, or a wave size."""


class Vendor(ABC):
    name: str
    triple: str
    prefix: str
    definitions: str
    convention: str
    scouts: list[str]
    """A few processors that among them have every intrinsic, and lack every one that any lacks."""
    processors: dict[str, int]
    """From the oldest to the newest, each with its default PTX version or wave size."""

    def __init__(self) -> None:
        self.back_end = BackEnd()

    def offered(self) -> set[str]:
        """The names of the back end's processors and features."""
        command = [f"{libllvm.BINARIES}/llc", f"-mtriple={self.triple}", "-mcpu=help"]
        listed = subprocess.run(
            command, input="", capture_output=True, text=True, check=True
        )
        return set(re.findall(r"^  (\S+) +- ", listed.stderr, re.MULTILINE))

    @staticmethod
    @abstractmethod
    def age(cpu: str) -> tuple[int, ...]:
        """What orders the processors."""

    @abstractmethod
    def settings(self, cpu: str) -> list[int]:
        """The PTX versions or the wave sizes that `cpu` can have, the default first."""

    @abstractmethod
    def target(self, cpu: str, setting: int) -> Target: ...

    @abstractmethod
    def condition(self, cpu: str, kernels: list[str], guess: int) -> int | None:
        """That under which `cpu` compiles one of the `kernels`, or None if it never does."""

    @abstractmethod
    def either(self, first: int, second: int) -> int:
        """The condition that holds where one of these two does."""

    def implies(self, cpu: str, condition: int) -> bool:
        """Whether `condition` always holds on `cpu`."""
        return False

    def compiles(self, cpu: str, setting: int, kernels: list[str]) -> bool:
        target = self.target(cpu, setting)
        return any(self.back_end.compiles(target, each) for each in kernels)


class Nvidia(Vendor):
    name = "nvptx"
    triple = "nvptx64-nvidia-cuda"
    prefix = "llvm.nvvm."
    definitions = "IntrinsicsNVVM.td"
    convention = "ptx_kernel"

    def __init__(self) -> None:
        super().__init__()
        names = self.offered()
        self.versions = sorted(int(n[3:]) for n in names if re.fullmatch(r"ptx\d+", n))
        ordered = sorted((n for n in names if n.startswith("sm_")), key=self.age)
        self.processors = {cpu: self.default_version(cpu) for cpu in ordered}
        wanted = {"sm_20", "sm_60", "sm_90a", "sm_100a", "sm_103a", "sm_120a"}
        self.scouts = [cpu for cpu in ordered if cpu in wanted]

    @staticmethod
    def age(cpu: str) -> tuple[int, ...]:
        """`sm_100f` has what `sm_100` has, and `sm_100a` what both have."""
        return int(cpu[3:].rstrip("af")), "fa".find(cpu[-1])

    def implies(self, cpu: str, condition: int) -> bool:
        return self.processors[cpu] >= condition

    def default_version(self, cpu: str) -> int:
        ptx = generate(Target(self.triple, cpu), "") or b""
        (version,) = re.findall(rb"^\.version (\d+\.\d)$", ptx, re.MULTILINE)
        return int(version.replace(b".", b""))

    def settings(self, cpu: str) -> list[int]:
        versions = [each for each in self.versions if each >= self.processors[cpu]]
        # PTX 9.0 renamed it to `sm_110`.
        return [each for each in versions if each < 90 or not cpu.startswith("sm_101")]

    def target(self, cpu: str, setting: int) -> Target:
        return Target(self.triple, cpu, f"+ptx{setting}")

    def either(self, first: int, second: int) -> int:
        return min(first, second)

    def condition(self, cpu: str, kernels: list[str], guess: int) -> int | None:
        def suffices(version: int) -> bool:
            return self.compiles(cpu, version, kernels)

        versions = self.settings(cpu)
        # A later version may have dropped the instruction.
        if suffices(versions[0]):
            return ALWAYS
        if not suffices(versions[-1]):
            return None
        # Most need the same version as the processor before.
        first = bisect.bisect_left(versions, guess)
        if not first or not suffices(versions[first]) or suffices(versions[first - 1]):
            first = bisect.bisect_left(versions, True, key=suffices)
        return versions[first]


class Amd(Vendor):
    name = "amdgpu"
    triple = "amdgcn-amd-amdhsa"
    prefix = "llvm.amdgcn."
    definitions = "IntrinsicsAMDGPU.td"
    convention = "amdgpu_kernel"

    def __init__(self) -> None:
        super().__init__()
        names = (
            n
            for n in self.offered()
            if re.fullmatch(r"gfx[\da-f]+|gfx[\d-]+generic", n)
        )
        # The features `gfx9`, `gfx10` and so on are listed with the processors.
        ordered = sorted(
            (name for name in names if len(name) > len("gfx10")), key=self.age
        )
        self.processors = {cpu: self.settings(cpu)[0] for cpu in ordered}
        wanted = (
            "gfx600 gfx700 gfx906 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 gfx1250"
        )
        self.scouts = [cpu for cpu in ordered if cpu in wanted.split()]

    @staticmethod
    def age(cpu: str) -> tuple[int, ...]:
        """A generic processor goes before the first of its family."""
        if cpu.endswith("generic"):
            major, minor, *_ = [*re.findall(r"\d+", cpu), "0"]
            return int(major), int(minor), -1
        return int(cpu[3:-2]), int(cpu[-2], 16), int(cpu[-1], 16)

    def settings(self, cpu: str) -> list[int]:
        version = self.age(cpu)[:2]
        return [64] if version < (10, 0) else [32, 64] if version < (12, 5) else [32]

    def target(self, cpu: str, setting: int) -> Target:
        return Target(self.triple, cpu, f"+wavefrontsize{setting}")

    def either(self, first: int, second: int) -> int:
        return first if first == second else ALWAYS

    def condition(self, cpu: str, kernels: list[str], guess: int) -> int | None:
        sizes = self.settings(cpu)
        working = [size for size in sizes if self.compiles(cpu, size, kernels)]
        return ALWAYS if working == sizes else next(iter(working), None)
