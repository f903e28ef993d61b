"""Tests of an installed gpupasses. scripts/test-install runs them with the Python of an
environment that has the wheel and its extra `cuda`."""

import os
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--wheel", type=Path, help="the wheel that is installed")
    parser.addoption("--prefix", type=Path, help="an install that links libLLVM")
    parser.addoption(
        "--environment",
        type=Path,
        action="append",
        default=[],
        help="a virtual environment with gpupasses and no extra",
    )


def pytest_generate_tests(metafunc):
    if "bare_environment" in metafunc.fixturenames:
        environments = metafunc.config.getoption("environment")
        metafunc.parametrize("bare_environment", environments, ids=os.path.basename)


@pytest.fixture
def wheel(request):
    return request.config.getoption("wheel") or pytest.skip("needs --wheel")


@pytest.fixture
def prefix(request):
    return request.config.getoption("prefix") or pytest.skip("needs --prefix")


@pytest.fixture(autouse=True)
def outside_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GPUPASSES_OPTIONS", raising=False)
