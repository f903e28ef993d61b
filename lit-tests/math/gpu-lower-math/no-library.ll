; A module that compiles without the plugin keeps compiling where there is no library.

; REQUIRES: no-system-cuda
; RUN: %without-cuda %opt -passes='gpu-legalize<vendor>' -S %s 2>&1 | FileCheck %s --implicit-check-not=error

; CHECK: warning: {{.*}}@f: frem on float is left to the back end, whose result is inexact, because no usable libdevice.10.bc was found
; CHECK: %r = frem float %x, %y

; If the user chose the file, it is an error that it is unusable.
; RUN: not env GPUPASSES_LIBDEVICE=%t.absent %opt -passes='gpu-legalize<vendor>' -S %s 2>&1 | FileCheck %s --check-prefix=CHOSEN
; CHOSEN: error: {{.*}}cannot use {{.*}}.absent (GPUPASSES_LIBDEVICE)

target triple = "nvptx64-nvidia-cuda"

define float @f(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}
