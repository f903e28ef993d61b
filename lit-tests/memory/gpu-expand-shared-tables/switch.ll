; From LLVM 20, the optimizer turns this switch into a lookup table.
; RUN: %opt -mcpu=sm_90 -passes='default<O2>' %s | %to-binary sm_90

target triple = "nvptx64-nvidia-cuda"

@red = addrspace(3) global [8 x float] undef
@green = addrspace(3) global [8 x float] undef
@blue = addrspace(3) global [8 x float] undef

define void @write(i8 %channel, float %x) {
entry:
  switch i8 %channel, label %store [ i8 0, label %first
                                     i8 1, label %second
                                     i8 2, label %third ]
first:
  br label %store
second:
  br label %store
third:
  br label %store
store:
  %p = phi ptr addrspace(3) [ null, %entry ], [ @red, %first ], [ @green, %second ], [ @blue, %third ]
  store float %x, ptr addrspace(3) %p
  ret void
}
