"""Prepares the device. Where that is an NVIDIA GPU and there is none, all tests skip."""

import pytest
import suites
from harness import cuda
from harness.cubin import assemble_all
from harness.target import TARGET

# The emulator's own tests need LLVM and no device, so they run only when named.
collect_ignore = ["emulator"]


@pytest.fixture(scope="session", autouse=True)
def gpu() -> None:
    if TARGET.is_amd:
        return
    if reason := cuda.missing_gpu():
        pytest.skip(reason)
    programs = (program for suite in suites.load([]) for program in suite.PROGRAMS)
    assemble_all(program for program in programs if program.portable_file.exists())


def pytest_report_header() -> str:
    return f"device: {'emulated ' if TARGET.is_amd else ''}{TARGET.name}"


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Under `-v`, lists the worst errors that tests recorded, where above half an ULP."""
    if terminalreporter.config.get_verbosity() <= 0:
        return
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            if value > 0.5:
                terminalreporter.write_line(f"{report.nodeid}: {name} {value:.3f} ULP")
