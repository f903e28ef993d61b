; RUN: split-file %s %t
; RUN: %opt %nvptx -passes=gpu-drop-host-attributes %t/unread.ll | %to-binary sm_90
; RUN: %opt %amdgpu -passes=gpu-drop-host-attributes -S %t/unread.ll | FileCheck %s --check-prefix=AMDGPU
; RUN: not %opt %nvptx -passes=gpu-drop-host-attributes -disable-output %t/read.ll 2>&1 | FileCheck %s

;--- unread.ll
; AMDGPU: define void @tagged() prefix i32 7
define void @tagged() prefix i32 7 {
  ret void
}

;--- read.ll
; CHECK: @tagged: PTX cannot hold prefix data
define i32 @tagged() prefix i32 7 {
  %tag = load i32, ptr getelementptr (i32, ptr @tagged, i32 -1)
  ret i32 %tag
}

; CHECK: @patched: PTX cannot hold machine code as prologue data
define void @patched() prologue i8 144 {
  ret void
}
