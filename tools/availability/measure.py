"""Finds out on which processors a back end compiles an intrinsic."""

from dataclasses import dataclass, field

import sample_calls
from sample_calls import Call, Intrinsic
from vendors import ALWAYS, Vendor

Support = dict[str, int]
"""The processors that have something, each with its condition."""


@dataclass
class Finding:
    support: Support = field(default_factory=dict)
    """Of any overload. It is empty if no sample compiled anywhere, and nothing is known."""
    overloads: dict[str, Support] = field(default_factory=dict)


def support_of(vendor: Vendor, processors: list[str], kernels: list[str]) -> Support:
    found, guess = {}, ALWAYS
    for cpu in processors:
        if (condition := vendor.condition(cpu, kernels, guess)) is not None:
            found[cpu] = guess = condition
    return found


def merge(vendor: Vendor, into: Support, more: Support) -> bool:
    """Says whether `more` has added anything."""
    before = dict(into)
    for cpu, condition in more.items():
        into[cpu] = vendor.either(into.get(cpu, condition), condition)
    return into != before


def scout(vendor: Vendor, calls: list[Call]) -> dict[str, tuple[Support, list[str]]]:
    """For each overload, its support among the scouts and the kernels that show it."""
    everywhere = dict.fromkeys(vendor.scouts, ALWAYS)
    found: dict[str, tuple[Support, list[str]]] = {}
    for immediate in calls[0].immediates():
        for call in calls:
            support, witnesses = found.setdefault(call.overload, ({}, []))
            kernels = call.kernels(vendor.convention, immediate)
            if support != everywhere and merge(
                vendor, support, support_of(vendor, vendor.scouts, kernels)
            ):
                witnesses += kernels
        if any(support for support, _ in found.values()):
            break
    return found


def measure(vendor: Vendor, intrinsic: Intrinsic) -> Finding:
    finding, calls = Finding(), sample_calls.calls(intrinsic)
    others = [cpu for cpu in vendor.processors if cpu not in vendor.scouts]
    for overload, (support, kernels) in scout(vendor, calls).items() if calls else []:
        if support == dict.fromkeys(vendor.scouts, ALWAYS):
            support = dict.fromkeys(vendor.processors, ALWAYS)
        elif support:
            support |= support_of(vendor, others, kernels)
        finding.overloads[overload] = support
        merge(vendor, finding.support, support)
    return finding
