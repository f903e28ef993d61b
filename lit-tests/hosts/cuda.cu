// REQUIRES: clang
// DEFINE: %{device} = clang -cc1 -triple nvptx64-nvidia-cuda -aux-triple x86_64-linux-gnu -fcuda-is-device -target-cpu sm_90 -target-feature +ptx80 -O3 -S %s
// DEFINE: %{linked} = %{device} -mlink-builtin-bitcode %libdevice

// On request, the plugin does not change code that calls only the vendor's math.
// RUN: %{linked} -o %t.without
// RUN: env 'GPUPASSES_OPTIONS=vendor;no-optimize' %{linked} -o %t.with -fpass-plugin=%plugin
// With an older LLVM, libdevice's own sign operations need gpu-fix-sign-operations.
// RUN: %if llvm-22+ %{ diff %t.with %t.without %}

// By default that code gets the built-in routines.
// RUN: grep -q __internal_accurate_pow %t.without
// RUN: %{linked} -o - -fpass-plugin=%plugin | not grep __internal_accurate_pow

// RUN: %{linked} -DINTRINSICS -fpass-plugin=%plugin -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: %{device} -DINTRINSICS -fpass-plugin=%plugin -o %t.ptx && ptxas -arch=sm_90 %t.ptx -o %t.cubin
// RUN: clang -fpass-plugin=%plugin --cuda-device-only --offload-arch=sm_75 -nocudainc -nocudalib -Xclang -target-feature -Xclang +ptx80 -DINTRINSICS -O0 -S %s -o %t.ptx
// RUN: ptxas -arch=sm_75 %t.ptx -o %t.cubin

#define DEVICE extern "C" __attribute__((device))
DEVICE float __nv_sinf(float), __nv_fast_sinf(float), __nv_exp2f(float);
DEVICE float __nv_fast_powf(float, float), __nv_fmodf(float, float);
DEVICE double __nv_pow(double, double);

extern "C" __attribute__((global)) void kernel(float *x, double *y, int n) {
  for (int i = 0; i < n; i++)
    x[i] = __nv_sinf(x[i]) + __nv_fast_sinf(x[i]) + __nv_exp2f(x[i]);
  *x = __nv_fmodf(__nv_fast_powf(x[1], x[2]), x[3]);
  *y = __nv_pow(y[1], y[2]);
#ifdef INTRINSICS
  *y += __builtin_pow(y[3], y[4]) + __builtin_powi(y[5], n);
#endif
}
