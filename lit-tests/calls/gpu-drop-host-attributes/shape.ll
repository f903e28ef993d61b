; RUN: %opt %nvptx -passes=gpu-drop-host-attributes -S %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,NVPTX < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: %opt %amdgpu -passes=gpu-drop-host-attributes -S %s | FileCheck %s --check-prefixes=CHECK,AMDGPU
; RUN: %opt -mtriple=x86_64 -passes=gpu-drop-host-attributes -S %s | FileCheck %s --check-prefix=CPU

; CHECK:  define void @strong() #0
; CHECK:  define void @required() {
; CHECK:  define void @default() {
; NVPTX:  define void @patchable() {
; CHECK:  tail call fastcc void %callee(i32 signext 1){{$}}
; CHECK:  attributes #0 = { nounwind "frame-pointer"="all" }
; AMDGPU: attributes #1 = { "patchable-function-entry"="2" }
; CPU:    attributes #0 = { nounwind sspstrong

define void @strong() nounwind sspstrong "frame-pointer"="all" {
  ret void
}

define void @required() sspreq {
  ret void
}

define void @default() ssp safestack {
  ret void
}

define void @patchable() "patchable-function-entry"="2" "fentry-call"="true" {
  ret void
}

define void @checked(ptr %callee) {
  tail call fastcc void %callee(i32 signext 1) [ "kcfi"(i32 7) ]
  ret void
}
