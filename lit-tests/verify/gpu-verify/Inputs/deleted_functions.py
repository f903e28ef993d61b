"""Compares gpu-verify with the back end, on a function for each processor and feature.

Usage: deleted_functions.py PLUGIN PROCESSOR...
"""

import re
import subprocess
import sys

PLUGIN, *PROCESSORS = sys.argv[1:]
TRIPLE = "-mtriple=amdgcn-amd-amdpal"
DELETER = "amdgpu-remove-incompatible-functions"


def messages(*command: str, module: str = "") -> str:
    return subprocess.run(
        command, input=module, capture_output=True, text=True, check=True
    ).stderr


listing = messages("llc", TRIPLE, "-mattr=help", "-o", "/dev/null")
features = re.findall(r"^  (\S+) +- ", listing.split("Available features")[1], re.M)
module = "".join(
    f'define void @"{cpu} {feature}"() "target-cpu"="{cpu}" "target-features"="+{feature}"'
    "{ ret void }\n"
    for cpu in PROCESSORS
    for feature in features
    # No processor has wave16, and a feature is not the way to ask for gfx1250.
    if feature not in ("wavefrontsize16", "gfx1250-insts")
)

llc = ("llc", TRIPLE, "-O0", f"-stop-after={DELETER}", f"-pass-remarks={DELETER}")
opt = ("opt", TRIPLE, f"-load-pass-plugin={PLUGIN}", "-passes=gpu-verify", "-S")
deleted = set(re.findall(r"function '(.*)'", messages(*llc, module=module)))
named = set(re.findall(r'@"(.*)": needs', messages(*opt, module=module)))
assert deleted and deleted == named, sorted(deleted ^ named)
