; PTX has aliases of functions, but not local ones with dots, nor in an initializer.
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %s -o %t.ll 2> %t.err
; RUN: FileCheck %s --check-prefixes=CHECK%if llvm-19+ %{,KEPT%} < %t.ll
; RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning < %t.err
; RUN: %to-binary sm_90 < %t.ll

; CHECK: @vtable = addrspace(1) global [1 x ptr] [ptr @base_destructor]
; KEPT: @complete_destructor = alias
@vtable = addrspace(1) global [1 x ptr] [ptr @complete_destructor]
@complete_destructor = alias void (ptr), ptr @base_destructor
@local.name = internal alias void (ptr), ptr @base_destructor

; WARNING: warning: {{.*}}@setting: {{.*}} if a link replaces this one, it replaces @default too
@setting = weak alias i32, ptr addrspace(1) @default
@default = internal addrspace(1) global i32 1

@quiet = weak alias i32, ptr addrspace(1) @only_listed
@only_listed = internal addrspace(1) global i32 1
@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @only_listed to ptr)], section "llvm.metadata"

define void @base_destructor(ptr %object) noinline {
  %value = load i32, ptr addrspace(1) @default
  store i32 %value, ptr %object
  ret void
}

; CHECK: call void @base_destructor(ptr %object)
define void @destroy(ptr %object) {
  call void @local.name(ptr %object)
  ret void
}
