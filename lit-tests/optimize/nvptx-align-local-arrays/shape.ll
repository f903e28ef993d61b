; RUN: %opt %nvptx -passes=nvptx-align-local-arrays -pass-remarks=nvptx-align-local-arrays -S %s \
; RUN:   -o %t.ll 2>&1 | FileCheck %s --check-prefix=REMARK
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=sm_80 < %t.ll | FileCheck %s --check-prefix=PTX

; REMARK: aligned %long to 16 bytes

; CHECK:      %long = alloca [100 x float], align 16
; CHECK-NEXT: %short = alloca [11 x i8], align 8
; CHECK-NEXT: %scalar = alloca i32, align 4
; CHECK-NEXT: %strict = alloca [100 x i8], align 64
; CHECK-NEXT: %variable = alloca i8, i32 %n, align 1
define void @sizes(i32 %n) {
  %long = alloca [100 x float], align 4
  %short = alloca [11 x i8], align 1
  %scalar = alloca i32, align 4
  %strict = alloca [100 x i8], align 64
  %variable = alloca i8, i32 %n, align 1
  ret void
}

; PTX: st.local.v2.{{[bf]}}64
define void @merged(double %x, double %y) {
  %array = alloca [20 x double], align 8
  store double %x, ptr %array, align 8
  %second = getelementptr inbounds double, ptr %array, i32 1
  store double %y, ptr %second, align 8
  call void @use(ptr %array)
  ret void
}

declare void @use(ptr)
