// REQUIRES: clang
// DEFINE: %{clang} = clang -cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_90 -target-feature +ptx80 -fpass-plugin=%plugin -O2 -S -o - %s
// RUN: %{clang} -fcuda-is-device | FileCheck %s --check-prefixes=CUDA%if llvm-21+ %{,C11%}

#define DEVICE extern "C" __attribute__((device))

// CUDA-LABEL: try_lock(
// CUDA-NOT: {{fence|membar|\.sys}}
// CUDA: atom{{.*}}.cas.b32
// CUDA-NOT: {{fence|membar}}
// CUDA: ret;
DEVICE bool try_lock(int *lock) {
  return __nvvm_atom_cas_gen_i(lock, 0, 1) == 0;
}

// C11-LABEL: ordered(
// C11: fence.sc.sys
DEVICE int ordered(int *lock) {
  int expected = 0;
  __atomic_compare_exchange_n(lock, &expected, 1, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  return expected;
}
