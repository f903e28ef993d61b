"""The parameters and assertions that several test modules share."""

from collections.abc import Collection

import numpy as np
import pytest
from harness.target import TARGET
from harness.types import DOUBLE, FLOAT, FORMATS, Array, Format


def each_format(formats: Collection[Format]) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("fmt", formats, ids=lambda fmt: fmt.ir)


def nvidia_only(reason: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(TARGET.is_amd, reason=f"NVIDIA only: {reason}")


def amd_only(reason: str) -> pytest.MarkDecorator:
    return pytest.mark.skipif(not TARGET.is_amd, reason=f"AMD only: {reason}")


all_formats = each_format(FORMATS)
wide_formats = each_format((FLOAT, DOUBLE))
# For tests whose references overflow or meet NaNs on purpose.
ignore_numpy_warnings = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def is_absolutely_close(fmt: Format, got: Array, exact: Array) -> Array:
    """For a function whose relative error has no bound near its zeros."""
    slack = max(2.0 ** (5 - fmt.precision), 1e-11) * np.maximum(1, np.abs(exact))
    with np.errstate(invalid="ignore"):
        close: Array = np.isfinite(exact) & (np.abs(fmt.decode(got) - exact) <= slack)
    return close


def assert_none(wrong: Array, *columns: Array, fmt: Format | None = None) -> None:
    """Shows the first wrong rows of `columns`, which are bit patterns if `fmt` is given."""
    __tracebackhide__ = True
    if wrong.any():
        shown = [column[wrong][:5] for column in columns]
        rows = np.column_stack([fmt.decode(c) if fmt else c for c in shown])
        lines = (", ".join(map(str, row)) for row in rows)
        pytest.fail("\n".join([f"{wrong.sum()} wrong; operands and results:", *lines]))


def assert_same(fmt: Format, got: Array, expected: Array, *operands: Array) -> None:
    """Bit for bit, all NaNs being alike."""
    __tracebackhide__ = True
    assert_none(fmt.differ(got, expected), *operands, got, expected, fmt=fmt)
