; RUN: %opt -passes=nvptx-fix-globals %s | llc -mcpu=sm_90 -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %if ptxas %{ ptxas -arch=sm_90 -c %t.ptx -o %t.o %}

target triple = "nvptx64-nvidia-cuda"

; CHECK: .extern .global .align 1 .b8 ready[1];
@ready = external addrspace(1) global i1
; CHECK: .extern .const .align 4 .b8 enabled[1];
@enabled = external addrspace(4) global i1, align 4
; CHECK: .visible .global .align 1 .u8 own;
@own = addrspace(1) global i1 false

define void @publish() {
  %value = load i1, ptr addrspace(4) @enabled
  store i1 %value, ptr addrspace(1) @ready
  ret void
}
