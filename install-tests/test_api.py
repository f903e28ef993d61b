"""`gpupasses.compile`."""

import re
import subprocess
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import erf_kernel
import llvmlite.binding
import llvmlite.ir
import pytest
from erf_kernel import ELF_MAGIC

import gpupasses
from gpupasses import CompileError, CompileWarning

pytestmark = pytest.mark.filterwarnings("error::gpupasses.CompileWarning")

NVIDIA, AMD = erf_kernel.source("sm_90"), erf_kernel.source("gfx90a")
CALLER = erf_kernel.source("gfx90a", "helper")
HELPER = """
declare double @erf(double)
define double @helper(double %x) {
  %y = call double @erf(double %x)
  ret double %y
}
"""
# The command warns that it retargets this.
FOR_SM_80 = 'define void @f() "target-cpu"="sm_80" { ret void }\n'


def saved(name, content):
    Path(name).write_bytes(content)
    return Path(name)


def bitcode_of(text):
    return llvmlite.binding.parse_assembly(text).as_bitcode()


def built_helper():
    module, double = llvmlite.ir.Module(), llvmlite.ir.DoubleType()
    signature = llvmlite.ir.FunctionType(double, [double])
    erf = llvmlite.ir.Function(module, signature, "erf")
    helper = llvmlite.ir.Function(module, signature, "helper")
    builder = llvmlite.ir.IRBuilder(helper.append_basic_block())
    builder.ret(builder.call(erf, helper.args))
    return module


FORMS = {
    "text": lambda text: text,
    "text from Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "text as bytes": str.encode,
    "bitcode": bitcode_of,
    "bytearray": lambda text: bytearray(bitcode_of(text)),
    "memoryview": lambda text: memoryview(bitcode_of(text)),
    "path": lambda text: saved("no extension", text.encode()),
    "path like a flag": lambda text: saved("--help", text.encode()),
    "path like standard input": lambda text: saved("-", text.encode()),
    "path as str": lambda text: str(saved("a kernel.bc", bitcode_of(text))),
    "parsed module": llvmlite.binding.parse_assembly,
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_of_input_alone_and_in_a_list(form):
    erf_kernel.check_emulated(gpupasses.compile(form(AMD), "gfx90a", emit="hsaco"))
    ir = [CALLER, form(HELPER)]
    erf_kernel.check_emulated(gpupasses.compile(ir, "gfx90a", emit="hsaco"))


def test_a_module_that_llvmlite_has_built():
    ir = (built_helper(), CALLER)
    erf_kernel.check_emulated(gpupasses.compile(ir, "gfx90a", emit="hsaco"))


@pytest.mark.parametrize(
    "arch, emit, expected",
    [
        ("sm_90", "asm", ".target sm_90"),
        ("sm_90", "ptx", ".target sm_90"),
        ("sm_90", "ir", "define ptx_kernel void @kernel"),
        ("sm_90", "bitcode", b"BC\xc0\xde"),
        ("sm_90", "obj", ELF_MAGIC),
        ("sm_90", "cubin", ELF_MAGIC),
        ("gfx90a", "asm", "s_endpgm"),
        ("gfx90a", "obj", ELF_MAGIC),
    ],
)
def test_emit_decides_between_text_and_bytes(arch, emit, expected):
    output = gpupasses.compile(erf_kernel.source(arch), arch, emit=emit)
    assert type(output) is type(expected) and expected in output


def test_the_level_and_the_features_arrive():
    source = "define void @f() {\n  %unused = alloca i32\n  ret void\n}"
    assert "alloca" in gpupasses.compile(source, "sm_90", emit="ir", opt_level=0)
    assert "alloca" not in gpupasses.compile(source, "sm_90", emit="ir", opt_level="s")
    assert ".version 8.5" in gpupasses.compile(NVIDIA, "sm_90", features="+ptx85")
    wave64 = ["-wavefrontsize32", "+wavefrontsize64"]
    assert ".wavefront_size: 64" in gpupasses.compile(AMD, "gfx1100", features=wave64)


def test_options_replace_those_of_the_environment(monkeypatch):
    monkeypatch.setenv("GPUPASSES_OPTIONS", "no-libm")
    with pytest.raises(CompileError, match="@erf"):
        gpupasses.compile(NVIDIA, "sm_90")
    assert ".entry kernel" in gpupasses.compile(NVIDIA, "sm_90", options="")
    with pytest.raises(CompileError, match="'vendor' and 'portable'"):
        gpupasses.compile(NVIDIA, "sm_90", options=["vendor", "portable"])


@pytest.mark.parametrize(
    "keep, kept",
    [
        (False, "a b"),
        (None, "a b"),
        (True, ""),
        ([], ""),
        ("a", "a"),
        (["a", "b"], "a b"),
    ],
)
def test_keep(keep, kept):
    source = NVIDIA + "define void @a() { ret void }\ndefine void @b() { ret void }"
    ptx = gpupasses.compile(source, "sm_90", keep=keep)
    assert re.findall(r"\.visible \.func (\w+)", ptx) == kept.split()


def test_retarget_and_whole_program():
    for_cpu = 'target triple = "x86_64-unknown-linux-gnu"\n' + HELPER
    with pytest.raises(CompileError, match="x86_64"):
        gpupasses.compile(for_cpu, "sm_90")
    assert "helper" in gpupasses.compile(for_cpu, "sm_90", retarget=True)
    with pytest.raises(CompileError, match="@helper"):
        gpupasses.compile(CALLER, "gfx90a")
    assert "helper" in gpupasses.compile(CALLER, "gfx90a", whole_program=False)


def test_an_error_has_the_message_of_the_command():
    path = saved("caller.ll", CALLER.encode())
    command = [gpupasses.command_path(), "compile", path, "--arch=gfx90a"]
    printed = subprocess.run(command, capture_output=True, text=True).stderr
    with pytest.raises(CompileError) as error:
        gpupasses.compile(path, "gfx90a")
    assert f"error: {error.value}\n" == printed


@pytest.mark.parametrize(
    "ir, arguments, message",
    [
        ("define nonsense", {}, "^<ir>:1:8: "),
        ([AMD, "\nnonsense"], {}, r"^<ir\[1\]>:2:1: "),
        ([HELPER, HELPER], {}, r"twice, in <ir\[0\]> and in <ir\[1\]>"),
        ("", {}, "^<ir> is empty"),
        ("absent.ll", {}, "^cannot read absent.ll"),
        (AMD, {"arch": "gfx1"}, "gfx1"),
        (AMD, {"emit": "exe"}, "'exe'"),
        (AMD, {"opt_level": 4}, "'4'"),
    ],
)
def test_an_error_names_its_cause(ir, arguments, message, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(CompileError, match=message):
        gpupasses.compile(ir, **{"arch": "gfx90a", **arguments})
    assert list(tmp_path.iterdir()) == []


def test_what_is_no_input_is_refused():
    with pytest.raises(TypeError, match="not int"):
        gpupasses.compile([AMD, 5], "gfx90a")
    with pytest.raises(ValueError, match="empty list"):
        gpupasses.compile([], "gfx90a")


def test_a_warning_points_at_the_caller():
    with pytest.warns(CompileWarning, match="sm_80") as caught:
        assert ".target sm_90" in gpupasses.compile(FOR_SM_80, "sm_90")
    [warning] = caught
    assert warning.filename == __file__
    assert not str(warning.message).startswith("warning")


def test_a_warning_does_not_hide_an_error():
    ir = [FOR_SM_80, erf_kernel.source("sm_90", "absent")]
    with pytest.raises(CompileError, match="@absent"):
        gpupasses.compile(ir, "sm_90")
    with pytest.warns(CompileWarning, match="sm_80"), pytest.raises(CompileError):
        gpupasses.compile(ir, "sm_90")


def test_the_log_is_no_warning(monkeypatch, capsys):
    monkeypatch.setenv("GPUPASSES_LOG", "info")
    gpupasses.compile(AMD, "gfx90a")
    assert "ocml.bc" in capsys.readouterr().err


def stand_in_for_the_command(monkeypatch, script):
    command = saved("command", f"#!/bin/sh\n{script}\n".encode()).absolute()
    command.chmod(0o755)
    monkeypatch.setattr("gpupasses._compile.command_path", lambda: command)


def test_each_warning_keeps_its_further_lines(monkeypatch):
    lines = r"warning: a.c:3:9: one\n    two\nptxas warning : three\n"
    stand_in_for_the_command(monkeypatch, f"printf '{lines}' >&2")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        gpupasses.compile(AMD, "gfx90a")
    messages = [str(warning.message) for warning in caught]
    assert messages == ["a.c:3:9: one\n    two", "ptxas warning : three"]


def test_a_command_that_is_killed_raises(monkeypatch):
    stand_in_for_the_command(monkeypatch, "kill -KILL $$")
    with pytest.raises(CompileError, match="signal 9"):
        gpupasses.compile(AMD, "gfx90a")


def test_a_crash_of_llvm_raises():
    # This overflows the stack of LLVM's parser.
    depth = 1_000_000
    with pytest.raises(CompileError, match="(?i)stack|crash|signal"):
        gpupasses.compile(f"%t = type {'[1 x ' * depth}i8{']' * depth}", "sm_90")


def test_threads_get_their_own_results():
    def compile_number(number):
        helper = HELPER.replace("ret double %y", f"ret double {number}.0")
        return gpupasses.compile([CALLER, helper], "gfx90a", emit="hsaco")

    with ThreadPoolExecutor(8) as pool:
        code_objects = list(pool.map(compile_number, range(24)))
    results = [erf_kernel.emulate(code, [-1.0]) for code in code_objects]
    assert results == [[number] for number in range(24)]
    assert code_objects[5] == compile_number(5)


def test_a_type_checker_knows_the_result():
    program = """
import gpupasses
reveal_type(gpupasses.compile("", arch="sm_90"))
reveal_type(gpupasses.compile([b"", ""], arch="sm_90", emit="cubin"))
reveal_type(gpupasses.plugin_path())
"""
    mypy = [sys.executable, "-m", "mypy", "--strict", "-c", program]
    report = subprocess.check_output(mypy, text=True)
    assert re.findall(r'"(?:\w+\.)*(\w+)"', report) == ["str", "bytes", "Path"]
