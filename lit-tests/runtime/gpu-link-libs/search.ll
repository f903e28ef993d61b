; The list of search paths is tested in passes/src/libraries/search.rs.

; REQUIRES: no-system-cuda
; RUN: rm -rf %t && mkdir -p %t/broken/nvvm/libdevice %t/good/nvvm/libdevice
; RUN: echo rubbish > %t/broken/nvvm/libdevice/libdevice.10.bc
; RUN: ln -s %libdevice %t/good/nvvm/libdevice/libdevice.10.bc

; RUN: not %without-cuda CUDA_HOME=%t/broken %opt -passes=gpu-link-libs -S %s 2>&1 | FileCheck %s
; CHECK: error: {{.*}}no usable libdevice.10.bc was found; install the CUDA toolkit {{.*}} Tried:
; CHECK-NEXT: broken/nvvm/libdevice/libdevice.10.bc (it is damaged
; CHECK-NEXT: /usr/local/cuda/nvvm/libdevice/libdevice.10.bc

; RUN: %without-cuda GPUPASSES_LIBDEVICE= CUDA_HOME=%t/broken CUDA_PATH=%t/good %opt -passes=gpu-link-libs %s | %to-binary sm_90

; A later link may still bring the library.
; RUN: %without-cuda %opt -passes='gpu-legalize<no-verify>' -S %s | FileCheck %s --check-prefix=LATER
; LATER: declare double @__nv_erf(double)

target triple = "nvptx64-nvidia-cuda"

declare double @__nv_erf(double)

define double @f(double %x) {
  %r = call double @__nv_erf(double %x)
  ret double %r
}
