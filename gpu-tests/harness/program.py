"""A program is a source text and the route that compiles it."""

import enum
from dataclasses import dataclass
from pathlib import Path

from harness.target import TARGET

GPU_TESTS = Path(__file__).resolve().parent.parent
BUILD = GPU_TESTS / "build" / (TARGET.name if TARGET.is_amd else "")
PROGRAM_SOURCES = GPU_TESTS / "kernels/programs"


class Route(enum.Enum):
    PLUGIN = "plugin"
    """`default<O3>` with the plugin loaded."""
    LEGALIZE = "legalize"
    """`gpu-legalize` alone."""
    VENDOR = "vendor"
    """`default<O3>` with the plugin and its `vendor` parameter."""
    RELAXED_ATOMICS = "relaxed-atomics"
    """The same with `relaxed-atomics`."""
    PORTABLE = "portable"
    """The same with `portable`, and with a back end that fuses whatever it can."""
    PORTABLE_UNOPTIMIZED = "portable-O0"
    """`default<O0>` with `portable`, and `llc -O0`."""
    BY_HAND = "by-hand"
    """No plugin: `llvm-link` with libdevice, then `default<O3>`."""
    NVCC = "nvcc"
    """From here on the source is CUDA, and not LLVM IR."""
    CLANG = "clang"
    """`clang -O3` with libdevice, and without CUDA's headers."""
    CLANG_PLUGIN = "clang-plugin"
    """The same with the plugin loaded."""
    EXAMPLE = "example"
    """From here on the source is C or C++. clang at -O2, with `gpupasses flags`."""
    FLAGS = "flags"
    """The same, with the kernel of `PROGRAM_SOURCES` added."""
    FLAGS_UNOPTIMIZED = "flags-O0"
    """The same at -O0."""
    RETARGET = "retarget"
    """clang for the host, and then `gpupasses compile --retarget` with that kernel."""

    @property
    def is_for_c(self) -> bool:
        return self in (
            Route.EXAMPLE,
            Route.FLAGS,
            Route.FLAGS_UNOPTIMIZED,
            Route.RETARGET,
        )

    @property
    def parameters(self) -> str:
        """The plugin's."""
        name = self.value.removesuffix("-O0")
        return name if name in ("vendor", "relaxed-atomics", "portable") else ""

    @property
    def level(self) -> str:
        return "O0" if self is Route.PORTABLE_UNOPTIMIZED else "O3"

    @property
    def is_for_cuda(self) -> bool:
        return self in (Route.NVCC, Route.CLANG, Route.CLANG_PLUGIN)


@dataclass(frozen=True)
class Program:
    name: str
    route: Route
    source: str

    @property
    def suits_target(self) -> bool:
        """IR for NVPTX suits AMD too, by way of `harness.retarget`."""
        if TARGET.is_amd:
            return self.route is not Route.BY_HAND and not self.route.is_for_cuda
        return 'target triple = "amdgcn' not in self.source

    def file(self, extension: str) -> Path:
        return BUILD / f"{self.name}.{self.route.value}.{extension}"

    @property
    def portable_file(self) -> Path:
        """What the build step leaves for the run step."""
        if TARGET.is_amd:
            return self.file("hsaco")
        return self.file("cu" if self.route is Route.NVCC else "ptx")


def program_from(file: str, route: Route) -> Program:
    """The program whose source is this file of `kernels/`."""
    path = GPU_TESTS / "kernels" / file
    return Program(path.stem, route, path.read_text(encoding="utf-8"))
