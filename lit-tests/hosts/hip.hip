// REQUIRES: clang, ld.lld
// DEFINE: %{device} = clang --cuda-device-only --no-gpu-bundle-output --offload-arch=gfx90a -nogpuinc -fuse-cuid=none %s
// DEFINE: %{linked} = %{device} -nogpulib %link-ocml

// The plugin does not change code that calls only the vendor's math, the native sine included.
// RUN: %{linked} -O3 -S -o %t.without
// RUN: %{linked} -O3 -S -o %t.with -fpass-plugin=%plugin
// RUN: diff %t.with %t.without

// At -Os clang specializes its own copy of pow, so the intrinsic cannot be lowered to that copy.
// RUN: %{linked} -Os -DINTRINSICS -fpass-plugin=%plugin -S -emit-llvm -o - | %to-binary gfx90a
// RUN: %{device} -nogpulib -O2 -DINTRINSICS -fpass-plugin=%plugin -S -emit-llvm -o - | %to-binary gfx90a

#define DEVICE extern "C" __attribute__((device))
DEVICE float __ocml_sin_f32(float), __ocml_native_sin_f32(float);
DEVICE float __ocml_exp_f32(float), __ocml_native_log_f32(float);
DEVICE double __ocml_pow_f64(double, double);

extern "C" __attribute__((global)) void kernel(float *x, double *y, int n) {
  for (int i = 0; i < n; i++)
    x[i] = __ocml_sin_f32(x[i]) + __ocml_native_sin_f32(x[i]);
  *x = __ocml_exp_f32(__ocml_native_log_f32(x[1]));
  y[0] = __ocml_pow_f64(y[0], 2.5) + __ocml_pow_f64(y[1], 2.5);
#ifdef INTRINSICS
  *y += __builtin_pow(y[3], y[4]);
#endif
}
