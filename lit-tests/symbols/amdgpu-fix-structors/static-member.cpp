// Textual IR cannot express what clang builds here.

// REQUIRES: clang
// RUN: clang -fpass-plugin=%plugin --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -c -emit-llvm %s -o %t.bc
// RUN: opt -passes=verify -S %t.bc | FileCheck %s
// RUN: gpupasses compile %t.bc --arch gfx90a -o %t.hsaco

// CHECK: @llvm.global_ctors = {{.*}} ptr addrspacecast (ptr addrspace(1) @_ZN7CounterIiE5startE to ptr)

volatile int seed;

template <typename T> struct Counter {
  static inline T start = seed;
};

int start() { return Counter<int>::start; }
