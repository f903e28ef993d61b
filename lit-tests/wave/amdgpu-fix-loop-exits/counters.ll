; gpu-tests/test_loop_exits.py checks the values.

; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=amdgpu-fix-loop-exits -S %s -o %t.ll
; RUN: %if llvm-21+ %{ FileCheck %s --implicit-check-not=asm < %t.ll %} %else %{ not grep asm %t.ll %}
; RUN: %to-binary gfx1100 < %t.ll
; RUN: %opt %nvptx -passes=amdgpu-fix-loop-exits -S %s | not grep asm

; CHECK-LABEL: define void @divergent(
; CHECK:       %count = add i32 %previous, 1
; CHECK-NEXT:  [[OWN:%.*]] = call i32 asm sideeffect "", "=v,0"(i32 %count)
; CHECK:       zext i8 %byte to i32
; CHECK-COUNT-3: call i32 asm
; CHECK:       call ptr addrspace(1) asm
; CHECK:       icmp uge i32 %count, %limit
; CHECK:       store i32 [[OWN]]
define void @divergent(ptr %out, i32 %limit) {
entry:
  br label %loop
loop:
  %previous = phi i32 [ 0, %entry ], [ %count, %loop ]
  %count = add i32 %previous, 1
  %byte = trunc i32 %count to i8
  %pair = bitcast i32 %count to <2 x half>
  %address = getelementptr i8, ptr addrspace(1) null, i32 %count
  %is_odd = trunc i32 %count to i1
  %is_done = icmp uge i32 %count, %limit
  br i1 %is_done, label %exit, label %loop
exit:
  store i32 %count, ptr %out
  store i8 %byte, ptr %out
  store <2 x half> %pair, ptr %out
  store ptr addrspace(1) %address, ptr %out
  store i1 %is_odd, ptr %out
  ret void
}

; All lanes leave together.
; CHECK-LABEL: define void @uniform(
define void @uniform(ptr %out, i32 inreg %limit) {
entry:
  br label %loop
loop:
  %previous = phi i32 [ 0, %entry ], [ %count, %loop ]
  %count = add i32 %previous, 1
  %is_done = icmp uge i32 %count, %limit
  br i1 %is_done, label %exit, label %loop
exit:
  store i32 %count, ptr %out
  ret void
}
