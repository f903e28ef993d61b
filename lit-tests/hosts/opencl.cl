// REQUIRES: clang, ld.lld
// DEFINE: %{amdgpu} = clang -fpass-plugin=%plugin --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -cl-no-stdinc -fno-lto -O2 -c %s -o %t.o
// RUN: %{amdgpu} && ld.lld -shared --no-undefined %t.o -o %t.hsaco
// RUN: %{amdgpu} %link-ocml && ld.lld -shared --no-undefined %t.o -o %t.hsaco
// RUN: clang -fpass-plugin=%plugin --target=nvptx64-nvidia-cuda -march=sm_75 -cl-no-stdinc -O2 -S -emit-llvm %s -o - | %to-binary sm_75

typedef double double4 __attribute__((ext_vector_type(4)));

kernel void waves(global double4 *data) {
  *data = __builtin_elementwise_log(__builtin_elementwise_cos(*data));
}
