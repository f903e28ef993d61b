// The same builtin is bare in CUDA, and ordered in C++.

// REQUIRES: clang
// DEFINE: %{clang} = clang -fpass-plugin=%plugin -O2 -S -o - -nogpulib
// RUN: %{clang} --cuda-device-only --cuda-gpu-arch=sm_90 --cuda-feature=+ptx80 -nogpuinc %s | FileCheck %s --check-prefix=CUDA
// RUN: %{clang} --target=nvptx64-nvidia-cuda -march=sm_90 --cuda-feature=+ptx80 -x c++ %s | FileCheck %s

// CUDA-NOT: fence
// CUDA: atom.add.u32
// CHECK: fence.sc.sys
// CHECK: atom.acquire.sys.add.u32
#ifdef __CUDA__
__attribute__((device))
#endif
int count(int *counter) {
  return __nvvm_atom_add_gen_i(counter, 1);
}
