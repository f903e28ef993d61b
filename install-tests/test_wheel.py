"""What the wheel holds, and that it needs nothing else."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import erf_kernel
import pytest
from elftools.elf.elffile import ELFFile
from erf_kernel import ELF_MAGIC, REPOSITORY

import gpupasses

SYSTEM_LIBRARIES = re.compile(r"(libc|libm|libgcc_s|libstdc\+\+|ld-linux.*)\.so")


def run_alone(environment, *command):
    """Runs a program of `environment`, with nothing else on PATH and no variable."""
    variables = {"PATH": str(environment / "bin")}
    command = [environment / "bin" / command[0], *command[1:]]
    return subprocess.check_output(command, env=variables, text=True)


def test_it_is_under_40_megabytes(wheel):
    assert wheel.stat().st_size < 40e6


def test_it_has_the_licences_and_no_vendor_file(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        [licence] = [name for name in names if name.endswith("licenses/LLVM.txt")]
        assert b"The LLVM Project is under the Apache License" in archive.read(licence)
        starts = {Path(name).name: archive.open(name).read(4) for name in names}
    programs = {name for name, start in starts.items() if start == ELF_MAGIC}
    assert programs == {"gpupasses", "libgpupasses.so"}
    assert b"BC\xc0\xde" not in starts.values()


def test_its_platform_tag_is_true(wheel):
    """maturin looks only at the command, and auditwheel at the plugin too."""
    show = [sys.executable, "-m", "auditwheel", "show", "--json", wheel]
    needed = json.loads(subprocess.check_output(show))["overall_tag"]

    def glibc_of(tag):
        return tuple(map(int, re.search(r"manylinux_(\d+)_(\d+)_", tag).groups()))

    assert glibc_of(needed) <= glibc_of(wheel.name)


@pytest.mark.parametrize("path", [gpupasses.command_path, gpupasses.plugin_path])
def test_only_system_libraries_are_linked(path):
    with path().open("rb") as file:
        tags = ELFFile(file).get_section_by_name(".dynamic").iter_tags("DT_NEEDED")
        libraries = [tag.needed for tag in tags]
    assert "libc.so.6" in libraries
    assert [name for name in libraries if not SYSTEM_LIBRARIES.match(name)] == []


def test_no_weak_reference_to_llvm_is_left_open():
    """The shim has some, and they take no member from a static library."""
    with gpupasses.command_path().open("rb") as file:
        symbols = ELFFile(file).get_section_by_name(".dynsym").iter_symbols()
        names = [each.name for each in symbols if each["st_shndx"] == "SHN_UNDEF"]
    assert "malloc" in names
    # _ZTH is the initializer of a thread-local variable, which need not exist.
    assert [name for name in names if "llvm" in name and name[:4] != "_ZTH"] == []


COMPILE_BOTH = """
import pathlib, sys, gpupasses
ptx = gpupasses.compile(sys.argv[1], arch="sm_90")
pathlib.Path("kernel.ptx").write_text(ptx)
for name, options in [("default", None), ("portable", "portable")]:
    code = gpupasses.compile(sys.argv[2], arch="gfx90a", emit="hsaco", options=options)
    pathlib.Path(f"{name}.hsaco").write_bytes(code)
"""


def check_compiles_alone(environment):
    sources = map(erf_kernel.source, ["sm_90", "gfx90a"])
    run_alone(environment, "python", "-c", COMPILE_BOTH, *sources)
    subprocess.check_call(["ptxas", "-arch=sm_90", "kernel.ptx", "-o", "kernel.cubin"])
    # The second needs no ROCm, even where that is installed.
    for name in ("default.hsaco", "portable.hsaco"):
        erf_kernel.check_emulated(Path(name).read_bytes())
    report = run_alone(environment, "gpupasses", "doctor")
    assert re.findall(r"^ok +(\S+) +linked in", report, re.M) == ["LLVM", "ld.lld"]
    assert f"{environment}/libexec/gpupasses/libgpupasses.so" in report


def test_the_wheel_compiles_alone():
    check_compiles_alone(Path(sys.prefix))


def test_a_build_by_pip_compiles_alone(bare_environment):
    check_compiles_alone(bare_environment)


def test_an_install_into_a_folder_finds_its_own_command(wheel, tmp_path):
    target = tmp_path / "some folder"
    install = ["install", "--quiet", "--no-compile", "--target", target, wheel]
    subprocess.check_call([sys.executable, "-m", "pip", *install])
    script = "import gpupasses as g; print(g.command_path()); print(g.plugin_path())"
    paths = subprocess.check_output(
        [sys.executable, "-c", script], env={"PYTHONPATH": target}, text=True
    )
    names = ["bin/gpupasses", "libexec/gpupasses/libgpupasses.so"]
    assert paths.splitlines() == [f"{target}/{name}" for name in names]


@pytest.mark.skipif(
    any(map(os.path.exists, ["/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"])),
    reason="the system's CUDA comes before the wheels",
)
def test_the_extra_brings_ptxas_and_libdevice():
    command = gpupasses.command_path()
    report = subprocess.check_output([command, "doctor"], env={}, text=True)
    for name in ("ptxas", "libdevice.10.bc"):
        assert re.search(rf"^ok +{name} +{re.escape(sys.prefix)}/", report, re.M)
    cubin = subprocess.check_output(
        [command, "compile", "--arch=sm_90", "--emit=cubin", "--options=vendor"],
        input=erf_kernel.source("sm_90").encode(),
        env={},
    )
    assert cubin.startswith(ELF_MAGIC)


@pytest.mark.parametrize("example", ["integer-power", "vector-math"])
@pytest.mark.parametrize("arch, emit", [("sm_90", "ptx"), ("gfx90a", "hsaco")])
def test_the_code_is_that_of_the_command_with_libllvm(prefix, example, arch, emit):
    source = REPOSITORY / "examples" / "ir" / f"{example}.ll"
    arguments = ["compile", source, "--arch", arch, "--emit", emit]
    ours, theirs = (
        subprocess.check_output([command, *arguments])
        for command in (gpupasses.command_path(), prefix / "bin" / "gpupasses")
    )
    assert ours == theirs


def test_an_error_of_lld_is_reported_and_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    source = erf_kernel.source("gfx90a", "absent").replace("declare", "declare hidden")
    with pytest.raises(gpupasses.CompileError, match="(?s)ld.lld failed.*absent"):
        gpupasses.compile(source, "gfx90a", emit="hsaco", whole_program=False)
    assert list(tmp_path.iterdir()) == []


def test_the_package_runs_the_command():
    version = run_alone(Path(sys.prefix), "python", "-m", "gpupasses", "--version")
    assert re.fullmatch(
        r"gpupasses \S+ \(LLVM 22\)\nLLVM 22\.\d+\.\d+, linked in, with lld\n", version
    )


def test_the_plugin_loads_into_opt():
    opt = shutil.which("opt") or pytest.skip("needs opt")
    load = [f"-load-pass-plugin={gpupasses.plugin_path()}", "-passes=gpu-legalize"]
    ir = subprocess.check_output(
        [opt, *load, "-mtriple=nvptx64-nvidia-cuda", "-mcpu=sm_90", "-S"],
        input=erf_kernel.source("sm_90"),
        text=True,
    )
    assert "@kernel(" in ir and "call double @erf" not in ir
