; RUN: %opt %amdgpu -passes=gpu-split-pointer-casts -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=%if llvm-20+ %{WHOLE%} %else %{SPLIT%} < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null
; RUN: %opt %nvptx -passes=gpu-split-pointer-casts %s | llc -mcpu=sm_90 -o /dev/null

; WHOLE:      %r = addrspacecast <2 x ptr addrspace(3)> %v to <2 x ptr>
; SPLIT:      [[LANE:%.+]] = extractelement <2 x ptr addrspace(3)> %v, i32 1
; SPLIT-NEXT: [[CAST:%.+]] = addrspacecast ptr addrspace(3) [[LANE]] to ptr
; SPLIT:      %r = insertelement <2 x ptr> {{.*}}, ptr [[CAST]], i32 1
define <2 x ptr> @to_generic(<2 x ptr addrspace(3)> %v) {
  %r = addrspacecast <2 x ptr addrspace(3)> %v to <2 x ptr>
  ret <2 x ptr> %r
}
