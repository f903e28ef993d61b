// clang reads the low half of the execution mask with a 32-bit ballot, which loses no vote.

// REQUIRES: clang
// DEFINE: %{clang} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -Werror -fpass-plugin=%plugin -S -o - %s
// RUN: %{clang} -O0 | FileCheck %s
// RUN: %{clang} -O2 | FileCheck %s

// CHECK: exec
unsigned low_half(void) { return __builtin_amdgcn_read_exec_lo(); }
