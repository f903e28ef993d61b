; What no kernel or other module can reach is deleted instead of refused.
; RUN: %opt %nvptx -passes=gpu-verify -S %s | FileCheck %s --implicit-check-not=@dead
; RUN: %opt %amdgpu -passes=gpu-verify %s | llc -mcpu=gfx90a -o /dev/null

@dead.local = internal thread_local addrspace(1) global i32 0
@dead.ring = internal addrspace(1) global ptr addrspace(1) @dead.ring

define internal fp128 @dead.square(fp128 %x) {
  store i32 1, ptr addrspace(1) @dead.local
  %r = fmul fp128 %x, %x
  ret fp128 %r
}

define linkonce_odr fp128 @dead.caller(fp128 %x) {
  %r = call fp128 @dead.square(fp128 %x)
  ret fp128 %r
}

; CHECK: define void @live()
define void @live() {
  ret void
}
