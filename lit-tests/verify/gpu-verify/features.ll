; AMDGPU silently deletes a function that has a feature which its processor lacks.

; RUN: split-file %s %t
; DEFINE: %{verify} = %opt %amdgpu -passes=gpu-verify -disable-output

; RUN: not %{verify} -mcpu=gfx90a -mattr=+wavefrontsize32 %t/kernel.ll 2>&1 | FileCheck %s -DFEATURE=wavefrontsize32
; RUN: not %{verify} -mcpu=gfx1100 -mattr=+s-memtime-inst %t/kernel.ll 2>&1 | FileCheck %s -DFEATURE=s-memtime-inst
; RUN: not %{verify} -mcpu=gfx942 -mattr=+gfx10 %t/kernel.ll 2>&1 | FileCheck %s -DFEATURE=
; RUN: %if llvm-21+ %{ not %{verify} -mcpu=gfx1250 -mattr=+wavefrontsize64 %t/kernel.ll 2>&1 | FileCheck %s -DFEATURE=wavefrontsize64 %}
; CHECK: error: {{.*}}@kernel: the kernel needs +[[FEATURE]]{{.*}}, which gfx{{.*}} lacks

; RUN: %{verify} -mcpu=gfx90a -mattr=+dot8-insts,-dot8-insts,+dpp %t/kernel.ll 2>&1 | count 0
; RUN: %{verify} -mcpu=gfx1100 -mattr=+wavefrontsize64 %t/kernel.ll 2>&1 | count 0

; RUN: %{verify} -mcpu=gfx90a %t/helpers.ll 2>&1 | FileCheck %s --check-prefix=HELPER --implicit-check-not=warning:
; HELPER: warning: {{.*}}@newer: needs +gfx10-insts, which gfx90a lacks, so it must never be called

; For every feature that LLVM has, the pass names exactly the functions that the back end deletes.
; RUN: %python %S/Inputs/deleted_functions.py %plugin gfx700 gfx942 gfx1200

;--- kernel.ll
define amdgpu_kernel void @kernel() {
  ret void
}

;--- helpers.ll
define internal void @newer() "target-features"="+gfx10-insts" {
  ret void
}
define internal void @unused() "target-features"="+gfx10-insts" {
  ret void
}
define internal void @within_library() "target-features"="+gfx10-insts" {
  ret void
}
define void @__ockl_portable() {
  call void @within_library()
  ret void
}
define amdgpu_kernel void @kernel(i1 %is_newer) {
  call void @__ockl_portable()
  br i1 %is_newer, label %use, label %done
use:
  call void @newer()
  ret void
done:
  ret void
}
