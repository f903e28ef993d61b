; Edits that LLVM's verifier would reject if they were made carelessly.
; RUN: split-file %s %t
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %t/tokens.ll | FileCheck %t/tokens.ll
; RUN: %opt %nvptx -mcpu=sm_90 -passes='gpu-legalize<vendor>' -S %t/no-line.ll | FileCheck %t/no-line.ll
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %t/imported.ll | FileCheck %t/imported.ll
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %t/listed.ll | FileCheck %t/listed.ll

;--- tokens.ll
; CHECK-LABEL: @expanded(
; CHECK-NEXT:  entry:
; CHECK-NEXT:  %outer = call token
; CHECK:       {{^}}turn:
; CHECK-NEXT:  %inner = call token
define float @expanded(float %x, i32 %n, i1 %again) convergent {
entry:
  %y = call float @llvm.powi.f32.i32(float %x, i32 %n)
  %outer = call token @llvm.experimental.convergence.entry()
  br label %turn
turn:
  %z = call float @llvm.powi.f32.i32(float %y, i32 %n)
  %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
  call void @together() [ "convergencectrl"(token %inner) ]
  br i1 %again, label %turn, label %end
end:
  ret float %z
}

; CHECK-LABEL: @inlined(
; CHECK:       %token = call token
define double @inlined(double %x) convergent {
  %r = call double @__nv_acos(double %x)
  %token = call token @llvm.experimental.convergence.entry()
  call void @together() [ "convergencectrl"(token %token) ]
  ret double %r
}

declare void @together() convergent
declare double @__nv_acos(double)
declare float @llvm.powi.f32.i32(float, i32)
declare token @llvm.experimental.convergence.entry()
declare token @llvm.experimental.convergence.loop()

;--- no-line.ll
; CHECK: call double @__nv_exp({{.*}}), !dbg [[LINE:![0-9]+]]
; CHECK: call double @__nv_exp({{.*}}), !dbg [[LINE]]
; CHECK: [[LINE]] = !DILocation(line: 0,
@other_name = internal alias double (double), ptr @__nv_exp

define double @caller(double %x) !dbg !3 {
  %y = call double @llvm.exp.f64(double %x)
  %r = call double @other_name(double %y)
  ret double %r
}

define double @__nv_exp(double %x) !dbg !4 {
  ret double %x
}

declare double @llvm.exp.f64(double)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "kernel.c", directory: "")
!3 = distinct !DISubprogram(name: "caller", unit: !1, file: !2, type: !5, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "exp", unit: !1, file: !2, type: !5, spFlags: DISPFlagDefinition)
!5 = !DISubroutineType(types: !{})

;--- imported.ll
; CHECK: define weak i64 @strlen(
define i64 @length(ptr %text) {
  %n = call i64 @strlen(ptr %text)
  ret i64 %n
}

declare dllimport i64 @strlen(ptr)

;--- listed.ll
; CHECK: @llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @kept to ptr)]
@table = addrspace(1) global [4 x i32] zeroinitializer
@kept = internal addrspace(1) global i32 0
@second = internal alias i32, getelementptr (i8, ptr addrspace(1) @table, i64 4)
@llvm.used = appending global [2 x ptr] [
  ptr addrspacecast (ptr addrspace(1) @second to ptr), ptr addrspacecast (ptr addrspace(1) @kept to ptr)
], section "llvm.metadata"
