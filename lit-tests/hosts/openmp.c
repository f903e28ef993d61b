// The device half of OpenMP offloading. Its runtime is linked later, and
// defines printf and malloc itself.

// REQUIRES: clang
// DEFINE: %{device} = clang -fopenmp -nogpulib -nogpuinc --offload-device-only -fno-math-errno -O2 -S -emit-llvm %s
// RUN: %{device} --offload-arch=sm_80 -fpass-plugin=%plugin -o %t.nvptx.ll
// RUN: FileCheck %s --implicit-check-not=llvm.acos < %t.nvptx.ll
// RUN: llc -mattr=+ptx80 %t.nvptx.ll -o %t.ptx
// RUN: ptxas -arch=sm_80 --compile-only %t.ptx -o %t.o
// RUN: %{device} --offload-arch=gfx90a -fpass-plugin=%plugin -o %t.amdgpu.ll
// RUN: FileCheck %s --implicit-check-not=llvm.acos < %t.amdgpu.ll
// RUN: llc -filetype=obj %t.amdgpu.ll -o %t.o
// RUN: llvm-nm --undefined-only %t.o | FileCheck %s --check-prefix=LEFT --implicit-check-not=acos

// CHECK: define {{.*}}@__omp_offloading_{{.*}}angles
// LEFT: __kmpc_target_init
// LEFT: malloc

void *malloc(unsigned long);

void angles(double *data, void **block, int count) {
#pragma omp target parallel for map(data[ : count], block[ : 1])
  for (int index = 0; index < count; index++) {
    data[index] = __builtin_acos(data[index]);
    *block = malloc(8);
  }
}
