"""The C API of the LLVM that LLVM_CONFIG names, as far as these tools need it."""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_char_p, c_int, c_size_t, c_uint, c_void_p
from typing import Any


def config(*question: str) -> str:
    command = [os.environ["LLVM_CONFIG"], *question]
    return subprocess.check_output(command, text=True).strip()


MAJOR = int(config("--version").split(".")[0])
BINARIES = config("--bindir")

_library = ctypes.CDLL(config("--link-shared", "--libfiles"), ctypes.RTLD_GLOBAL)


def _bind(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *parameters)((f"LLVM{name}", _library))


ERROR, WARNING = 0, 1
_RETURN_STATUS = 2

_ref = c_void_p
_create_context = _bind("ContextCreate", _ref)
_dispose_context = _bind("ContextDispose", None, _ref)
_create_buffer = _bind(
    "CreateMemoryBufferWithMemoryRangeCopy", _ref, c_char_p, c_size_t, c_char_p
)
buffer_start = _bind("GetBufferStart", _ref, _ref)
buffer_size = _bind("GetBufferSize", c_size_t, _ref)
_parse = _bind("ParseIRInContext", c_int, _ref, _ref, _ref, _ref)
_verify = _bind("VerifyModule", c_int, _ref, c_int, _ref)

named_function = _bind("GetNamedFunction", _ref, _ref, c_char_p)
parameter = _bind("GetParam", _ref, _ref, c_uint)
type_of = _bind("TypeOf", _ref, _ref)
print_type = _bind("PrintTypeToString", c_char_p, _ref)
value_name = _bind("GetValueName", c_char_p, _ref)
value_type = _bind("GlobalGetValueType", _ref, _ref)
return_type = _bind("GetReturnType", _ref, _ref)
parameter_count = _bind("CountParams", c_uint, _ref)
attribute_kind = _bind("GetEnumAttributeKindForName", c_uint, c_char_p, c_size_t)
attribute_at = _bind("GetEnumAttributeAtIndex", _ref, _ref, c_uint, c_uint)
intrinsic_id = _bind("LookupIntrinsicID", c_uint, c_char_p, c_size_t)
declare_intrinsic = _bind("GetIntrinsicDeclaration", _ref, _ref, c_uint, _ref, c_size_t)

find_target = _bind("GetTargetFromTriple", c_int, c_char_p, _ref, _ref)
create_machine = _bind(
    "CreateTargetMachine", _ref, _ref, *[c_char_p] * 3, c_int, c_int, c_int
)
emit = _bind("TargetMachineEmitToMemoryBuffer", c_int, _ref, _ref, c_int, _ref, _ref)

FatalErrorHandler = ctypes.CFUNCTYPE(None, c_char_p)
_DiagnosticHandler = ctypes.CFUNCTYPE(None, _ref, _ref)
install_fatal_error_handler = _bind("InstallFatalErrorHandler", None, FatalErrorHandler)
_set_diagnostic_handler = _bind(
    "ContextSetDiagnosticHandler", None, _ref, _DiagnosticHandler, _ref
)
_severity = _bind("GetDiagInfoSeverity", c_int, _ref)

for _target in ("NVPTX", "AMDGPU"):
    for _part in ("TargetInfo", "Target", "TargetMC", "AsmPrinter"):
        _bind(f"Initialize{_target}{_part}", None)()


@contextmanager
def parsed(ir: str) -> Iterator[tuple[int | None, list[int]]]:
    """The module if it is valid, and a list that gains the severity of each error and warning."""
    severities: list[int] = []

    def collect(diagnostic: int, _: int) -> None:
        if (severity := _severity(diagnostic)) in (ERROR, WARNING):
            severities.append(severity)

    context, text = _create_context(), ir.encode()
    handler = _DiagnosticHandler(collect)
    _set_diagnostic_handler(context, handler, None)
    module, message = _ref(), _ref()
    buffer = _create_buffer(text, len(text), b"")
    failed = _parse(context, buffer, ctypes.byref(module), ctypes.byref(message))
    is_valid = not failed and not _verify(module, _RETURN_STATUS, None)
    yield module.value if is_valid else None, severities
    _dispose_context(context)
