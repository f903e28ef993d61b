"""Skips every test where there is no GPU, and else assembles all programs at once."""

import pytest
import suites
from harness import device
from harness.cubin import assemble_all


@pytest.fixture(scope="session", autouse=True)
def gpu() -> None:
    if reason := device.missing_gpu():
        pytest.skip(reason)
    programs = (program for suite in suites.load([]) for program in suite.PROGRAMS)
    assemble_all(program for program in programs if program.portable_file.exists())


def pytest_terminal_summary(terminalreporter: pytest.TerminalReporter) -> None:
    """Under `-v`, lists the worst errors that tests recorded, where above half an ULP."""
    if terminalreporter.config.get_verbosity() <= 0:
        return
    for report in terminalreporter.getreports("passed"):
        for name, value in report.user_properties:
            if value > 0.5:
                terminalreporter.write_line(f"{report.nodeid}: {name} {value:.3f} ULP")
