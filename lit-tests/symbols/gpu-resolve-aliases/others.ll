; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-resolve-aliases -S < %s > %t.ll 2> %t.err
; RUN: FileCheck %s --check-prefixes=CHECK%if llvm-19+ %{,NATIVE%} < %t.ll
; RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning < %t.err
; RUN: %opt -passes=gpu-resolve-aliases -S < %t.ll | diff %t.ll -
; RUN: %run-on-host < %t.ll
; RUN: %if ptxas %{ %to-binary sm_90 < %t.ll %}
; RUN: %opt %amdgpu -passes=gpu-resolve-aliases -S %s | grep -c '= .*alias ' | grep -x 5

; CHECK: @counter = {{.*}}global i32 40
@counter = alias i32, ptr addrspace(1) @hidden
@hidden = private addrspace(1) global i32 40

; WARNING: warning: {{.*}}@synonym: NVPTX cannot export a second name for a variable; other modules must use @pair
@synonym = alias [2 x i32], ptr addrspace(1) @pair
@upper = internal alias i32, getelementptr (i32, ptr addrspace(1) @pair, i32 1)
@pair = addrspace(1) global [2 x i32] [i32 1, i32 2]

; NATIVE: @plain = alias i32 (i32), ptr @twice
@plain = alias i32 (i32), ptr @twice
@replaceable = weak alias i32 (i32), ptr @twice

define i32 @twice(i32 %x) {
  %r = add i32 %x, %x
  ret i32 %r
}

; CHECK-LABEL: @main(
; CHECK:       load i32, ptr addrspace(1) @pair
; CHECK:       call i32 @replaceable(
; CHECK:       define weak i32 @replaceable(
define i32 @main() {
  %forty = load i32, ptr addrspace(1) @counter
  %one = load i32, ptr addrspace(1) @synonym
  %two = load i32, ptr addrspace(1) @upper
  %a = call i32 @plain(i32 %one)
  %b = call i32 @replaceable(i32 %two)
  %ab = add i32 %a, %b
  %sum = add i32 %ab, %forty
  %status = sub i32 %sum, 46
  ret i32 %status
}
