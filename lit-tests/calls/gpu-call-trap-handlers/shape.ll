; RUN: %opt %nvptx -passes=gpu-call-trap-handlers -S %s 2> %t.err | FileCheck %s
; RUN: FileCheck %s --check-prefix=WARNING < %t.err
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a
; RUN: %if llvm-20+ %{ %opt %nvptx -passes='lto-pre-link<O1>' -S %s | FileCheck %s --check-prefix=BEFORE-LINK %}

; CHECK-LABEL: @handled(
; CHECK-NEXT:  call void @log()
; CHECK-NEXT:  call void @report(i32 200)
; CHECK-NEXT:  call void @llvm.ubsantrap(i8 -56){{$}}
; CHECK-NEXT:  call void @log()
; CHECK-NEXT:  call void @llvm.trap(){{$}}
define void @handled() {
  call void @llvm.debugtrap() "trap-func-name"="log"
  call void @llvm.ubsantrap(i8 200) "trap-func-name"="report"
  call void @llvm.trap() "trap-func-name"="log"
  unreachable
}

; WARNING: warning: {{.*}}@unhandled: the module has no trap handler elsewhere
; BEFORE-LINK: "trap-func-name"="elsewhere"
; CHECK-LABEL: @unhandled(
; CHECK-NEXT:  call void @llvm.trap(){{$}}
define void @unhandled() {
  call void @llvm.trap() "trap-func-name"="elsewhere"
  unreachable
}

define void @log() {
  ret void
}

define void @report(i32 %kind) {
  ret void
}

declare void @llvm.trap()
declare void @llvm.debugtrap()
declare void @llvm.ubsantrap(i8)
