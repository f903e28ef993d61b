"""Speed that is promised, and that the whole kernels compute what they should."""

import pytest
from checks import nvidia_only
from suites import memory_speed, vendor_speed, whole_kernels

pytestmark = nvidia_only("compares with nvcc, or takes times")


@pytest.mark.parametrize("benchmark_", vendor_speed.BENCHMARKS, ids=lambda b: b.name)
def test_vendor_mode_is_within_5_percent_of_linking_by_hand(benchmark_):
    ours, by_hand = benchmark_.measure()
    assert ours.seconds <= 1.05 * by_hand.seconds


@pytest.mark.parametrize("benchmark_", whole_kernels.AGAINST_NVCC, ids=lambda b: b.name)
def test_whole_kernel_agrees_with_nvcc(benchmark_):
    ours, _ = benchmark_.measure()
    assert ours.error <= (0 if benchmark_.kernel.is_exact else 64)


@pytest.mark.parametrize("kernel", memory_speed.BENCHMARKS, ids=lambda b: b.name)
def test_memory_kernel_writes_what_nvccs_does(kernel):
    ours, _ = kernel.measure()
    assert ours.error == 0
