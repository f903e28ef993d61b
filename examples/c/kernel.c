#ifdef __NVPTX__
#define KERNEL __attribute__((nvptx_kernel))
#define THREAD __nvvm_read_ptx_sreg_tid_x()
#else
#define KERNEL __attribute__((amdgpu_kernel))
#define THREAD __builtin_amdgcn_workitem_id_x()
#endif

KERNEL void sine_power(double *data, int exponent) {
  data[THREAD] = __builtin_powi(__builtin_sin(data[THREAD]), exponent);
}
