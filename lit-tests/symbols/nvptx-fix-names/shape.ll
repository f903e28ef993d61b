; RUN: %opt %nvptx -passes=nvptx-fix-names -S < %s > %t.ll 2> %t.err
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning < %t.err
; RUN: %opt -passes=nvptx-fix-names -S < %t.ll | diff %t.ll -
; RUN: %if ptxas %{ %to-binary sm_90 < %t.ll %}
; RUN: %opt %amdgpu -passes=nvptx-fix-names -S %s | FileCheck %s --check-prefix=AMDGPU

; AMDGPU: define void @"math.add<f32>"()

; CHECK: @"_$1st" = addrspace(1) global
@"1st" = addrspace(1) global i32 0
; The back end names these itself.
; CHECK: @.str = private
; CHECK: @0 = addrspace(1) global
; CHECK: @llvm.used =
@.str = private addrspace(1) constant [1 x i8] zeroinitializer
@0 = addrspace(1) global i32 0
@llvm.used = appending global [1 x ptr] [ptr @"a$b"], section "llvm.metadata"

; CHECK: define void @"math_$_add$3Cf32$3E"()
; WARNING: warning: {{.*}}@"math.add<f32>": PTX forbids this name; it is exported as math_$_add$3Cf32$3E
define void @"math.add<f32>"() {
  ret void
}

; Two names that are not UTF-8 stay distinct.
; CHECK: define void @"x$FF"()
; CHECK: define void @"x$FE"()
; WARNING: warning: {{.*}}exported as x$FF
; WARNING: warning: {{.*}}exported as x$FE
define void @"x\FF"() {
  ret void
}
define void @"x\FE"() {
  ret void
}

; CHECK: define internal void @"_$WARP_SZ"()
define internal void @WARP_SZ() {
  ret void
}

; An exported name is the same in every module, so a local symbol that has it is renamed.
; CHECK: define internal void @"p_$_q{{[0-9]+}}"()
; CHECK: define void @"p_$_q"()
; WARNING: warning: {{.*}}exported as p_$_q
; WARNING: warning: {{.*}}exported as _$1st
define internal void @"p_$_q"() {
  ret void
}
define void @p.q() {
  ret void
}

; CHECK: define void @"a$b"()
define void @"a$b"() {
  ret void
}

; CHECK: declare void @"other_$_module"()
declare void @other.module()
