; RUN: %opt %nvptx -passes=gpu-supply-runtime -S %s | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-supply-runtime -S %s | FileCheck %s
; RUN: %opt %nvptx -passes='gpu-legalize<no-runtime>' -S %s | not grep weak

; A second run changes nothing.
; RUN: %opt %nvptx -passes=gpu-legalize,strip -S < %s > %t.ll
; RUN: %opt %nvptx -passes=gpu-legalize,gpu-legalize,strip -S < %s | diff - %t.ll

; A strong definition wins.
; RUN: echo 'define i32 @abs(i32 %own) { ret i32 %own }' | llvm-link -S %t.ll - | FileCheck %s --check-prefix=LINKED
; LINKED: define i32 @abs(i32 %own)

@vtable = addrspace(1) constant [1 x ptr] [ptr @__cxa_pure_virtual]

; CHECK-LABEL: define void @user(
; CHECK-NEXT: call i32 @abs(i32 %n)
define void @user(i32 %n, ptr %p, ptr addrspace(1) %global, ptr addrspace(3) %shared) {
  call i32 @abs(i32 %n)
  call ptr addrspace(1) @memmove(ptr addrspace(1) %global, ptr addrspace(3) %shared, i32 %n)
  call i64 @strlen(ptr %p)
  call i32 @strcmp(ptr %p)
  call double @cabs(ptr %p)
  call void @abort()
  unreachable
}

; CHECK-LABEL: define weak i32 @abs(
declare i32 @abs(i32)

; CHECK-LABEL: define weak ptr addrspace(1) @memmove(ptr addrspace(1) %0, ptr addrspace(3) %1, i32 %2)
declare ptr addrspace(1) @memmove(ptr addrspace(1), ptr addrspace(3), i32)

; CHECK-LABEL: define weak void @abort()
; CHECK: call void @llvm.trap()
declare void @abort() noreturn

; CHECK-LABEL: define weak void @__cxa_pure_virtual()
; CHECK: call void @llvm.trap()
declare void @__cxa_pure_virtual()

; These stay: the user's own, two with another prototype, and an unused one.
; CHECK-LABEL: define i64 @strlen(
; CHECK-NEXT: ret i64 7
; CHECK: declare i32 @strcmp(ptr)
; CHECK: declare double @cabs(ptr)
; CHECK: declare i32 @memcmp(ptr, ptr, i64)
define i64 @strlen(ptr %text) {
  ret i64 7
}
declare i32 @strcmp(ptr)
declare double @cabs(ptr)
declare i32 @memcmp(ptr, ptr, i64)
