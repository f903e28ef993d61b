; Refused exactly where this LLVM's back end fails.
; RUN: split-file %s %t
; RUN: %if !llvm-19+ %{ not %} %opt %nvptx -passes=gpu-verify -disable-output %t/alloca.ll
; RUN: %if !llvm-19+ %{ not %} llc %nvptx -mcpu=sm_90 %t/alloca.ll -o /dev/null
; RUN: %if !llvm-20+ %{ not %} %opt %amdgpu -passes=gpu-verify -disable-output %t/cast.ll
; RUN: %if !llvm-20+ %{ not %} llc %amdgpu -mcpu=gfx90a %t/cast.ll -o /dev/null
; RUN: %if !llvm-19+ %{ not %} %opt %amdgpu -passes=gpu-verify -disable-output %t/variadic.ll
; RUN: %if !llvm-19+ %{ not %} llc %amdgpu -mcpu=gfx90a %t/variadic.ll -o /dev/null
; RUN: %if !llvm-22+ %{ not %} %opt %nvptx -mcpu=sm_90 -passes=gpu-verify -disable-output %t/atomic.ll
; RUN: %if llvm-22+ %{ llc %nvptx -mcpu=sm_90 -mattr=+ptx84 %t/atomic.ll -o /dev/null %}
; RUN: %if llvm-21+ %{ not %} %command compile --arch sm_90 %t/bundle.ll -O0 -o %t.ptx
; RUN: %if !llvm-22+ %{ not %} %command compile --arch sm_90 %t/deopt.ll -O0 -o %t.ptx
; RUN: %if llvm-19 || llvm-22+ %{ not %} %opt %nvptx -passes=gpu-verify -disable-output %t/resume.ll
; RUN: %if llvm-19 || llvm-22+ %{ not --crash %} llc %nvptx -mcpu=sm_90 %t/resume.ll -o /dev/null
; RUN: %if !llvm-20+ %{ not %} %opt %nvptx -passes=gpu-verify -disable-output %t/arguments.ll
; RUN: llc %nvptx -mcpu=sm_90 %t/arguments.ll -o %t.ptx
; RUN: %if !llvm-20+ %{ not %} ptxas -c -arch=sm_90 %t.ptx -o %t.o

;--- arguments.ll
define i32 @first(i32 %a, i32 %b) {
  ret i32 %a
}
define i32 @f() {
  %r = call i32 @first(i32 1)
  ret i32 %r
}
;--- alloca.ll
define ptr @f(i32 %n) {
  %slot = alloca i32, i32 %n
  ret ptr %slot
}
;--- cast.ll
define ptr addrspace(3) @f(ptr addrspace(1) %p) {
  %shared = addrspacecast ptr addrspace(1) %p to ptr addrspace(3)
  ret ptr addrspace(3) %shared
}
;--- variadic.ll
declare void @trace(i32, ...)
define void @f() {
  call void (i32, ...) @trace(i32 1, i32 2)
  ret void
}
;--- atomic.ll
define void @f(ptr %p) {
  atomicrmw xchg ptr %p, i128 1 monotonic
  ret void
}
;--- bundle.ll
define void @f(ptr %callee) {
  call void %callee() [ "roots"(ptr %callee) ]
  ret void
}
;--- deopt.ll
define void @f(ptr %callee) {
  call void %callee() [ "deopt"() ]
  ret void
}
;--- resume.ll
declare i32 @personality(...)
define void @f({ ptr, i32 } %exception) personality ptr @personality {
  resume { ptr, i32 } %exception
}
