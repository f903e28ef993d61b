// The IR that clang emits for complex numbers and C's functions, which differs by target.
// REQUIRES: clang, ld.lld
// DEFINE: %{clang} = clang -nogpulib -emit-llvm -c %s -o -
// DEFINE: %{legalize} = %opt -passes='gpu-legalize<whole-program>'
// DEFINE: %{nvptx} = --target=nvptx64-nvidia-cuda -march=sm_80 | %{legalize} | llc -mattr=+ptx80 -o /dev/null
// DEFINE: %{amdgpu} = --target=amdgcn-amd-amdhsa -mcpu=gfx90a | %{legalize} | %to-binary gfx90a
// RUN: %{clang} -O0 %{nvptx}
// RUN: %{clang} -O0 -g %{amdgpu}
// RUN: %{clang} -O2 -fno-builtin %{nvptx}
// RUN: %{clang} -O2 -fno-builtin -g %{amdgpu}
// RUN: %{clang} -O2 -Xclang -fexperimental-strict-floating-point -ffp-model=strict %{nvptx}
// RUN: %{clang} -O2 -Xclang -fexperimental-strict-floating-point -ffp-model=strict %{amdgpu}

float _Complex cpowf(float _Complex, float _Complex), casinf(float _Complex);
double _Complex csqrt(double _Complex);
double cabs(double _Complex), tgamma(double), remquo(double, double, int *);
long double hypotl(long double, long double);
int memcmp(const void *, const void *, __SIZE_TYPE__);

void singles(float _Complex *z) {
  z[0] = cpowf(z[1] * z[2], casinf(z[3] / z[4]));
}

double doubles(double _Complex *z, __int128 *n) {
  int quotient;
  double rest = remquo(cabs(csqrt(z[0] / z[1])), n[0] / n[1], &quotient);
  n[2] = tgamma(rest) / hypotl(quotient, rest);
  return memcmp(z, n, quotient);
}
