// REQUIRES: clang, ld.lld
// DEFINE: %{nvptx} = clang -fpass-plugin=%plugin --target=nvptx64-nvidia-cuda -march=sm_90 -Xclang -target-feature -Xclang +ptx80 -S
// DEFINE: %{amdgpu} = clang -fpass-plugin=%plugin --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -fno-lto -c

// RUN: %{nvptx} -O0 -g %s -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %{nvptx} -O2 %s -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %{nvptx} -x c++ -Os -ffast-math %s -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %{amdgpu} -O0 -g %s -o %t.o && ld.lld -shared --no-undefined %t.o -o %t.hsaco
// RUN: %{amdgpu} -x c++ -O2 %s -o %t.o && ld.lld -shared --no-undefined %t.o -o %t.hsaco

// RUN: not env GPUPASSES_ROCM_BITCODE=%t.absent %{amdgpu} -O2 -g %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not='Stack dump'

// RUN: clang -O2 -c %s -o %t.without
// RUN: clang -O2 -c %s -o %t.with -fpass-plugin=%plugin
// RUN: cmp %t.with %t.without

__attribute__((visibility("protected"))) void f(double *data, int n) {
  // CHECK: clang.c:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}__ocml_sin_f64 is needed, but cannot use
  *data = __builtin_powi(__builtin_sin(*data), n);
}
