; Each name says whether the function must be convergent: `yes_` always, `open_` unless the module
; is the whole program, and `no_` never.

; RUN: split-file %s %t
; DEFINE: %{infer} = %opt -S -passes=gpu-infer-convergent
; DEFINE: %{check} = %python %S/Inputs/check_marks.py

; RUN: %{infer} %nvptx %t/calls.ll | %{check} yes_ open_
; RUN: %{infer} %amdgpu %t/calls.ll | %{check} yes_ open_
; RUN: %opt %amdgpu -S -passes='gpu-infer-convergent<whole-program>' %t/calls.ll | %{check} yes_
; RUN: %{infer} %nvptx %t/undefined.ll | %{check} yes_
; RUN: %{infer} %t/nvptx.ll | %{check} yes_
; RUN: %{infer} %t/amdgpu.ll | %{check} yes_
; RUN: %{infer} %t/tokens.ll | %{check} yes_
; RUN: %opt %nvptx -S -passes='gpu-infer-convergent<whole-program>' %t/sites.ll | FileCheck %t/sites.ll

;--- calls.ll
declare void @yes_barrier() convergent
declare void @no_plain() nosync

define void @yes_outer() noinline optnone {
  call void @yes_inner()
  ret void
}
define void @yes_inner() {
  call void @yes_barrier()
  call void @no_callee()
  ret void
}
define void @no_callee() {
  call void @no_callee()
  ret void
}

define void @yes_ping() {
  call void @yes_pong()
  ret void
}
define void @yes_pong() {
  call void @yes_ping()
  call void @yes_inner()
  ret void
}

define void @yes_call_site() {
  call void @no_plain() convergent
  ret void
}
define void @no_stale_call_site() {
  call void @no_callee() convergent
  ret void
}

define void @yes_invoke() personality ptr null {
  invoke void @yes_inner() to label %done unwind label %pad
pad:
  %exception = landingpad ptr cleanup
  unreachable
done:
  ret void
}

@table = addrspace(1) global ptr @no_callee
define void @open_indirect(ptr %f) {
  call void %f()
  ret void
}

;--- undefined.ll
declare void @yes_elsewhere()
declare i32 @yes_without_memory() memory(none)
declare void @yes_forever() noreturn
declare void @yes_address_taken()
declare void @no_unused()
declare void @no_panic() cold noreturn
declare double @sin(double)
declare double @sinpi(double)
declare i32 @memcmp(ptr, ptr, i64)
declare { double, double } @__muldc3(double, double, double, double)

@table = addrspace(1) global ptr @yes_address_taken

define void @yes_caller() {
  call void @yes_elsewhere()
  call i32 @yes_without_memory()
  call void @yes_forever()
  unreachable
}
define void @no_library(double %x, ptr %p) {
  call double @sin(double %x)
  call double @sinpi(double %x)
  call i32 @memcmp(ptr %p, ptr %p, i64 3)
  call { double, double } @__muldc3(double %x, double %x, double %x, double %x)
  call void @no_panic()
  unreachable
}

;--- nvptx.ll
target triple = "nvptx64-nvidia-cuda"
declare void @llvm.nvvm.bar.warp.sync(i32)
declare float @__nv_sinf(float)
declare void @__assertfail(ptr, ptr, i32, ptr, i64)

define void @yes_intrinsic() {
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  ret void
}
define void @yes_barrier() {
  call void asm sideeffect "{ .reg .pred p;@p bar.arrive 0, 64; }", ""()
  ret void
}
define i32 @yes_without_side_effects(i32 %x) {
  %r = call i32 asm "redux.sync.add.s32 $0, $1, -1;", "=r,r"(i32 %x) memory(none)
  ret i32 %r
}
define void @no_per_thread(float %x) {
  call void asm sideeffect "membar.gl; cp.async.wait_all;", ""()
  call float @__nv_sinf(float %x)
  call void @__assertfail(ptr null, ptr null, i32 0, ptr null, i64 1)
  ret void
}

;--- amdgpu.ll
target triple = "amdgcn-amd-amdhsa"
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare i32 @__ockl_wfred_add_i32(i32)
declare float @__ocml_sin_f32(float)

define i64 @yes_intrinsic(i1 %vote) {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  ret i64 %r
}
define i32 @yes_library(i32 %x) {
  %r = call i32 @__ockl_wfred_add_i32(i32 %x)
  ret i32 %r
}
define void @yes_assembly() {
  call void asm sideeffect "s_barrier", ""()
  ret void
}
define void @no_per_thread(float %x) {
  call void asm sideeffect "", "v"(float %x)
  call float @__ocml_sin_f32(float %x)
  ret void
}

;--- tokens.ll
; Marking the declaration would mix controlled and uncontrolled convergence, which is invalid.
target triple = "amdgcn-amd-amdhsa"
declare token @llvm.experimental.convergence.entry()
declare void @no_elsewhere()

define void @yes_controlled() convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @no_elsewhere()
  ret void
}

;--- sites.ll
declare void @barrier() convergent
define void @wait() {
  call void @barrier()
  ret void
}
define void @plain() {
  ret void
}
@second_name = alias void (), ptr @wait
@plain_name = alias void (), ptr @plain

; CHECK:      define void @calls(ptr %f) [[CONVERGENT:#[0-9]+]]
; CHECK-NEXT: call void %f() [[CONVERGENT]]
; CHECK-NEXT: call void @second_name() [[CONVERGENT]]
; CHECK-NEXT: call void @wait(i32 1) [[CONVERGENT]]
; CHECK-NEXT: call void asm sideeffect "bar.sync 0;", ""() [[CONVERGENT]]
; CHECK-NEXT: call void @plain_name(){{$}}
; CHECK:      attributes [[CONVERGENT]] = { convergent }
define void @calls(ptr %f) {
  call void %f()
  call void @second_name()
  call void @wait(i32 1)
  call void asm sideeffect "bar.sync 0;", ""()
  call void @plain_name()
  ret void
}
