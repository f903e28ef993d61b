#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __NVPTX__
#define KERNEL __attribute__((nvptx_kernel))
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#else
#define KERNEL __attribute__((amdgpu_kernel))
#define THREAD __builtin_amdgcn_workitem_id_x()
#endif

KERNEL void hello(void) {
  size_t thread = THREAD;
  assert(thread < 32);
  double *sines = calloc(thread + 1, sizeof *sines);
  for (size_t index = 1; index <= thread; index++)
    sines[index] = sines[index - 1] + sin(index);
  printf("thread %zu: the sum of sines is %.4f\n", thread, sines[thread]);
  free(sines);
}
