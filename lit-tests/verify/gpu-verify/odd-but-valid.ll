; None of this is refused, and all of it compiles, with 32-bit pointers too.
; RUN: %opt %nvptx -passes=gpu-legalize %s | llc -mcpu=sm_90 -o /dev/null
; RUN: %opt -mtriple=nvptx-nvidia-cuda -passes=gpu-legalize %s | llc -mcpu=sm_90 | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-legalize %s | llc -mcpu=gfx90a -o /dev/null

; CHECK: .address_size 32
; CHECK: .u32 table[2] = {70000, __unnamed_{{[0-9]}}};
@0 = addrspace(1) global i24 1
@table = addrspace(1) global { i24, ptr addrspace(1) } { i24 70000, ptr addrspace(1) @0 }

define void @"not UTF-8: \C0"(ptr %p) noinline {
  call void asm sideeffect "", "r,~{memory}"(ptr %p)
  ret void
}

define void @1(ptr %p) {
  musttail call void @"not UTF-8: \C0"(ptr %p)
  ret void
}

define void @unwinds(ptr %p) personality ptr @personality {
  invoke void @1(ptr %p) to label %end unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
end:
  ret void
}

declare i32 @personality(...)
