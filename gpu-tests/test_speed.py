"""Speed that is promised, and that the whole kernels compute what they should."""

import pytest
from checks import nvidia_only
from suites import memory_speed, vendor_speed, whole_kernels

pytestmark = nvidia_only("compares with nvcc, or takes times")


@pytest.mark.parametrize("benchmark_", vendor_speed.BENCHMARKS, ids=lambda b: b.name)
def test_vendor_mode_is_within_5_percent_of_linking_by_hand(benchmark_):
    ours, by_hand = benchmark_.measure()
    assert ours.seconds <= 1.05 * by_hand.seconds


@pytest.mark.parametrize("kernel", whole_kernels.BENCHMARKS, ids=lambda b: b.name)
def test_whole_kernel_is_about_as_accurate_as_nvcc(kernel):
    ours, nvcc = kernel.measure()
    assert ours.error <= 2 * nvcc.error < 100


@pytest.mark.parametrize("kernel", memory_speed.BENCHMARKS, ids=lambda b: b.name)
def test_memory_kernel_writes_what_nvccs_does(kernel):
    ours, _ = kernel.measure()
    assert ours.error == 0
