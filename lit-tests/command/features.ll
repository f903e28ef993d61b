; The back end would delete the kernel and report nothing, even with the plugin's passes turned off.

; DEFINE: %{compile} = gpupasses compile %s --options off
; RUN: %if llvm-21+ %{ not %{compile} --arch gfx1250 2>&1 | FileCheck %s -DNEED=wave64 %}
; RUN: not %{compile} --arch gfx908 --features=-wavefrontsize64,+wavefrontsize32 2>&1 | FileCheck %s -DNEED=wave32
; RUN: not %{compile} --arch gfx90a --features +gfx11-insts 2>&1 | FileCheck %s -DNEED=+gfx11-insts
; CHECK: error: @kernel is compiled for [[NEED]], which gfx{{.*}} does not have

; The old processor's other features stay behind.
; RUN: %{compile} --arch gfx1100 | FileCheck %s --check-prefix=KEPT
; KEPT: .amdhsa_kernel kernel

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel() "target-cpu"="gfx90a" "target-features"="+s-memtime-inst,+wavefrontsize64" {
  ret void
}
